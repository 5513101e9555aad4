"""Resolves the `${name}` placeholders of a case, and draws their values for one run."""

import os
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import count
from random import Random

from trodden.errors import InputError
from trodden.files.data import SECRET, Tree, leaves, overlay
from trodden.files.limits import MAX_DATUM_LENGTH, MAX_DEPTH, MAX_FILE_BYTES
from trodden.files.nodes import Node, Scalar
from trodden.files.tables import TABLE_SUFFIXES
from trodden_core.cases import generators
from trodden_core.text import shorten, templates
from trodden_core.text.spelling import did_you_mean
from trodden_core.v1.case_pb2 import Variable

# A template cannot hold a dollar sign straight before a placeholder, as "$$price" needs.
DOLLAR = "dollar sign"
_REFERENCE = re.compile(r"\$\$\{|\$\{(?P<name>[^{}]*)\}|(?P<open>\$\{)|(?P<bare>\$\$?)(?=\w)")
_NAME_GOES_ON = re.compile(r"[A-Za-z0-9_]")


@dataclass(eq=False, slots=True)
class Saved(Scalar):
    """A datum that `before_all` will save into this variable."""

    variable: Variable = field(default_factory=Variable)


class Data:
    """Checks each text as it is read, and gathers the variables that the texts need."""

    def __init__(
        self,
        own: Tree,
        overrides: Tree,
        shared: Tree | None = None,
        allow_secret: Callable[[str], None] | None = None,
    ) -> None:
        """The case's own data is validated at once, and other data only where it is used.

        `allow_secret` raises `InputError` for an environment variable that may not be read.
        It is given no name for a secret that `before_all` saves.
        """
        self._allow_secret = allow_secret
        self._defined: dict[str, Scalar] = {}
        self._maps: dict[str, Tree] = {}
        self._index(overlay(overlay(shared or {}, own), overrides), "")
        self._bare_names = {*self._defined, *self._maps, *generators.NAMES}
        self._longest_name = max(map(len, self._bare_names))
        self._read: set[str] = set()
        self._arguments: set[str] = set()
        self._used_by_arguments: frozenset[str] = frozenset()
        """What the arguments of the sub-flows that are being read are made of."""
        self._mentioned: set[str] = set()
        self._parameters: Mapping[str, str] = {}
        """Of the sub-flow that is being read: the template that each stands for."""
        self._templates: dict[str, str] = {}
        """Each variable of the run, after those that it uses."""
        self._resolving: list[str] = []
        for keys, _ in leaves(own):
            if (name := ".".join(keys)) in self._defined:
                self._define(name)

    def _index(self, tree: Tree, prefix: str) -> None:
        for key, value in tree.items():
            if isinstance(value, dict):
                self._maps[prefix + key] = value
                self._index(value, f"{prefix}{key}.")
            elif self._defined.setdefault(prefix + key, value) is not value:
                raise value.error(f'"{prefix + key}" is defined twice; remove one of the two')

    def template(self, node: Node, what: str) -> str:
        """A step's text as a template, every placeholder of which will have a value."""
        template = self._normalize(node.text(what), node)
        if self._parameters:
            template = templates.PLACEHOLDER.sub(lambda m: self._argument(m, node), template)
        for name in templates.names(template):
            self._use(name, node)
        return template

    def constant(self, node: Node, what: str) -> str:
        """The value of a text that must be the same in every run."""
        template = self.template(node, what)
        drawn = self.draw("") if templates.names(template) else []
        steady = {v.name: v.value for v in drawn if not (v.generated or v.secret)}
        if unsteady := [name for name in templates.names(template) if name not in steady]:
            raise node.error(f"{what} must be known before the run, and ${{{unsteady[0]}}} is not")
        return templates.render(template, steady)

    def count(self) -> int:
        return len(self._defined)

    def is_mentioned(self, name: str) -> bool:
        return name in self._mentioned

    def assign(self, name: str, template: str) -> None:
        """Defines a datum, or changes one, between the steps of a live session."""
        self._defined[name] = Scalar(None, value=template, quoted=True)
        self._templates[name] = template
        self._allow_bare([name])

    def declare_read(self, node: Node, what: str = '"as"') -> str:
        """Takes the name of a value that the run will read from the screen."""
        name = node.words(what)
        if not re.fullmatch(r"[^\W\d]\w*", name):
            raise node.error(
                f'{what} must be a name of letters, digits and "_", such as order_number'
            )
        if name in self._parameters or (name not in self._read and self._is_taken(name)):
            raise node.error(f'"{name}" is already the name of a datum; choose another')
        if name in self._used_by_arguments:
            cause = f'"{name}" was given to this sub-flow, and would change under it'
            raise node.error(f"{cause}; choose another name")
        self._read.add(name)
        self._allow_bare([name])
        return name

    @contextmanager
    def parameters(self, flow: str, arguments: Mapping[str, str]) -> Iterator[dict[str, str]]:
        """Within it, a sub-flow's parameters stand for these templates of its caller's.

        Each becomes a variable, so that scripts hold its name and never its value.
        """
        prefix = flow
        for number in count(2):
            names = (f"{prefix}.{name}" for name in arguments)
            if not self._is_taken(prefix) and self._arguments.isdisjoint(names):
                break
            prefix = f"{flow}-{number}"
        bound = dict(arguments)
        for name, template in arguments.items():
            used = templates.names(template)
            only_names_one = used and templates.PLACEHOLDER.fullmatch(template)
            if not only_names_one and self._read.isdisjoint(used):
                self._templates[f"{prefix}.{name}"] = template
                self._arguments.add(f"{prefix}.{name}")
                bound[name] = templates.placeholder(f"{prefix}.{name}")
        outer = self._parameters, self._bare_names, self._used_by_arguments
        self._used_by_arguments |= {
            name for each in arguments.values() for name in templates.names(each)
        }
        self._parameters, self._bare_names = bound, set(self._bare_names)
        self._allow_bare(bound)
        try:
            yield bound
        finally:
            self._parameters, self._bare_names, self._used_by_arguments = outer
            self._bare_names |= self._read

    @contextmanager
    def reading_apart(self) -> Iterator[None]:
        """What is read within it is unknown afterwards, since those steps may not be taken."""
        read = set(self._read)
        try:
            yield
        finally:
            self._bare_names -= self._read - read
            self._read = read

    def _argument(self, match: re.Match[str], node: Node) -> str:
        name = match[1] or ""
        if name not in self._parameters and (inside := self._parameters_in(name)):
            raise node.error(f'"{name}" is a map; name one value, as in ${{{inside[0]}}}')
        return self._parameters.get(name, match[0])

    def _parameters_in(self, name: str) -> list[str]:
        return [full for full in self._parameters if full.startswith(f"{name}.")]

    def _is_taken(self, name: str) -> bool:
        return name in self._defined or name in self._maps or name in ("data", *generators.NAMES)

    def _allow_bare(self, names: Collection[str]) -> None:
        self._bare_names.update(names)
        self._longest_name = max(self._longest_name, 0, *map(len, names))

    def entries(self, node: Scalar) -> list[tuple[tuple[str, ...], str]] | None:
        """For a text that only names a map, the keys of each value with its template."""
        written = re.fullmatch(r"\$\{([^{}]+)\}|\$(.+)", node.value.strip())
        name = (written[1] or written[2]).strip() if written else ""
        if inside := self._parameters_in(name):
            return [(tuple(n[len(name) + 1 :].split(".")), self._parameters[n]) for n in inside]
        if name not in self._maps or name in self._parameters:
            return None
        found = []
        for keys, _ in leaves(self._maps[name]):
            self._use(full := ".".join((name, *keys)), node)
            found.append((keys, templates.placeholder(full)))
        return found

    def offer(self, names: Iterable[str]) -> None:
        """Adds the variables that are defined. A script's outdated steps may name others."""
        for name in names:
            with suppress(InputError):
                self._use(name, Node(None))

    def draw(self, seed: str) -> list[Variable]:
        """The values of one run. Each depends only on the seed and on its own name."""
        drawn: dict[str, Variable] = {}
        size = 0
        for name, template in self._templates.items():
            if isinstance(saved := self._defined.get(name), Saved):
                value, secret = saved.variable.value, saved.variable.secret
                drawn[name] = Variable(name=name, value=value, secret=secret, generated=True)
            elif "${" in template:
                drawn[name] = self._fill(name, template, drawn, Random(f"{seed}/{name}"))
            else:
                drawn[name] = Variable(name=name, value=template)
            if not drawn[name].value.strip() and (node := self._defined.get(name)) and node.path:
                kind = "column" if node.path.suffix.lower() in TABLE_SUFFIXES else "key"
                drawn[name].origin = f'{node.path}:{node.line}, {kind} "{name}"'
            length = len(drawn[name].value)
            if (size := size + length) > MAX_FILE_BYTES or length > MAX_DATUM_LENGTH:
                raise self._too_long(name)
        return list(drawn.values())

    def _fill(self, name: str, template: str, drawn: dict[str, Variable], rng: Random) -> Variable:
        variable = Variable(name=name)
        size = 0

        def fill(match: re.Match[str]) -> str:
            nonlocal size
            if not (used := match[1]):
                return "${"
            if used.startswith(SECRET):
                variable.secret = True
                return os.environ[used.removeprefix(SECRET)]
            if not self._shadows(used, name) and (generate := generators.find_generator(used)):
                variable.generated = True
                value = generate(rng)
            else:
                variable.secret |= drawn[used].secret
                variable.generated |= drawn[used].generated
                value = drawn[used].value
            if (size := size + len(value)) > MAX_DATUM_LENGTH:
                raise self._too_long(name)
            return value

        variable.value = templates.PLACEHOLDER.sub(fill, template)
        return variable

    def _shadows(self, used: str, defining: str) -> bool:
        """A datum hides a generator of its name, except from itself, as in `uuid: ${uuid}`."""
        return defining in self._arguments or (used in self._defined and used != defining)

    def _too_long(self, name: str) -> InputError:
        limits = f"{MAX_DATUM_LENGTH:,} characters a value, {MAX_FILE_BYTES >> 20} MB in all"
        return self._defined.get(name, Node(None)).error(f'"{name}" grows past the limit: {limits}')

    def _normalize(self, text: str, node: Node) -> str:
        if "$" not in text:
            return text
        parts, position = [], 0
        while match := _REFERENCE.search(text, position):
            parts.append(text[position : match.start()])
            position = match.end()
            if match["open"] or (match["name"] is not None and not match["name"].strip()):
                raise node.error(
                    '"${" must start a placeholder, as in ${name}; a plain one is "$${"'
                )
            if match["name"]:
                parts.append(templates.placeholder(match["name"].strip()))
            elif match["bare"] and (name := self._bare_name_at(text, position)):
                names = [DOLLAR, name] if match["bare"] == "$$" else [name]
                parts += map(templates.placeholder, names)
                position += len(name)
            else:
                parts.append(match[0])
        return "".join(parts) + text[position:]

    def _bare_name_at(self, text: str, start: int) -> str:
        if text[start].isdigit():
            return ""
        for end in range(min(len(text), start + self._longest_name), start, -1):
            if text[start:end] in self._bare_names and not _NAME_GOES_ON.match(text, end):
                return text[start:end]
        return ""

    def _define(self, name: str) -> None:
        if name in self._templates:
            return
        node = self._defined[name]
        if name in self._resolving:
            circle = " → ".join([*self._resolving[self._resolving.index(name) :], name])
            raise node.error(f'"{name}" is defined by itself ({circle}); rename or remove one')
        if len(self._resolving) > MAX_DEPTH:
            raise node.error(f"data refers to data more than {MAX_DEPTH} levels deep")
        self._resolving.append(name)
        try:
            template = self._normalize(node.value, node)
            for used in templates.names(template):
                # In data, each generator is drawn where it stands.
                if self._shadows(used, name) or not _is_generator(used, node):
                    self._use(used, node)
        finally:
            self._resolving.pop()
        self._templates[name] = template

    def _use(self, name: str, node: Node) -> None:
        self._mentioned.add(name)
        if self._allow_secret and name.startswith(SECRET):
            self._allow_secret(name.removeprefix(SECRET))
        saved = self._defined.get(name)
        if self._allow_secret and isinstance(saved, Saved) and saved.variable.secret:
            self._allow_secret("")
        if name in self._read or name in self._arguments:
            return
        if name in self._defined:
            self._define(name)
        elif name in self._maps:
            example = next((".".join(keys) for keys, _ in leaves(self._maps[name])), "KEY")
            raise node.error(f'"{name}" is a map; name one value, as in ${{{name}.{example}}}')
        elif name == DOLLAR:
            self._templates[name] = "$"
        elif _is_secret(name, node) or _is_generator(name, node):
            self._templates[name] = templates.placeholder(name)
        else:
            known = [*self._parameters, *self._read, *self._defined, *self._maps, *generators.NAMES]
            hint = did_you_mean(name, known) or '; define it under "data" or in a --data file'
            if name in os.environ:
                hint = f"; the environment variable is read as ${{{SECRET}{name}}}"
            raise node.error(f'undefined variable "{shorten(name, 40)}"{hint}')


def _is_secret(name: str, node: Node) -> bool:
    if not name.startswith(SECRET):
        return False
    variable = name.removeprefix(SECRET)
    if not (value := os.environ.get(variable)):
        state = "is empty" if variable in os.environ else "is not set"
        others = (other for other in os.environ if other != variable)
        hint = did_you_mean(variable.upper(), others) or f"; run: export {variable}=…"
        raise node.error(f"missing secret: the environment variable {variable} {state}{hint}")
    if any("\ud800" <= character <= "\udfff" for character in value):
        raise node.error(f"the environment variable {variable} is not UTF-8 text")
    return True


def _is_generator(name: str, node: Node) -> bool:
    try:
        return generators.find_generator(name) is not None
    except generators.GeneratorError as error:
        raise node.error(f"${{{shorten(name, 40)}}}: {error}") from None
