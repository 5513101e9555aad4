"""The recipes for logging in and out, and for registering."""

from planner_svc.goals.errands import Errand, Unfit
from planner_svc.goals.itinerary import Itinerary
from planner_svc.rules.parsing.masked_text import without_masks
from planner_svc.rules.parsing.patterns import pattern
from trodden_core.lexicon import lexicon
from trodden_core.text.templates import WRONG_CREDENTIALS, placeholder
from trodden_core.v1 import check_pb2 as pb
from trodden_core.v1.case_pb2 import Datum
from trodden_core.v1.check_pb2 import Check

WRONG_USER, WRONG_PASSWORD = map(placeholder, WRONG_CREDENTIALS)


def log_in(plan: Itinerary, errand: Errand) -> None:
    gone = plan.state("log in button", pb.CONDITION_HIDDEN)
    if _by_code(plan):
        _send_code(plan, plan.state("code field", pb.CONDITION_HIDDEN), gone)
    elif plan.user and plan.password:
        hidden = plan.state("password field", pb.CONDITION_HIDDEN)
        _send_password(plan, plan.user, plan.password, hidden, gone)
    else:
        raise Unfit('to log in, the case needs a "username" and a "password" in its data')


def fail_log_in(plan: Itinerary, errand: Errand) -> None:
    if _by_code(plan):
        still_out = plan.state("code field", pb.CONDITION_VISIBLE)
        _send_code(plan, plan.message(pb.TONE_ERROR), still_out)
        return
    still_out = plan.state("password field", pb.CONDITION_VISIBLE)
    error = plan.message(pb.TONE_ERROR)
    _send_password(plan, plan.user or WRONG_USER, WRONG_PASSWORD, error, still_out)


def log_out(plan: Itinerary, errand: Errand) -> None:
    out = plan.state("log in button", pb.CONDITION_VISIBLE)
    plan.step("log out", out, proves=True, confirms=True)


def register(plan: Itinerary, errand: Errand) -> None:
    if not (data := plan.form_data(with_account=True)):
        raise Unfit("to register, the case needs data for the form")
    plan.step("go to the registration page", plan.title("register"), visits=True)
    plan.step("fill in the form", data=data)
    if plan.password and not any(lexicon().means(datum.key, "confirm") for datum in data):
        again = Datum(key="confirm password", value=plan.password)
        plan.step("fill in the form", data=[again], if_offered=True)
    plan.step("tick the terms checkbox", if_offered=True)
    plan.step("register", plan.message(pb.TONE_SUCCESS), proves=True)


def _by_code(plan: Itinerary) -> bool:
    goal = without_masks(plan.masked.text)
    named = lexicon().means(goal, "code") or pattern("<by_text>").search(goal)
    return bool(named or (plan.code and not plan.password))


def _send_password(plan: Itinerary, user: str, password: str, *checks: Check) -> None:
    plan.step("go to the login page", plan.state("password field", pb.CONDITION_VISIBLE))
    plan.step(f"log in as {user} with password {password}", *checks, proves=True)


def _send_code(plan: Itinerary, *checks: Check) -> None:
    meaning = next((each for each in ("phone", "email") if plan.variable(each)), "")
    if not (meaning and plan.code):
        raise Unfit('to log in by a code, the case needs a "phone" and a "code" in its data')
    plan.step("go to the login page", plan.title("log in"), visits=True)
    asked = plan.state("code field", pb.CONDITION_VISIBLE)
    plan.step("open SMS", asked, visits=True)
    plan.step("fill in the form", data=[Datum(key=meaning, value=plan.variable(meaning))])
    plan.step("get the code", if_offered=True)
    plan.step("log in", *checks, data=[Datum(key="code", value=plan.code)], proves=True)
