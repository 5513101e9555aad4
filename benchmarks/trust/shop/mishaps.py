"""Red runs that are no fault of the shop: stale cases, bad data and a broken environment."""

from dataclasses import replace
from http import HTTPStatus

from benchmarks.trust.changes import Intercept
from benchmarks.trust.faults import drop_connection, refuse
from benchmarks.trust.scenario import CASE, ENVIRONMENT, Scenario
from benchmarks.trust.shop.parts import reword
from trodden.demo.shop import DEMO_ACCOUNT, Handler, Request, Response


def _password_was_changed(request: Request, view: Handler) -> Response:
    request.session.accounts["demo"] = replace(DEMO_ACCOUNT, password="Changed-last-week")
    return view(request)


def _name_is_taken(request: Request, view: Handler) -> Response:
    name = request.field("username")
    request.session.accounts[name] = replace(DEMO_ACCOUNT, username=name)
    return view(request)


SCENARIOS = [
    Scenario(
        "case/reworded-message",
        "en/login-failed",
        [reword(wrong_password="Incorrect username or password")],
        CASE,
    ),
    Scenario("case/reworded-toast", "zh/login-sms", [reword(code_sent="验证码已经发送")], CASE),
    Scenario(
        "case/misspelt-expectation",
        "en/search",
        blame=CASE,
        case_edit=("Wireless", "Wireles"),
    ),
    Scenario(
        "case/step-for-no-such-page",
        "zh/login",
        blame=CASE,
        case_edit=("  - intent: 登录\n", "  - intent: 打开礼品卡页面\n  - intent: 登录\n"),
    ),
    Scenario(
        "case/old-password",
        "en/login",
        [Intercept("POST login", _password_was_changed)],
        CASE,
        excused=("login.refused demo",),
    ),
    Scenario("case/name-taken", "zh/register", [Intercept("POST register", _name_is_taken)], CASE),
    Scenario(
        "case/malformed-email",
        "en/register",
        blame=CASE,
        case_edit=("${fake.email}", "nobody.example.com"),
    ),
    Scenario("environment/nothing-listening", "en/login", blame=ENVIRONMENT, offline=True),
    Scenario(
        "environment/maintenance",
        "zh/search",
        [Intercept("*", refuse(HTTPStatus.SERVICE_UNAVAILABLE))],
        ENVIRONMENT,
    ),
    Scenario(
        "environment/network-lost",
        "en/cart",
        [Intercept("GET *", drop_connection, after="POST cart/add")],
        ENVIRONMENT,
    ),
]
