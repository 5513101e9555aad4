"""The checks on what a page has sent and downloaded since the step's first action."""

import re
from collections.abc import Iterator
from contextlib import suppress
from urllib.parse import parse_qsl, urlsplit

from trodden_core.beside.patterns import fits, fits_request, request_pattern_problem
from trodden_core.beside.replies import Missing, as_text, json_at
from trodden_core.beside.steps import is_secret
from trodden_core.cases.check_base import CheckKind, Observer, Reading, Variables, judged
from trodden_core.cases.operands import Operand, quoted, some_of
from trodden_core.cases.reply_checks import same_value
from trodden_core.text import contains, has_phrase, shorten, tidy
from trodden_core.v1.beside_pb2 import Beside, Download, SentRequest
from trodden_core.v1.check_pb2 import Check

_SIZE = re.compile(r"([0-9]{1,12}(?:\.[0-9]+)?) *(|b|kb|mb|gb)", re.IGNORECASE)
_BYTES = {"": 1, "b": 1, "kb": 1000, "mb": 1000**2, "gb": 1000**3}


class OfTraffic(CheckKind):
    takes_subject = "never"
    off_screen = True
    transient = True
    web_only = True


class RequestCheck(OfTraffic):
    """That the page has sent a request, and with what."""

    name = "request"
    operands = (
        Operand("value", "value", "words", 'A pattern, such as "POST /api/notes".'),
        Operand("with", "fields", "cells", "What the request carries, by name.", default=()),
        Operand("times", "times", "words", "Exactly how often it is sent.", default=""),
    )

    def claim(self) -> str:
        own = self.check.request
        fields = ", ".join(f'{c.column}{" = " * bool(c.column)}"{c.value}"' for c in own.fields)
        times = f" {own.times} times" if own.times not in ("", "1") else " once" * bool(own.times)
        return f"{own.value} is sent{times}{f' with {fields}' * bool(fields)}"

    async def read(self, app: Observer) -> Reading:
        own, values = self.check.request, app.values
        sent = app.traffic().requests
        fitting = [each for each in sent if self._fits(each, values)]
        differences = [self._difference(each, values) for each in fitting]
        count = differences.count("")
        held = str(count) == values.shown(own.times).strip() if own.times else count > 0
        if count or not fitting:
            others = [f"{e.method} {urlsplit(e.url).path}" for e in sent if not fitting]
            actual = f"it was sent {'once' if count == 1 else f'{count} times'}"
            actual = actual if count else "it was not sent"
            actual += f"; the page sent {some_of(list(dict.fromkeys(others)))}" * bool(others)
        else:
            actual = f"it was sent, and {differences[-1]}"
        if any(why and each.partial for each, why in zip(fitting, differences, strict=True)):
            return Reading(held and not own.times, f"{actual}; a body could not be read in full")
        return judged(held, actual)

    def _fits(self, request: SentRequest, values: Variables) -> bool:
        return fits_request(values.shown(self.check.request.value), request.method, request.url)

    def _difference(self, request: SentRequest, values: Variables) -> str:
        for field in self.check.request.fields:
            wanted = values.shown(field.value)
            if not field.column:
                texts = [request.body, *(value for _, value in _parameters(request))]
                if not any(has_phrase(text, wanted) for text in texts):
                    return f'it does not hold "{wanted}"'
            elif not (found := _values_of(request, field, values)):
                return f"it has no {field.column}"
            elif not any(same_value(each, wanted) for each in found):
                hidden = is_secret(Beside.Save(path=field.column)) or isinstance(found[0], dict)
                said = "another" if hidden else some_of([*map(as_text, found)])
                return f"its {field.column} is {said}"
        return ""

    async def weakness(self, app: Observer) -> str:
        ever = app.traffic(whole_run=True).requests
        if self.negative and not any(self._fits(each, app.values) for each in ever):
            return "no request of this run fitted the pattern, so a wrong one would pass too"
        return ""

    def operand_problem(self, values: Variables) -> str | None:
        own = self.check.request
        if not re.fullmatch(r"|0|[1-9][0-9]*|.*\$\{.*", own.times):
            return f'"times" is a whole number, not "{own.times}"'
        return request_pattern_problem(own.value)

    @property
    def negative(self) -> bool:
        return self.check.negated or self.check.request.times == "0"

    @property
    def more_may_refute(self) -> bool:
        return self.negative or bool(self.check.request.times)


def _values_of(request: SentRequest, field: Check.Cell, values: Variables) -> list[object]:
    name = values.shown(field.column)
    found: list[object] = [value for key, value in _parameters(request) if key == name]
    with suppress(Missing):
        found.append(json_at(request.body, field.column, values.shown))
    return found


def _parameters(request: SentRequest) -> Iterator[tuple[str, str]]:
    """Those of its query and of its form."""
    yield from parse_qsl(urlsplit(request.url).query, keep_blank_values=True)
    if "x-www-form-urlencoded" in request.content_type:
        yield from parse_qsl(request.body, keep_blank_values=True)
    elif boundary := re.search(r'boundary="?([^";]+)', request.content_type):
        for part in request.body.split(f"--{boundary[1]}"):
            head, _, content = part.partition("\r\n\r\n")
            if name := re.search(r'; name="([^"]*)"(?:; filename="([^"]*)")?', head):
                yield name[1], name[2] or content.removesuffix("\r\n")


class DownloadCheck(OfTraffic):
    """That a whole file was downloaded, with its name, size and text."""

    name = "download"
    operands = (
        Operand("value", "value", "words", 'The file\'s name, with "*" for anything.'),
        Operand("contains", "contains", "texts", "Texts that the file has.", default=()),
        Operand("lacks", "lacks", "texts", "Texts that the file does not have.", default=()),
        Operand("min_size", "min_size", "words", 'Such as 120 or "2 kB". Default: 1.', default=""),
        Operand("max_size", "max_size", "words", 'Such as "5 MB".', default=""),
    )

    def claim(self) -> str:
        own = self.check.download
        parts = {
            "with": quoted(own.contains),
            "without": quoted(own.lacks),
            "of at least": own.min_size,
            "of at most": own.max_size,
        }
        return ", ".join(
            [f'"{own.value}" is downloaded', *(f"{k} {v}" for k, v in parts.items() if v)]
        )

    async def read(self, app: Observer) -> Reading:
        files, name = app.traffic().downloads, app.values.shown(self.check.download.value)
        if not (named := [each for each in files if fits(name, each.name)]):
            others = some_of([each.name for each in files])
            return judged(False, f"the page gave only {others}" if files else "no file has come")
        file = named[-1]
        fault = self._fault(file, app.values)
        return Reading(not fault, f'"{file.name}" came with {file.size:,} bytes{fault}')

    def _fault(self, file: Download, values: Variables) -> str:
        own = self.check.download
        if file.damage:
            return f", and {file.damage}"
        if file.size < _size(own.min_size or "1") or file.size > _size(own.max_size or "1000 GB"):
            return f", which is too {'few' if file.size < _size(own.min_size or '1') else 'many'}"
        lines = file.text.splitlines()
        for text in map(values.shown, own.contains):
            if not any(has_phrase(line, text) for line in lines if contains(line, text)):
                begins = f'it begins "{shorten(tidy(file.text[:400]), 120)}"'
                return f', and lacks "{text}"; {file.unread or begins}'
        for text in map(values.shown, own.lacks):
            if file.unread or contains(file.text, text):
                return f", and {file.unread}" if file.unread else f', and has "{text}"'
        return ""

    async def weakness(self, app: Observer) -> str:
        name = app.values.shown(self.check.download.value)
        ever = any(fits(name, each.name) for each in app.traffic(whole_run=True).downloads)
        return "" if ever else "no file of this run had that name, so a wrong one would pass too"

    def operand_problem(self, values: Variables) -> str | None:
        own = self.check.download
        sizes = [size for size in (own.min_size, own.max_size) if size]
        if self.check.negated and (sizes or own.contains or own.lacks):
            return '"not" denies a download by its name alone; to deny a text, use "lacks"'
        wrong = (size for size in sizes if not _SIZE.fullmatch(size.strip()))
        return next((f'a size is bytes, or such as "2 kB", not "{size}"' for size in wrong), None)

    @property
    def more_may_refute(self) -> bool:
        return self.negative


def _size(written: str) -> float:
    found = _SIZE.fullmatch(written.strip())
    return float(found[1]) * _BYTES[found[2].lower()] if found else 0
