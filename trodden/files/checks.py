"""Reads and writes a check's YAML mapping, in cases and scripts, by the operands of its kind."""

import posixpath
import re
from collections.abc import Callable
from typing import Any

from trodden.files.emit import Inline, Plain
from trodden.files.limits import MAX_ASSERTIONS, MAX_MASKS
from trodden.files.nodes import Fields, Map, Node
from trodden_core.cases.baselines import SUFFIXES, THRESHOLD
from trodden_core.cases.checks import CHECK_KINDS, kind_of
from trodden_core.cases.operands import Operand
from trodden_core.screens.geometry import Box
from trodden_core.text import normalize
from trodden_core.v1.check_pb2 import Check

ReadTemplate = Callable[[Node, str], str]

_OPERAND_KEYS = dict.fromkeys(each.key for kind in CHECK_KINDS.values() for each in kind.operands)
_FLAGS = {"not": "negated", "each": "each", "seen": "seen", "soft": "soft"}
KEYS = ("type", *_OPERAND_KEYS, "target", *_FLAGS, "sentence")
_MAX_TEXTS = 200
_RECT = '"rect" is four whole numbers, [left, top, right, bottom], such as [0, 60, 390, 120]'


def read_check(
    fields: Fields, template: ReadTemplate, read_inner: Callable[[Node], Check] | None = None
) -> Check:
    """`read_inner` reads an alternative of `any`, where that has more keys than a case gives it."""
    check = Check()
    for key, field in _FLAGS.items():
        setattr(check, field, fields.flag(key))
    kind = fields["type"].choice('"type"', CHECK_KINDS)(check)
    foreign = _OPERAND_KEYS.keys() - {each.key for each in kind.operands}
    foreign |= {"target"} if kind.takes_subject == "never" else set()
    foreign |= set() if kind.takes_not else {"not"}
    foreign |= set() if kind.takes_each else {"each"}
    fields.allow_only(fields.keys() - foreign, f"a {kind.name} check")
    if "target" in fields or (kind.takes_subject == "required" and "selector" not in fields):
        fields["target"].words('"target"')
        check.subject = template(fields["target"], '"target"')
    given = {
        each.field: _read_operand(each, fields, template, read_inner) for each in kind.operands
    }
    kind.message.MergeFrom(type(kind.message)(**given))
    kind.message.SetInParent()
    # A script may hold an empty toast that came from a sentence.
    may_be_empty = kind.may_be_empty or (kind.transient and "sentence" in fields)
    for each in kind.operands:
        is_text = each.type in ("text", "words") and each.key in fields
        if is_text and not (normalize(given[each.field]) or may_be_empty):
            raise fields[each.key].error(
                f'"{each.key}" is empty, so this check would prove nothing'
            )
        if each.excludes_subject and each.key in fields and "target" in fields:
            message = f'a check reads either "{each.key}" or "target"; remove one'
            raise fields[each.key].error(message)
    kind.fold_negation()
    return check


def _read_operand(
    operand: Operand,
    fields: Fields,
    template: ReadTemplate,
    read_inner: Callable[[Node], Check] | None,
) -> Any:
    if operand.key not in fields and operand.default is not None:
        return operand.default
    node, label = fields[operand.key], operand.label or f'"{operand.key}"'
    match operand.type:
        case "text" | "words":
            return template(node, label)
        case "texts":
            return [_read_text(each, label, template) for each in _entries(node, label, _MAX_TEXTS)]
        case "cells":
            entries = _entries(node, label, _MAX_TEXTS)
            return [cell for each in entries for cell in _read_cells(each, label, template)]
        case "checks":
            entries = _entries(node, label, MAX_ASSERTIONS)
            return [_read_alternative(each, template, read_inner) for each in entries]
        case "choice":
            return node.choice(label, operand.choices)
        case "baseline":
            return _read_baseline(node, template)
        case "threshold":
            return _read_threshold(node)
        case "masks":
            return _read_masks(node, template)


def _entries(node: Node, label: str, limit: int) -> list[Node]:
    if node.missing or not (entries := node.one_or_many()):
        raise node.error(f"{label} is empty, so this check would prove nothing")
    if len(entries) > limit:
        raise node.error(f"{label} has more entries than the limit of {limit}")
    return entries


def _read_text(node: Node, label: str, template: ReadTemplate) -> str:
    node.words(f"an entry of {label}")
    return template(node, label)


def _read_cells(node: Node, label: str, template: ReadTemplate) -> list[Check.Cell]:
    if not isinstance(node, Map):
        return [Check.Cell(value=_read_text(node, label, template))]
    if not node.entries:
        raise node.error(f"an entry of {label} is empty")
    return [
        Check.Cell(column=_read_text(column, label, template), value=template(value, label))
        for column, value in node.entries
    ]


def _read_alternative(
    node: Node, template: ReadTemplate, read_inner: Callable[[Node], Check] | None
) -> Check:
    if not isinstance(node, Map):
        raise node.error('"of" lists mappings; for sentences, write one sentence with "or"')
    if read_inner:
        return read_inner(node)
    fields = node.fields("an alternative", KEYS)
    fields.allow_only(fields.keys() - {"soft", "sentence"}, "an alternative")
    return read_check(fields, template)


def write_check(
    check: Check, write_inner: Callable[[Check], Plain] | None = None
) -> dict[str, Plain]:
    kind = kind_of(check)
    written: dict[str, Plain] = {"type": kind.name}
    if check.subject:
        written["target"] = check.subject
    for each in kind.operands:
        value = getattr(kind.message, each.field)
        if each.type == "checks":
            written[each.key] = [(write_inner or write_check)(inner) for inner in value]
        elif each.default is None or (value and value != each.default):
            written[each.key] = _write_operand(each, value)
    return written | {key: "true" for key, field in _FLAGS.items() if getattr(check, field)}


def _write_operand(operand: Operand, value: Any) -> Plain:
    match operand.type:
        case "choice":
            return next((word for word, choice in operand.choices.items() if choice == value), "")
        case "threshold":
            return f"{value:f}".rstrip("0").rstrip(".")
        case "texts":
            return list(value)
        case "cells":
            return [Inline({c.column: c.value}) if c.column else c.value for c in value]
        case "masks":
            return [_write_mask(mask) for mask in value]
    return str(value)


def _read_baseline(node: Node, template: ReadTemplate) -> str:
    node.words('"baseline"')
    name = template(node, '"baseline"').strip()
    if not name.lower().endswith(SUFFIXES) or not name.isprintable():
        raise node.error('"baseline" must name a PNG, JPEG or WebP file, such as shots/cart.png')
    return posixpath.normpath(name.replace("\\", "/"))


def _read_masks(node: Node, template: ReadTemplate) -> list[Check.Mask]:
    masks = [] if node.missing else node.one_or_many()
    if len(masks) > MAX_MASKS:
        raise node.error(f"more masks than the limit of {MAX_MASKS}")
    return [_read_mask(mask, template) for mask in masks]


def _read_threshold(node: Node) -> float:
    written = node.words('"threshold"')
    if not re.fullmatch(r"[01]?\.[0-9]{1,6}|1", written) or not 0 < float(written) <= 1:
        raise node.error(f'"threshold" is a number over 0 and at most 1, such as {THRESHOLD}')
    return float(written)


def _read_mask(node: Node, template: ReadTemplate) -> Check.Mask:
    if not isinstance(node, Map):
        if node.words("a mask").isdecimal():
            raise node.error("write a rectangle as {rect: [left, top, right, bottom]}")
        return Check.Mask(description=template(node, "a mask").strip())
    fields = node.fields("a mask", ("text", "rect"))
    if len(fields) != 1:
        raise node.error('a mask is a description, or has either "text" or "rect"')
    if "text" in fields:
        fields["text"].words('"text"')
        return Check.Mask(pattern=template(fields["text"], '"text"'))
    sides = [side.words('"rect"') for side in fields.many("rect")]
    if len(sides) != 4 or not all(re.fullmatch("[0-9]{1,5}", side) for side in sides):
        raise fields["rect"].error(_RECT)
    if not (box := Box(*map(int, sides))).area:
        raise fields["rect"].error(f"this rectangle is empty; {_RECT}")
    return Check.Mask(bounds=box.rect())


def _write_mask(mask: Check.Mask) -> Plain:
    if mask.HasField("bounds"):
        return Inline(rect=[str(side) for side in Box.of(mask.bounds)])
    return mask.description or Inline(text=mask.pattern)
