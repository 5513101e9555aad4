"""The mapping form of a check, which cases and scripts share."""

from collections.abc import Callable

from trodden.files.emit import Plain
from trodden.files.nodes import Fields, Node
from trodden.files.visual import read_visual, write_visual
from trodden_core.datamodel.enums import CONDITIONS, REACTIONS, TEXT_MODES, TONES
from trodden_core.text import normalize
from trodden_core.v1 import check_pb2
from trodden_core.v1.check_pb2 import Check

ReadTemplate = Callable[[Node, str], str]

KEYS = ("type", "value", "mode", "in", "target", "soft")
VISUAL_KEYS = ("baseline", "threshold", "mask")

_TYPES = {name: name for name in ("text", "state", "toast", "message", "reaction", "visual")}
_MODES = {**TEXT_MODES.values, "contains": check_pb2.TEXT_MODE_CONTAIN}
_NOT_FOR = {"text": (), "state": ("mode", "in"), "toast": ("mode", "in", "target")}
_NOT_FOR |= {"message": ("mode", "in"), "reaction": _NOT_FOR["toast"]}
_NOT_FOR["visual"] = ("value", "mode", "in")


def read_check(fields: Fields, template: ReadTemplate) -> Check:
    kind = fields["type"].choice('"type"', _TYPES)
    foreign = {*_NOT_FOR[kind], *(() if kind == "visual" else VISUAL_KEYS)}
    fields.allow_only(fields.keys() - foreign, f"a {kind} check")
    check = Check(soft=fields.flag("soft"))
    if "target" in fields or (kind == "state" and "selector" not in fields):
        fields["target"].words('"target"')
        check.subject = template(fields["target"], '"target"')
    if kind == "visual":
        check.visual.CopyFrom(read_visual(fields, template))
        return check
    if kind == "state":
        check.state.condition = fields["value"].choice("a state", CONDITIONS.values)
        return check
    if kind == "message":
        check.message.tone = fields["value"].choice("a message", TONES.values)
        return check
    if kind == "reaction":
        check.reaction = fields["value"].choice("a reaction", REACTIONS.values)
        return check
    value = template(fields["value"], '"value"')
    if kind == "toast":
        check.toast.value = value
    else:
        check.text.CopyFrom(_read_text(fields, value))
    any_toast = kind == "toast" and "sentence" in fields
    if not normalize(value) and check.text.mode != check_pb2.TEXT_MODE_EXACT and not any_toast:
        raise fields["value"].error('"value" is empty, so this check would prove nothing')
    return check


def _read_text(fields: Fields, value: str) -> Check.Text:
    text = Check.Text(value=value, mode=check_pb2.TEXT_MODE_CONTAIN)
    if "mode" in fields:
        text.mode = fields["mode"].choice('"mode"', _MODES)
    if "in" in fields:
        text.title = fields["in"].choice('"in"', {"page": False, "title": True})
        if "target" in fields:
            raise fields["in"].error('a check reads either "in" or "target"; remove one')
    return text


def write_check(check: Check) -> dict[str, Plain]:
    kind = check.WhichOneof("kind") or ""
    written: dict[str, Plain] = {"type": kind}
    if check.subject:
        written["target"] = check.subject
    if check.text.title:
        written["in"] = "title"
    if kind == "state":
        written["value"] = CONDITIONS.word(check.state.condition)
    elif kind == "visual":
        written |= write_visual(check.visual)
    elif kind == "message":
        written["value"] = TONES.word(check.message.tone)
    elif kind == "reaction":
        written["value"] = REACTIONS.word(check.reaction)
    else:
        written["value"] = check.toast.value or check.text.value
    if check.text.mode > check_pb2.TEXT_MODE_CONTAIN:
        written["mode"] = TEXT_MODES.word(check.text.mode)
    if check.soft:
        written["soft"] = "true"
    return written
