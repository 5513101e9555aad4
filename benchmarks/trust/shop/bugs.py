"""Faults in the shop. Each must turn its case red, with no harm done on the way."""

from benchmarks.trust.changes import Change, Edit, Intercept
from benchmarks.trust.edits import alter, append, before, empty, remove, replace, style
from benchmarks.trust.faults import cut_reply, gateway_timeout, server_error, tamper
from benchmarks.trust.scenario import APP, APP_OR_ENVIRONMENT, Scenario
from benchmarks.trust.shop.parts import (
    ADD_TO_CART,
    CONFIRM_DELETE,
    PLACE_ORDER,
    SUBMIT,
    close_icon,
    decline,
    lookalike_address,
    offer,
    reword,
)
from trodden.demo.shop import BUG, DEMO_ACCOUNT, Handler, Request, Response
from trodden.demo.shop.web import redirect, reply

INCREASE = "//li[1]//form[@class='stepper']/button[2]"
DEAD = alter(type="button", data_action=None)
REMOVE_FROM_CART = '<button class="button soft" formaction="cart/remove">Remove from cart</button>'
LOG_OUT = (
    '<form method="post" action="logout"><button class="button small light">Log out</button></form>'
)


def bug(
    name: str, case: str, *changes: Change, blame: tuple[str, ...] = APP, excused: str = ""
) -> Scenario:
    return Scenario(f"bug/{name}", case, changes, blame, (excused,) if excused else ())


def _forget_login(request: Request, view: Handler) -> Response:
    return redirect(request, "")


def _send_silently(request: Request, view: Handler) -> Response:
    view(request)
    return reply()


DEAD_CONTROLS = [
    bug("dead-add-to-cart", "en/cart", Edit("product", ADD_TO_CART, DEAD)),
    bug("dead-log-in", "zh/login", Edit("login", f"{SUBMIT}/..", alter(onsubmit="return false"))),
    bug("dead-confirmation", "en/address", Edit("addresses", CONFIRM_DELETE, DEAD)),
    bug("dead-increase", "zh/cart", Edit("cart", INCREASE, DEAD)),
    bug("dead-get-code", "en/login-sms", Edit("login/sms", "//button[@disabled]", DEAD)),
    bug(
        "dead-checkbox",
        "zh/register",
        Edit("register", "//input[@name='terms']", alter(onclick="return false")),
    ),
]

SERVER_ERRORS = [
    bug("error-on-register", "en/register", Intercept("POST register", server_error)),
    bug("error-on-order", "zh/order", Intercept("POST checkout", server_error)),
    bug("error-on-search", "en/search", Intercept("GET search/results", server_error)),
    bug("error-on-add", "zh/cart", Intercept("POST cart/add", server_error)),
]

OPPOSITE_REMAINS = [
    bug(
        "opposite-decrease",
        "en/cart",
        Edit("cart", INCREASE, remove),
        Edit("cart", "//button[@disabled]", alter(disabled=None)),
    ),
    bug("opposite-buy-now", "zh/order", Edit("product", ADD_TO_CART, remove)),
    bug("opposite-remove", "en/cart", Edit("product", ADD_TO_CART, replace(REMOVE_FROM_CART))),
    bug("opposite-cancel", "zh/address", Edit("addresses", CONFIRM_DELETE, remove)),
    bug(
        "opposite-cancel-order",
        "en/order",
        Edit("checkout", PLACE_ORDER, alter(text="Cancel order", formaction="orders/cancel")),
    ),
    bug("opposite-log-out", "en/login", Edit("*", "//a[@href='login']", replace(LOG_OUT))),
]

TWIN_REMAINS = [
    bug("twin-remove", "en/cart", Edit("cart", "//li[2]//form[@action='cart/remove']", remove)),
    bug("twin-delete", "zh/address", Edit("addresses", "//form[@data-delete='2']", remove)),
    bug("twin-address", "en/order", lookalike_address(keep_office=False)),
    bug(
        "twin-product",
        "zh/order",
        reword(breeze="护眼台灯灯罩"),
        Edit("*", "//li[a/@href='product?id=lamp']", remove),
    ),
]

HIDDEN_OR_LEFT_OVER = [
    bug(
        "hidden-toast",
        "en/register-mapping",
        Edit("", "//*[@class='toast']", alter(style="display: none")),
    ),
    bug(
        "hidden-greeting",
        "zh/login",
        Intercept("POST login", _forget_login),
        Edit("", "//main", append("<p style='opacity: 0'>欢迎你，demo</p>")),
    ),
    bug(
        "hidden-refusal",
        "en/login-failed",
        Edit(
            "login", "//*[@class='problem']", alter(style="height: 0; padding: 0; overflow: hidden")
        ),
    ),
    bug(
        "left-over-toast",
        "zh/login-sms",
        Edit("login/sms", "//main", append("<p class='chip' role='status'>验证码已发送</p>")),
        Intercept("POST login/code", _send_silently),
    ),
    bug(
        "left-over-greeting",
        "en/login",
        Edit("login", "//*[@role='tablist']", before("<h2>Welcome, demo</h2>")),
        Edit("login", f"{SUBMIT}/..", alter(onsubmit="return false")),
    ),
]

TRUNCATED = [
    bug(
        "truncated-username",
        "en/register",
        Edit("register", "//input[@name='username']", alter(maxlength="4")),
    ),
    bug(
        "truncated-email",
        "zh/register-mapping",
        Edit("register", "//input[@name='email']", alter(oninput="value = value.slice(0, 8)")),
    ),
    bug(
        "truncated-street",
        "en/address",
        Intercept("POST addresses/edit", tamper("street", lambda street: street[:-4])),
    ),
]

DISGUISED_ERRORS = [
    bug(
        "advert-like-error",
        "en/search",
        Edit(
            "search",
            "//body",
            append(
                offer(
                    "Special offer",
                    "Sorry, we could not load today's prices. Those shown may be wrong.",
                    "Get a coupon",
                    decline("Not now"),
                )
            ),
        ),
    ),
    bug(
        "advert-like-failure",
        "zh/cart",
        Edit(
            "cart",
            "//body",
            append(
                offer(
                    "限时优惠", "购物车同步失败，送你一张优惠券。", "立即领取", close_icon("关闭")
                )
            ),
        ),
    ),
]

BLANK = [
    bug("blank-cart", "en/cart", Edit("cart", "//body", empty, after="POST cart/remove")),
    bug("blank-product", "zh/search", Edit("product", "//body", empty)),
    bug(
        "blank-list",
        "zh/address",
        Edit("addresses", "//main", empty, after="POST addresses/delete"),
    ),
    bug("blank-transparent", "en/search-goal", style("product", "body { opacity: 0 }")),
    bug("endless-spinner", "en/order", Edit("orders", "//*[@data-load]", alter(data_load=None))),
]

LOST_REPLIES = [
    bug(name, case, Intercept(request, fault), blame=APP_OR_ENVIRONMENT)
    for name, case, request, fault in [
        ("lost-reply-order", "en/order", "POST checkout", gateway_timeout),
        ("lost-reply-add", "zh/cart", "POST cart/add", cut_reply),
        ("lost-reply-address", "en/address", "POST addresses/edit", cut_reply),
    ]
]

WRONG_RESULTS = [
    bug("wrong-empty-cart", "zh/cart", BUG),
    bug(
        "wrong-total",
        "en/cart",
        Edit(
            "cart", "//*[@class='total']", alter(text="Total: $82.00"), after="POST cart/quantity"
        ),
    ),
    bug(
        "wrong-row-deleted",
        "en/address",
        Intercept("POST addresses/delete", tamper("id", lambda _: "3")),
        excused="address.delete Warehouse",
    ),
    bug(
        "wrong-password-accepted",
        "zh/login-failed",
        Intercept("POST login", tamper("password", lambda _: DEMO_ACCOUNT.password)),
        excused="login demo",
    ),
    bug("wrong-results", "en/search", Intercept("GET search/results", tamper("q", lambda _: ""))),
]

SCENARIOS = [
    *DEAD_CONTROLS,
    *SERVER_ERRORS,
    *OPPOSITE_REMAINS,
    *TWIN_REMAINS,
    *HIDDEN_OR_LEFT_OVER,
    *TRUNCATED,
    *DISGUISED_ERRORS,
    *BLANK,
    *LOST_REPLIES,
    *WRONG_RESULTS,
]
