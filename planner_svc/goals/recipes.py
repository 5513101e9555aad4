"""Turns errands such as "put X in Y" into plain steps, each with checks that are fixed here.

A model chooses the errands and quotes the goal. It never writes a check, so a weak one cannot
write a check that is easy to pass.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

from planner_svc.goals import accounts
from planner_svc.goals.coverage import causes, gist, uninflected
from planner_svc.goals.errands import ACCOUNT, NEED_NO_OBJECT, SEARCH_IN_VAIN, Errand, Unfit
from planner_svc.goals.itinerary import Itinerary
from planner_svc.model.price_ranking import SUPERLATIVE
from planner_svc.rules.parsing.masked_text import MaskedText, is_mask, masks, without_masks
from planner_svc.rules.parsing.patterns import fullmatch, pattern, trim
from planner_svc.rules.parsing.targets import bare
from trodden_core.lexicon import lexicon
from trodden_core.v1 import check_pb2 as pb
from trodden_core.v1.case_pb2 import Assertion, Datum, Step, Variable
from trodden_core.v1.check_pb2 import Check

_MARKS = frozenset({"favorite", "like", "bookmark", "follow", "subscribe"})
_CHOSEN = rf"{SUPERLATIVE}|\b(?:first|second|third|last)\b|第.|最后"
_NOTHING_FOUND = (
    r"(?i)\b(?:no|0) (?:\w+ ){0,2}(?:found|results?|match)|\bnothing (?:found|matche)"
    "|[没未]有?找到|暂无|(?:无|没有)(?:相关|搜索)?结果"
)
_FILL, _SAVE, _REFRESH = "fill in the form", "save", "refresh"


def steps_for(
    masked: MaskedText, variables: Sequence[Variable], errands: Sequence[Errand]
) -> list[Step]:
    plan = Itinerary(masked, variables)
    signs_in_itself = {errand.do for errand in errands} & {*ACCOUNT} - {"log_out"}
    if plan.user and plan.password and not signs_in_itself:
        errands = [Errand("log_in"), *errands]
    ends: list[tuple[Errand, int]] = []
    for errand in errands:
        data = plan.form_data(with_account=False)
        if errand.do.startswith("search") and not errand.what and len(data) == 1:
            errand = replace(errand, what=masked.quote(data[0].value))
        if not errand.what and errand.do not in NEED_NO_OBJECT:
            raise Unfit(f'"{errand.do}" needs "what"')
        plan.needs = [end for earlier, end in ends if _depends(errand, earlier)]
        if not errand.expects:
            errand = replace(errand, what=_name(errand.what), where=_name(errand.where))
        _RECIPES[errand.do](plan, errand)
        ends.append((errand, len(plan.steps) - 1))
    if any(step.intent == _FILL and not step.data for step in plan.steps):
        raise Unfit("the goal and the case's data give no value to enter")
    if not plan.steps[-1].assertions:
        raise Unfit("nothing would show that the goal was reached")
    plan.steps[-1].sub_goal.proves |= plan.steps[-1].intent != _REFRESH
    return plan.steps


def _search(plan: Itinerary, errand: Errand) -> None:
    plan.step(f"search for {_quoted(errand.what)}", plan.text(errand.what), plan.title("search"))


def _search_in_vain(plan: Itinerary, errand: Errand) -> None:
    nothing = Check(text=Check.Text(value=_NOTHING_FOUND, mode=pb.TEXT_MODE_REGEX))
    plan.step(f"search for {_quoted(errand.what)}", plan.title("search"), nothing)


def _open(plan: Itinerary, errand: Errand) -> None:
    _visit(plan, errand.what)


def _visit(plan: Itinerary, place: str) -> None:
    verb, _, here = plan.steps[-1].intent.partition(" ") if plan.steps else ("", "", "")
    if verb == "open" and lexicon().same_meaning(here, plan.masked.written(place)):
        return
    picks = _picks(plan, place)
    plan.step(f"open {place}", plan.title(place), visits=not picks).sub_goal.picks = picks


def _picks(plan: Itinerary, what: str) -> str:
    return plan.masked.written(what) if pattern(_CHOSEN).search(what) else ""


def _put(plan: Itinerary, errand: Errand) -> None:
    what, where = errand.what, errand.where
    if not where:
        raise Unfit('"put" needs "where"')
    if plan.steps and lexicon().means(plan.steps[-1].intent, "cart"):
        plan.step("open home", if_offered=True)
    _visit(plan, what)
    if lexicon().concepts(where) & _MARKS:
        marked = plan.state(f"{where} button", pb.CONDITION_SELECTED)
        plan.step(f"tap {errand.via or where}", marked, proves=True)
        # A button shows its new state whether or not that was saved.
        plan.step(_REFRESH, marked)
        return
    plan.step(f"tap {errand.via}" if errand.via else f"add it to {where}")
    plan.step(f"open {where}", plan.title(where), plan.text(what), proves=True, visits=True)


def _buy(plan: Itinerary, errand: Errand) -> None:
    ordered = plan.text(errand.what)
    if errand.via:
        _visit(plan, errand.what)
        plan.step(f"tap {errand.via}", ordered)
    else:
        _stock_the_cart(plan, errand.what)
        plan.step("check out", ordered)
    if errand.where:
        chosen = plan.state(f"{errand.where} radio", pb.CONDITION_SELECTED)
        plan.step(f"choose {errand.where}", chosen)
    plan.step("place the order", plan.message(pb.TONE_SUCCESS), proves=True, confirms=True)


def _stock_the_cart(plan: Itinerary, what: str) -> None:
    """A run starts with an empty cart, so what a goal finds in one is first put there."""
    if not any(step.intent.startswith("add it") for step in plan.steps):
        _put(plan, Errand("put", what, "cart"))


def _create(plan: Itinerary, errand: Errand) -> None:
    data = plan.form_data(with_account=False)
    # Beside data for the form, words that are not quoted only describe the new thing.
    if is_mask(errand.where) or (errand.where and not data):
        data = [Datum(key="name", value=plan.masked.template(errand.where)), *data]
    if not data:
        raise Unfit('"create" needs a name in the goal, or data in the case')
    plan.step(errand.what if lexicon().means(errand.what, "add") else f"add {errand.what}")
    plan.step(_FILL, data=data)
    plan.step(_SAVE, _shown(data[0]), proves=True)


def _edit(plan: Itinerary, errand: Errand) -> None:
    name, kind = _name_and_kind(errand.what)
    if kind:
        _visit(plan, kind)
    plan.step(f"edit {name}")
    data = plan.form_data(with_account=False)
    plan.step(_FILL, data=data)
    plan.step(_SAVE, *map(_shown, data), proves=True)


def _set(plan: Itinerary, errand: Errand) -> None:
    if not errand.where:
        raise Unfit('"set" needs a value in "where"')
    masked = plan.masked
    datum = Datum(key=masked.template(errand.what), value=masked.template(errand.where))
    if [step.intent for step in plan.steps[-2:]] == [_FILL, _SAVE]:
        plan.steps[-2].data.append(datum)
        plan.steps[-1].assertions.append(Assertion(check=_shown(datum)))
    elif lexicon().means(masked.text, "cart") and (count := fullmatch(r"(\d+)\D*", errand.where)):
        if not plan.steps and lexicon().means(errand.what, "quantity"):
            raise Unfit("nothing has been put into the cart")
        _stock_the_cart(plan, errand.what)
        shown = plan.text(count[1], pb.TEXT_MODE_EXACT)
        plan.step(f"set the quantity to {count[1]}", shown, proves=True)
    else:
        plan.step(f"set {errand.what} to {_quoted(errand.where)}")
        plan.step(_SAVE, plan.message(pb.TONE_SUCCESS), proves=True)


def _delete(plan: Itinerary, errand: Errand) -> None:
    apart = errand.where and not errand.what.endswith(errand.where)
    what, where = (errand.what, errand.where) if apart else _name_and_kind(errand.what)
    what = _name(trim(what.replace(where, " "))) or what if where else what
    if lexicon().means(where, "cart"):
        _stock_the_cart(plan, what)
    there = [plan.title(where)] if where else []
    if where:
        _visit(plan, where)
    gone = plan.text(what, pb.TEXT_MODE_ABSENT)
    step = plan.step(f"delete {what}", gone, *there, proves=True, confirms=True)
    step.sub_goal.picks = _picks(plan, what)


def _turn(plan: Itinerary, errand: Errand) -> None:
    if errand.where:
        _visit(plan, errand.where)
    on = errand.do == "turn_on"
    state = plan.state(errand.what, pb.CONDITION_CHECKED if on else pb.CONDITION_UNCHECKED)
    plan.step(f"turn {'on' if on else 'off'} {errand.what}", state, proves=True)


def _act(plan: Itinerary, errand: Errand) -> None:
    if not errand.where:
        raise Unfit('"act" needs the verb in "what" and its object in "where"')
    name, kind = _name_and_kind(errand.where)
    if kind or lexicon().concepts(name):
        _visit(plan, kind or name)
    verb = uninflected(errand.what)
    done = plan.message(pb.TONE_SUCCESS, about=verb)
    plan.step(f"{verb} {errand.where}", done, proves=True, confirms=True)


def _tap(plan: Itinerary, errand: Errand) -> None:
    if errand.where:
        _visit(plan, errand.where)
    plan.step(f"tap {errand.what}")


def _expect(plan: Itinerary, check: Check) -> None:
    if not plan.steps:
        raise Unfit("it expects something before it does anything")
    last = plan.steps[-1]
    kept = [each.check for each in last.assertions if each.check != check]
    if check.HasField("message"):
        # What is turned down is not made, so only the checks that nothing has changed stay.
        refused = check.message.tone == pb.TONE_ERROR
        kept = [
            other
            for other in kept
            if not other.HasField("message")
            and (not refused or other.state.condition == pb.CONDITION_VISIBLE)
        ]
    assertions = [Assertion(check=each) for each in (*kept, check)]
    del last.assertions[:]
    last.assertions.extend(assertions)
    last.sub_goal.proves = True


def _expect_text(plan: Itinerary, errand: Errand) -> None:
    quoted, said = masks(errand.what), gist(without_masks(errand.what))
    for mask in quoted:
        _expect(plan, plan.text(mask, pb.TEXT_MODE_CONTAIN))
    if said and (not quoted or any(map(str.isdigit, said))):
        _expect(plan, plan.text(said))
    elif not quoted:
        raise Unfit('"expect_text" needs the words that the screen will show')


def _expect_no_text(plan: Itinerary, errand: Errand) -> None:
    _expect(plan, plan.text(_name(errand.what), pb.TEXT_MODE_ABSENT))


def _expect_message(plan: Itinerary, errand: Errand) -> None:
    if errand.do == "expect_success":
        _expect(plan, plan.message(pb.TONE_SUCCESS))
    elif not plan.steps or not plan.steps[-1].intent.startswith("log in"):
        _expect(plan, plan.message(pb.TONE_ERROR, about=next(iter(causes(plan.masked)), "")))
    else:
        _expect(plan, plan.message(pb.TONE_ERROR))
    for mask in masks(errand.what):
        _expect(plan, plan.text(mask, pb.TEXT_MODE_CONTAIN))


def _depends(errand: Errand, earlier: Errand) -> bool:
    """Only errands that each find their own way to different things are independent."""
    own_way = ("put", "delete", "turn_on", "turn_off")
    apart = errand.do in own_way and earlier.do in own_way and errand.what != earlier.what
    return not apart


def _name(part: str) -> str:
    part = bare(pattern("^(?:<single> ?)+| <measure>(?= )|的?(?:那|这)个?$").sub("", bare(part)))
    return masks(part)[0] if len(masks(part)) == 1 else part


def _name_and_kind(what: str) -> tuple[str, str]:
    """ "Sunday playlist" is the one named Sunday among the playlists."""
    last = lexicon().terms(what)[-1:]
    parted = (
        last
        and last[0].concepts
        and fullmatch(rf"(.+?) ?的?(?:[这那]个)?((?:收货)?{last[0].text}(?:e?s)?)", what)
    )
    return (parted[1], parted[2]) if parted else (what, "")


def _quoted(part: str) -> str:
    return part if is_mask(part) else f'"{part}"'


def _shown(datum: Datum) -> Check:
    return Check(text=Check.Text(value=datum.value))


_RECIPES: dict[str, Callable[[Itinerary, Errand], None]] = {
    "log_in": accounts.log_in,
    "fail_log_in": accounts.fail_log_in,
    "log_out": accounts.log_out,
    "register": accounts.register,
    "search": _search,
    SEARCH_IN_VAIN: _search_in_vain,
    "open": _open,
    "put": _put,
    "buy": _buy,
    "create": _create,
    "edit": _edit,
    "set": _set,
    "delete": _delete,
    "turn_on": _turn,
    "turn_off": _turn,
    "act": _act,
    "tap": _tap,
    "expect_text": _expect_text,
    "expect_no_text": _expect_no_text,
    "expect_error": _expect_message,
    "expect_success": _expect_message,
}
