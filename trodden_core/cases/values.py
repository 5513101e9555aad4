"""A run's variables and secrets: fills in templates, and turns screen text back into them."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from random import Random
from urllib.parse import unquote

from trodden_core.cases.checks import describe_check, kind_of
from trodden_core.cases.generators import find_generator, is_generator
from trodden_core.datamodel.selectors import rewrite_texts
from trodden_core.lexicon import lexicon
from trodden_core.lexicon.quotations import QUOTED
from trodden_core.secrecy.passwords import names_a_password, passwords_in
from trodden_core.secrecy.redaction import Redactor, is_weak
from trodden_core.secrecy.secret_parts import is_a_word
from trodden_core.text import templates
from trodden_core.text.urls import without_credentials
from trodden_core.v1.case_pb2 import Assertion, Datum, Step, Variable
from trodden_core.v1.screen_pb2 import Target
from trodden_core.v1.script_pb2 import ScriptStep

_WORDS = re.compile(r"words\[(\d+):(\d+)\]")
_IDENTIFIER_DIGITS = 4
_UNCOMMON_FROM = 8
"""A shorter password in an address is often a word that the app shows for its own reasons."""


class Values:
    def __init__(self, variables: Iterable[Variable], app: str = "") -> None:
        self.redactor = Redactor()
        self._shared: dict[str, Variable] = {}
        self._variables: dict[str, Variable] = {}
        self._source = ""
        self._open: set[str] = set()
        """What the case writes with no mark of a secret on it."""
        self._passwords: set[tuple[str, str]] = set()
        """Each secret with the words of a step that has it as one."""
        self._known_values: set[str] = set()
        self._identifiers: dict[str, bool] = {}
        """For each value that was read from the screen, whether it looks like an order number."""
        self.define(variables)
        self.add_app(app)

    def add_app(self, address: str) -> None:
        self._leave_open([without_credentials(address)])
        if len(password := _password_in(address)) >= _UNCOMMON_FROM:
            name = "secret:app address"
            name += f" {len(self._shared)}" if name in self._shared else ""
            self.define([Variable(name=name, value=password, secret=True)])

    def conceal_token(self, token: str) -> None:
        """Of a log-in. It is no variable, so no step can use it."""
        name = f"secret:log-in {len(self.redactor.secrets) + 1}"
        self.redactor.add({templates.placeholder(name): token})
        for text in self._open:
            self.redactor.allow(text)

    def define(self, variables: Iterable[Variable]) -> None:
        new = {variable.name: variable for variable in variables}
        self._shared |= new
        self._variables |= new
        self._known_values.update(variable.value for variable in new.values())
        for variable in sorted(new.values(), key=lambda v: "secret:" not in v.name):
            if _is_secret(variable):
                self.conceal(templates.placeholder(variable.name))
        self._leave_open(variable.value for variable in new.values() if not _is_secret(variable))
        # Of data that is made from a secret, such as an address, the rest is open.
        sources = [v.value for v in self._shared.values() if v.name.startswith("secret:")]
        for value in (v.value for v in new.values() if v.secret and not _has_a_secret_name(v)):
            self._leave_open(value.replace(each, " ") for each in sources if each in value)

    def learn(self, name: str, value: str, *, secret: bool = False) -> None:
        """Take a value that was read from the screen or from a reply."""
        self.define([Variable(name=name, value=value, secret=secret)])
        self._identifiers[name] = sum(map(str.isdigit, value)) >= _IDENTIFIER_DIGITS

    def draw(self, template: str) -> None:
        """Defines the generators that a planner has named, and the case has not."""
        for name in self.undefined(template):
            if is_generator(name) and (generate := find_generator(name)):
                self.define([Variable(name=name, value=generate(Random()), generated=True)])

    @property
    def shared(self) -> list[Variable]:
        """The variables that all steps know."""
        return list(self._shared.values())

    def enter(self, step: Step, source: str) -> Step:
        """Make a step the present one, and give it as a planner may see it.

        Its data become `${data}` or `${data.KEY}`, and a password spelt out in its words becomes
        `${words[START:END]}`, a slice of `source`, which is the intent or the whole goal, followed
        by a line for each assertion and for each text that an exact step types.
        """
        self._variables = dict(self._shared)
        typed = [each.action.input_text.text for each in step.actions]
        self._source = "\n".join([source, *map(_wording, step.assertions), *typed])
        entered = Step()
        entered.CopyFrom(step)
        for datum in entered.data:
            # A goal's step is not in the case, so a replay would not know its `${data}`.
            if source == step.intent:
                self._name(datum)
            if names_a_password(datum.key or step.intent):
                datum.value = self.conceal(datum.value)
        for action in (each.action for each in entered.actions if each.action.input_text.text):
            selector = action.target.selector
            if any(map(names_a_password, (selector.name, selector.key, selector.test_id))):
                action.input_text.text = self.conceal(action.input_text.text)
        if step.beside.totp and not self.undefined(step.beside.totp):
            self.conceal(step.beside.totp)
        for words in (source, *(assertion.sentence for assertion in step.assertions)):
            for secret in passwords_in(words):
                self.conceal(secret)
        self._leave_open([self._source, *(datum.value for datum in step.data)])
        entered.intent = self.hidden(step.intent)
        return entered

    def recall(self, recorded: ScriptStep) -> None:
        """Conceal those of the present step's words that its script knows for secrets."""
        written = [entry.action.input_text.text for entry in recorded.actions]
        written += map(describe_check, recorded.checks)
        for name in templates.names(" ".join(written)):
            if _WORDS.fullmatch(name) and self._value(name):
                self.conceal(templates.placeholder(name))
        self._leave_open(entry.action.input_text.text for entry in recorded.actions)

    def secrets_in(self, template: str, step: Step, source: str) -> list[str]:
        """Those that a text would give the app, but for a weak one that it holds by chance."""
        real = self.real(template)
        plain = {name: "" if _is_secret(v) else v.value for name, v in self._shared.items()}
        written = [source, *(datum.value for datum in step.data), template]
        open_words = templates.PLACEHOLDER.sub(" ", templates.render("\n".join(written), plain))
        return [
            secret
            for secret in self.redactor.secrets
            if secret in real
            if secret not in open_words
            or (self._source, secret) in self._passwords
            or not is_weak(secret)
        ]

    def hidden(self, template: str) -> str:
        """The present step's own words, with placeholders for secrets that hold in this step."""

        def rename(spelt: str, first: str) -> str:
            # Another step's `${data}` or `${words[…]}` would mean something else here.
            shared = all(name in self._shared for name in templates.names(first))
            return first if shared else self._slice(spelt) or first

        return self.redactor.whole(template, rename)

    @property
    def names(self) -> list[str]:
        return list(self._variables)

    def for_planner(self) -> list[Variable]:
        return [
            Variable(name=name, secret=True)
            if self.redactor.whole(variable.value) != variable.value
            else variable
            for name, variable in self._variables.items()
        ]

    def undefined(self, template: str) -> list[str]:
        return [name for name in templates.names(template) if self._value(name) is None]

    def real(self, template: str) -> str:
        """The text for the device, secrets included."""
        known = {n: v for n in templates.names(template) if (v := self._value(n)) is not None}
        return templates.render(template, known)

    def shown(self, template: str) -> str:
        """The text as it reads on a screen that the device agent has redacted."""
        return self.redactor.text(self.real(template))

    def shown_target(self, target: Target) -> Target:
        return _rewritten(target, self.shown)

    def is_steady(self, name: str) -> bool:
        """Whether a variable is plain data, which changes only when a person changes it."""
        variable = self._variables.get(name)
        if variable is None or variable.generated:
            return False
        return self.redactor.whole(variable.value) == variable.value

    def conceal(self, template: str) -> str:
        """Treat what a template gives as a secret. Returns a template that does not spell it."""
        secret = self.real(template)
        if not templates.PLACEHOLDER.fullmatch(template):
            template = self._slice(template) or template
        # Many steps may have a `${data}`, and the device must tell their secrets apart.
        taken, placeholder = self.redactor.secrets.values(), template
        if template in taken:
            placeholder = f"{template.removesuffix('}')}#{len(taken) + 1}}}"
        self._passwords.add((self._source, secret))
        # Every sign-in page says "password", so hiding that word would only tell it.
        if secret not in self.redactor.secrets and not (is_a_word(secret) and _is_a_label(secret)):
            self.redactor.add({placeholder: secret})
            self.redactor.public.clear()
            for text in self._open:
                self.redactor.allow(text)
        return template

    def secrets_beyond(self, told: Collection[str]) -> dict[str, str]:
        """Those that a device agent has not been told yet, by placeholder."""
        known = {part: part for part in self.redactor.public} | self.redactor.secrets
        return {stand_in: text for text, stand_in in known.items() if stand_in not in told}

    def template_target(self, target: Target, mentioned: Sequence[str]) -> Target:
        """Put placeholders where a target spells out generated data, or data that a step names."""
        names = [name for text in mentioned for name in templates.names(text)]
        names += [name for name, variable in self._variables.items() if variable.generated]
        names += [name for name, is_one in self._identifiers.items() if is_one]
        return _rewritten(target, lambda text: self._template(text, names))

    def anchors(self, mentioned: Sequence[str]) -> list[str]:
        """Some templates, their data and their quoted words: what a target is best named by."""
        data = [templates.placeholder(n) for text in mentioned for n in templates.names(text)]
        quoted = [match["text"] for text in mentioned for match in QUOTED.finditer(text)]
        return [self.shown(text) for text in (*data, *quoted, *mentioned)]

    def template(self, text: str) -> str:
        return self._template(text, list(self._shared))

    def wildcards(self, title: str) -> str:
        """A title with "*" for whatever may differ from run to run: data, secrets and numbers."""
        title = templates.PLACEHOLDER.sub("*", title)
        for value in sorted(self._known_values, key=lambda value: (-len(value), value)):
            if len(value) > 1:
                title = _whole(value).sub("*", title)
        return re.sub(r"[*\d](?:[*\d.,:/-]*[*\d])?", "*", title)

    def _leave_open(self, texts: Iterable[str]) -> None:
        for text in set(texts) - self._open:
            self._open.add(text)
            self.redactor.allow(text)

    def _slice(self, words: str) -> str:
        """The placeholder of a secret part of the present step's words. Empty if it is none."""
        if (start := self._source.find(words)) < 0:
            return ""
        name = f"words[{start}:{start + len(words)}]"
        self._variables[name] = Variable(name=name, value=self.real(words), secret=True)
        return templates.placeholder(name)

    def _value(self, name: str) -> str | None:
        if name in self._variables:
            return self._variables[name].value
        if (words := _WORDS.fullmatch(name)) and int(words[2]) <= len(self._source):
            spelt = self._source[int(words[1]) : int(words[2])]
            return templates.render(spelt, {n: v.value for n, v in self._shared.items()})
        return None

    def _name(self, datum: Datum) -> None:
        whole = templates.PLACEHOLDER.fullmatch(datum.value)
        if not (whole and whole[1]):
            name = "data" + (f".{re.sub('[{}]', '', datum.key)}" if datum.key else "")
            parts = [self._shared.get(part, Variable()) for part in templates.names(datum.value)]
            self._variables[name] = Variable(
                name=name, value=self.real(datum.value), generated=any(p.generated for p in parts)
            )
            self._known_values.add(self._variables[name].value)
            datum.value = templates.placeholder(name)

    def _template(self, text: str, names: Sequence[str]) -> str:
        by_value = {self._variables[n].value: n for n in reversed(names) if n in self._variables}
        secrets = self.redactor.secrets.values()
        pieces = [templates.escape(text)]
        for secret in secrets:
            pieces[0] = pieces[0].replace("$" + secret, secret)
        for value in sorted(filter(str.strip, by_value), key=len, reverse=True):
            pieces = re.split(r"(\$\$\{|\$\{[^{}]+\})", "".join(pieces))
            marker = templates.placeholder(by_value[value]).replace("\\", r"\\")
            pieces[::2] = [_whole(value).sub(marker, piece) for piece in pieces[::2]]
        return "".join(pieces)


def _is_secret(variable: Variable) -> bool:
    return variable.secret or _has_a_secret_name(variable)


def _has_a_secret_name(variable: Variable) -> bool:
    name = variable.name
    return name.startswith("secret:") or names_a_password(name.rpartition(".")[2])


def _is_a_label(word: str) -> bool:
    return lexicon().means(word, "password")


def _wording(assertion: Assertion) -> str:
    check = assertion.check
    return assertion.sentence or f"{kind_of(check).expected_text} {check.subject}"


def _password_in(address: str) -> str:
    found = re.match(r"\w+://[^/?#:]*:([^/?#]*)@", address)
    return unquote(found[1]) if found else ""


def _whole(value: str) -> re.Pattern[str]:
    return re.compile(f"(?<![A-Za-z0-9]){re.escape(value)}(?![A-Za-z0-9])", re.IGNORECASE)


def _rewritten(target: Target, rewrite: Callable[[str], str]) -> Target:
    copy = Target()
    copy.CopyFrom(target)
    rewrite_texts(copy.selector, rewrite)
    for field in ("label", "key", "link", "section", "question"):
        if value := getattr(copy.fingerprint, field):
            setattr(copy.fingerprint, field, rewrite(value))
    for labels in (copy.fingerprint.near, copy.fingerprint.rivals, copy.fingerprint.row_words):
        if labels:
            labels[:] = [rewrite(label) for label in labels]
    return copy
