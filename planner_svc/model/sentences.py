"""Asks a model to compile an assertion sentence, and refuses checks weaker than the sentence."""

from planner_svc.model import schemas
from planner_svc.model.client import Model, Question
from planner_svc.model.excerpts import excerpts
from planner_svc.rules.checking.sentences import names_a_part
from planner_svc.rules.parsing.masked_text import MaskedText, is_mask, masks, without_masks
from planner_svc.rules.parsing.patterns import pattern
from trodden_core.datamodel.enums import CONDITIONS
from trodden_core.lexicon import lexicon
from trodden_core.text import shorten
from trodden_core.v1 import check_pb2 as pb
from trodden_core.v1.check_pb2 import Check
from trodden_core.v1.planner_pb2 import CompileResponse

_INSTRUCTIONS = """\
Turn a tester's sentence into checks of a screen. "text" is copied from the sentence.
shows, lacks, title: the exact text. error, success: any such message.
enabled, disabled, checked, unchecked, selected: the control's name.
unknown: it needs counting, comparing, colours or judgement."""
_EXAMPLES = (
    ('we land on a view headed "Loans"', {"checks": [{"kind": "title", "text": "Loans"}]}),
    ("Renew 按钮点不了", {"checks": [{"kind": "disabled", "text": "Renew 按钮"}]}),
    ("the layout looks tidy", {"checks": [{"kind": "unknown", "text": ""}]}),
)
_STATES = ("enabled", "disabled", "checked", "unchecked", "selected")
_KINDS = ("shows", "lacks", "title", "error", "success", *_STATES, "unknown")
_NEGATIVE = ("lacks", "disabled", "unchecked")
DENIAL = (
    r"\b(?:not|no|never|nothing|nowhere|without|cannot)\b|n['’]t\b|[不没未无]"
    r"|<hidden|disabled|unchecked>"
)
BEYOND_CHECKS = (
    r"\b(?:or|either|unless|only|all|every|each|than|least|twice|times|before|sorted|exactly)\b"
    r"|或|只有|仅|所有|每|大于|小于|至少|排序"
)


async def compile_sentence(model: Model, sentence: str) -> CompileResponse:
    response, masked = CompileResponse(), MaskedText(sentence)
    parts = excerpts(masked)
    if parts and not pattern(BEYOND_CHECKS).search(masked.text):
        item = schemas.record(kind=schemas.one_of(_KINDS), text=schemas.one_of(["", *parts]))
        schema = schemas.record(checks=schemas.several(item, 4))
        question = Question(_INSTRUCTIONS, _EXAMPLES, sentence, schema, max_tokens=300)
        said = (await model.ask(question, response.usage)).fields["checks"]
        pairs = [(each["kind"], parts.get(each["text"], "")) for each in said]
        checks = [check_of(masked, kind, part) for kind, part in pairs]
        if all(checks) and _is_faithful(masked, pairs):
            response.checks.extend(filter(None, checks))
            for check in response.checks:
                check.sentence = sentence
            return response
    response.problem = (
        f'neither the rules nor the model can tell how to check "{shorten(sentence)}"; '
        'quote the text, as in: page contains "Saved"'
    )
    return response


def check_of(masked: MaskedText, kind: str, part: str) -> Check | None:
    if kind in ("error", "success"):
        tone = pb.TONE_ERROR if kind == "error" else pb.TONE_SUCCESS
        return Check(message=Check.Message(tone=tone))
    if not part or kind == "unknown":
        return None
    if kind in _STATES:
        state = Check.InState(condition=CONDITIONS.values[kind])
        return Check(state=state, subject=masked.written(part))
    part = masks(part)[0] if len(masks(part)) == 1 else part
    # Words that the app never used would always be absent.
    if kind == "lacks" and not (is_mask(part) or part[0].isupper()):
        return None
    mode = pb.TEXT_MODE_ABSENT if kind == "lacks" else pb.TEXT_MODE_CONTAIN
    return Check(text=Check.Text(value=masked.template(part), mode=mode, title=kind == "title"))


def _is_faithful(masked: MaskedText, pairs: list[tuple[str, str]]) -> bool:
    """Every quotation, name and number is checked, and no denial is lost or added."""
    used = " ".join(part for kind, part in pairs if kind not in ("error", "success"))
    named = pattern(r"§|\d+|(?<= )(?-i:[A-Z])\w+").findall(masked.text)
    rest = without_masks(masked.text)
    denied = bool(pattern(DENIAL).search(rest))
    kinds = {kind for kind, _ in pairs}
    if "success" in kinds and lexicon().sounds_like_error(rest):
        return False
    if "error" in kinds and not denied and pattern("<succeeded>").search(rest):
        return False
    # These two read the whole page, which cannot stand in for a list or a section.
    if kinds & {"shows", "lacks"} and names_a_part(masked.text):
        return False
    polarity = all((kind in _NEGATIVE) == denied for kind in kinds)
    several = len(pattern(r"\band\b|\bbut\b|并且|而且|且").findall(rest))
    return polarity and len(pairs) > several and all(name in used for name in named)
