"""Reads a step beside the UI: a request, a command, a computed value or a change of network."""

import json
import re
import shlex
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path, PureWindowsPath

from trodden.files import checks
from trodden.files.beside_keys import GOES_WITH, KINDS, SAVE_KEYS
from trodden.files.javascript import read_javascript
from trodden.files.json_bodies import json_text
from trodden.files.limits import MAX_ASSERTIONS
from trodden.files.nodes import Fields, Map, Node, Scalar, node_of
from trodden.files.variables import Data
from trodden_core.beside.arithmetic import arithmetic_problem
from trodden_core.beside.filling import filled_json
from trodden_core.beside.patterns import request_pattern_problem, split_method
from trodden_core.beside.replies import path_problem
from trodden_core.beside.steps import ALL_STUBS
from trodden_core.text import templates
from trodden_core.v1.beside_pb2 import Beside, Body, Command, HttpRequest, Pair, Stub
from trodden_core.v1.case_pb2 import Assertion, Step

_HEADER = re.compile(r"[\w!#%&'*+.^`|~-]+", re.ASCII)
_FUNCTION = re.compile(r"(?P<file>[^${}]+\.py|[\w.]+):[^\W\d]\w*")
_OF_A_SHELL = re.compile(r"\|\|?|&&?|;|\d?>[>&]?\d?|<")
_SHELL = re.compile(r"(ba|z|da|k|fi|a)?sh")
_TAKES_CODE = re.compile(
    rf"{_SHELL.pattern}|cmd|powershell|pwsh|python[\d.]*|node|ruby|perl|php|psql|mysql"
)
_HOLDS_CODE = re.compile(r"-[ce]|--(command|eval|execute)=")
_CODE_FOLLOWS = re.compile(r"-[a-z]*[ce]|-[pr]|/[ck]|--?(command|eval|execute)", re.IGNORECASE)
_AS_AN_ARGUMENT = 'pass it as an argument of its own, or under "env"'


def read_beside(fields: Fields, data: Data, step: Step) -> None:
    kind, beside = next(key for key in fields if key in KINDS), step.beside
    node, what = fields[kind], f'"{kind}"'
    foreign = (GOES_WITH.keys() | {"data"}) - set(KINDS[kind])
    fields.allow_only(fields.keys() - foreign, what)
    match kind:
        case "request":
            beside.request.CopyFrom(_request(fields, data))
        case "run" | "call" | "javascript":
            read = {"run": _program, "call": _call, "javascript": _javascript}[kind]
            beside.command.CopyFrom(read(fields, data))
            beside.command.folder = str(node.path.parent) if node.path else ""
        case "calculate":
            beside.calculate = data.template(node, what).strip()
            _require(node, arithmetic_problem(beside.calculate))
        case "totp":
            beside.totp = data.template(node, what).strip()
            if not templates.names(beside.totp):
                raise node.error("the key is a secret, so write it as ${secret:NAME}")
        case "stub":
            beside.stub.CopyFrom(_stub(fields, data))
        case "unstub":
            beside.unstub = ALL_STUBS if node.words(what) == ALL_STUBS else _pattern(node, data)
        case _:
            beside.offline = node.flag(what)
    beside.timeout_ms = step.timeout_ms
    if kind in ("calculate", "totp"):
        if "as" not in fields:
            raise node.error(f'a step with {what} needs "as", the name of its value')
        beside.saves.add(name=data.declare_read(fields["as"]))
    elif kind != "stub":
        step.assertions.extend(_expectations(fields, data))
        beside.saves.extend(_save(*pair, data) for pair in _entries(fields, "save"))


def _request(fields: Fields, data: Data) -> HttpRequest:
    node = fields["request"]
    method, url = split_method(data.template(node, '"request"'))
    if not url.startswith(("/", "./", "http://", "https://", "${")):
        raise node.error('write a request as "POST /api/notes" or "GET https://host/path"')
    request = HttpRequest(method=method or "GET", url=url, body=_body(fields, data))
    if request.method in ("GET", "HEAD") and request.HasField("body"):
        raise node.error(f"a {request.method} request has no body; begin it with POST or PUT")
    request.without_cookies = not fields.flag("cookies", True)
    for key, value in _entries(fields, "headers"):
        if isinstance(value, Map):
            cookie = value.fields("a header", ("cookie",))["cookie"].words('"cookie"')
            request.cookie_headers.add(name=_header(key), value=cookie)
        else:
            request.headers.add(name=_header(key), value=data.template(value, "a header"))
    return request


def _stub(fields: Fields, data: Data) -> Stub:
    stub = Stub(pattern=_pattern(fields["stub"], data), body=_body(fields, data))
    for key, value in _entries(fields, "headers"):
        stub.headers.add(name=_header(key), value=data.template(value, "a header"))
    if "status" in fields:
        stub.status = fields["status"].whole_number('"status"', 200, 599)
    elif stub.headers or stub.HasField("body"):
        stub.status = 200
    if "times" in fields:
        stub.times = fields["times"].whole_number('"times"', 1, 10_000)
    if "delay" in fields:
        stub.delay_ms = _milliseconds(fields["delay"])
    stub.fails = fields.flag("fail")
    if stub.fails and stub.status:
        raise fields["fail"].error("a request that fails gets no answer; remove one of the two")
    if not (stub.fails or stub.status or stub.delay_ms):
        raise fields["stub"].error('a stub needs "status", "json", "body", "fail" or "delay"')
    return stub


def _milliseconds(node: Node) -> int:
    found = re.fullmatch(r"([0-9]{1,6}(?:\.[0-9]+)?) *(ms|s)", node.words('"delay"'))
    if not found or (length := float(found[1]) * (1 if found[2] == "ms" else 1000)) > 600_000:
        raise node.error('"delay" is a time of up to 600 s, such as "2 s" or "500 ms"')
    return round(length)


def _pattern(node: Node, data: Data) -> str:
    pattern = data.template(node, "a request's pattern").strip()
    _require(node, request_pattern_problem(pattern))
    return pattern


def _body(fields: Fields, data: Data) -> Body | None:
    given = [key for key in fields if key in ("json", "form", "body")]
    if len(given) > 1:
        raise fields[given[1]].error(f'a body is "{given[0]}" or "{given[1]}", not both')
    if "form" in fields:
        return Body(fields=Body.Fields(pairs=_pairs(fields, "form", data, repeats=True)))
    if "body" in fields:
        return Body(text=data.template(fields["body"], '"body"'))
    if "json" not in fields:
        return None
    node = fields["json"]
    template = data.template(_text_at(node, json_text(node)), '"json"')
    try:
        json.loads(filled_json(template, lambda _: "1"))
    except (ValueError, RecursionError) as error:
        raise node.error(f'"json" is a map, a list or a JSON text: {error}') from None
    return Body(json=template)


def _program(fields: Fields, data: Data) -> Command:
    """A line is split before any data goes into it, so a value is always one argument."""
    node = fields["run"]
    nodes = node.one_or_many()
    if isinstance(node, Scalar):
        try:
            words = shlex.split(node.words('"run"'))
        except ValueError as error:
            raise node.error(f'"run" cannot be split into words: {error}') from None
        if sign := next(filter(_OF_A_SHELL.fullmatch, words), None):
            raise node.error(f'no shell reads "run", so "{sign}" does nothing; put it in a script')
        nodes = [_text_at(node, word) for word in words]
    words = [data.template(each, 'a word of "run"') for each in nodes]
    if not words or not words[0].strip() or templates.names(words[0]):
        raise node.error('"run" begins with a program, whose name holds no data')
    _require(node, _data_as_code(words))
    return Command(words=words, given=_pairs(fields, "env", data))


def _data_as_code(words: list[str]) -> str | None:
    for at, word in enumerate(words):
        if not (names := templates.names(word)):
            continue
        joins = _joins_the_rest(words[:at])
        if joins or _is_code(word, words[:at]):
            remedy = 'pass it to a script of your own, under "env"' if joins else _AS_AN_ARGUMENT
            return f"{templates.placeholder(names[0])} would be read as code here; {remedy}"
    return None


def _programs(words: list[str]) -> list[str]:
    return [PureWindowsPath(word.lower()).name.removesuffix(".exe") for word in words]


def _joins_the_rest(before: list[str]) -> bool:
    """All further arguments are read as one line of code."""
    names = _programs(before)
    return (
        names[0].endswith((".bat", ".cmd"))
        or names[0] == "cmd"
        or "ssh" in names
        or {"adb", "shell"} <= {*names}
        or bool({"powershell", "pwsh"} & {*names} and {"-c", "-command"} & {*names})
    )


def _is_code(word: str, before: list[str]) -> bool:
    if not any(map(_TAKES_CODE.fullmatch, names := _programs(before))):
        return False
    if _CODE_FOLLOWS.fullmatch(before[-1]) or _HOLDS_CODE.match(word):
        return True
    # A shell's code is its first word that is no option, wherever -c stands among those.
    options = list(takewhile(lambda each: each.startswith(("-", "+")), reversed(before)))
    shell = _SHELL.fullmatch(names[-len(options) - 1]) if len(options) < len(names) else None
    return bool(shell) and any(re.fullmatch("-[a-zA-Z]*c[a-zA-Z]*", each) for each in options)


def _call(fields: Fields, data: Data) -> Command:
    node = fields["call"]
    if not (found := _FUNCTION.fullmatch(node.words('"call"'))):
        raise node.error('"call" names a function, as in helpers.py:seed or package.module:seed')
    if node.path and found["file"].endswith(".py"):
        path: Path = _text_at(node, found["file"]).file('"call"')
        if not path.is_file():
            raise node.error(f"there is no file {path}")
    return Command(function=found[0], given=_pairs(fields, "with", data))


def _javascript(fields: Fields, data: Data) -> Command:
    command = read_javascript(fields["javascript"])
    command.given.extend(_pairs(fields, "with", data))
    return command


def _expectations(fields: Fields, data: Data) -> Iterator[Assertion]:
    """`status` and `expect` are short for assertions."""
    written: list[tuple[Node, dict[str, object]]] = []
    if "status" in fields:
        written.append((fields["status"], {"type": "status", "value": fields["status"]}))
    for path, value in _entries(fields, "expect"):
        written.append((path, {"type": "reply", "path": path, "value": value}))
    for node, keys in written:
        check = checks.read_check(node_of(keys).fields("a check", checks.KEYS), data.template)
        yield Assertion(check=check, line=node.line)


def _save(name: Scalar, node: Node, data: Data) -> Beside.Save:
    from trodden_core.text.patterns import compile_pattern

    fields = Fields(node, "a value to save")
    if isinstance(node, Map):
        fields = node.fields(fields.what, SAVE_KEYS)
    elif not node.missing:
        fields["path"] = node
    if "path" in fields and "header" in fields:
        raise node.error('a value is saved from "path" or from "header", not both')
    texts = {key: data.template(fields[key], f'"{key}"') for key in fields if key != "secret"}
    save = Beside.Save(secret=fields.flag("secret"), header=texts.get("header", ""))
    save.path, save.pattern = texts.get("path", ""), texts.get("pattern", "")
    _require(node, path_problem(save.path) if "path" in fields else None)
    try:
        compile_pattern(save.pattern, lambda _: "1")
    except ValueError as error:
        raise node.error(f"the regular expression cannot be used: {error}") from None
    save.name = data.declare_read(name, "the name of a saved value")
    return save


def _pairs(fields: Fields, key: str, data: Data, *, repeats: bool = False) -> list[Pair]:
    return [
        Pair(name=name.words("a name"), value=data.template(each, f'"{name.value}"'))
        for name, value in _entries(fields, key)
        for each in (value.one_or_many() if repeats else [value])
    ]


def _entries(fields: Fields, key: str) -> list[tuple[Scalar, Node]]:
    entries = fields[key].pairs(f'"{key}"') if key in fields else []
    if key in ("expect", "save") and len(entries) > MAX_ASSERTIONS:
        raise fields[key].error(f'"{key}" has more entries than the limit of {MAX_ASSERTIONS}')
    return entries


def _header(key: Scalar) -> str:
    if not _HEADER.fullmatch(key.value):
        raise key.error(f'"{key.value}" cannot be the name of a header')
    return key.value


def _text_at(node: Node, text: str) -> Scalar:
    return Scalar(node.path, node.line, value=text, quoted=True)


def _require(node: Node, problem: str | None) -> None:
    if problem:
        raise node.error(problem)
