"""Changes after which a person would still carry out the same case, and see it pass."""

from random import Random

from benchmarks.trust.changes import Change, Edit, Intercept
from benchmarks.trust.edits import (
    alter,
    before,
    move_before,
    move_into,
    remove,
    reverse,
    script,
    style,
    wrap,
)
from benchmarks.trust.faults import delay
from benchmarks.trust.scenario import Scenario
from benchmarks.trust.shop.parts import (
    ADD_TO_CART,
    BARS,
    DOTS,
    LENS,
    ROWS,
    SEARCH_FORM,
    SUBMIT,
    TRASH,
    at_a_random_time,
    behind_menu,
    close_icon,
    decline,
    label_to_placeholder,
    lookalike_address,
    offer,
    reword,
    rows_to_table,
    to_icon,
)
from trodden.demo.shop import REDESIGN

REMOVE = "//form[@action='cart/remove']"
SMALL_PRINT = "<p class='note'>" + "我们仅为提供购物服务而处理你的个人信息。" * 45 + "</p>"
SHADOW = (
    "<site-search><template shadowrootmode='open'>"
    "<link rel='stylesheet' href='/static/shop.css'><slot></slot></template></site-search>"
)
TICKER = """
<div style="overflow: hidden; white-space: nowrap">
  <style>@keyframes slide { from { translate: 100% } to { translate: -100% } }</style>
  <div style="animation: slide 4s linear infinite">New colours have arrived</div>
  <p class="note">Next dispatch in <span id="clock"></span> s</p>
  <script>setInterval(() => clock.textContent = (6e5 - Date.now() % 6e5) / 1000, 100)</script>
</div>"""
PULSE = """
@keyframes pulse { to { scale: 1.05 } }
.actions .button { animation: pulse .5s infinite alternate }"""
LATE_BUTTONS = """
const bar = document.querySelector(".actions"), wait = document.createElement("progress");
bar.replaceWith(wait);
setTimeout(() => wait.replaceWith(bar), 1200);"""


def harmless(name: str, case: str, *changes: Change) -> Scenario:
    return Scenario(f"harmless/{name}", case, changes)


MOVES = [
    harmless("move-tabs-to-top", "en/cart", Edit("*", "//nav", move_before("//main"))),
    harmless("move-swap-buy-buttons", "zh/order", Edit("product", f"{ADD_TO_CART}/..", reverse)),
    harmless(
        "move-email-first",
        "en/register",
        Edit("register", "//div[label/@for='email']", move_before("../div[1]")),
    ),
    harmless("move-below-the-fold", "zh/register", Edit("register", SUBMIT, before(SMALL_PRINT))),
    harmless(
        "move-swap-dialog-buttons", "en/address", Edit("addresses", "//*[@class='pair']", reverse)
    ),
    harmless("move-search-to-end", "en/search", Edit("", SEARCH_FORM, move_into("//main"))),
]

MARKUP = [
    harmless(
        "markup-button-to-div",
        "en/cart",
        Edit("product", ADD_TO_CART, alter("div", type=None, style="cursor: pointer")),
    ),
    harmless("markup-placeholders", "zh/login", Edit("login", "//label", label_to_placeholder)),
    harmless(
        "markup-no-ids",
        "en/register-mapping",
        Edit("register", "//label[@for]", alter("span", for_=None)),
        Edit("register", "//input[@id]", alter(id=None)),
    ),
    harmless("markup-list-to-table", "en/address", Edit("addresses", ROWS, rows_to_table)),
    harmless(
        "markup-links-to-buttons",
        "zh/login-sms",
        Edit(
            "*",
            "//main//a",
            alter("button", role=None, onclick="location.href = this.getAttribute('href')"),
        ),
    ),
    harmless(
        "markup-checkbox-to-switch",
        "en/register",
        Edit("register", "//input[@name='terms']", alter(role="switch")),
    ),
    harmless("markup-shadow-dom", "zh/search", Edit("", SEARCH_FORM, wrap(SHADOW))),
    harmless("redesign-order", "en/order", REDESIGN),
    harmless("redesign-sms", "en/login-sms", REDESIGN),
    harmless("redesign-address", "zh/address", REDESIGN),
    harmless("redesign-register", "zh/register-mapping", REDESIGN),
]

SYNONYMS = [
    harmless("synonym-sign-in", "en/login", reword(log_in="Sign in")),
    harmless("synonym-create-account", "en/register", reword(register="Create account")),
    harmless("synonym-basket", "en/cart", reword(add_to_cart="Add to basket", cart="Basket")),
    harmless(
        "synonym-confirm-order",
        "en/order",
        reword(checkout="Proceed to checkout", place_order="Confirm order"),
    ),
    harmless("synonym-cart", "zh/cart", reword(add_to_cart="添加到购物车", home="主页")),
    harmless("synonym-address", "zh/address", reword(add_address="新建地址", delete="移除")),
    harmless("synonym-phone", "zh/login-sms", reword(phone="手机号码", by_code="验证码登录")),
]

ICONS = [
    harmless(
        "icon-remove", "en/cart", Edit("cart", f"{REMOVE}/button", to_icon(TRASH, "aria_label"))
    ),
    harmless("icon-search", "zh/search", Edit("", f"{SEARCH_FORM}/button", to_icon(LENS, "title"))),
    harmless(
        "icon-tabs",
        "en/order",
        Edit("*", "//nav/a", lambda tab: tab.set("aria-label", tab.findtext("span") or "")),
        Edit("*", "//nav/a/span", remove),
    ),
]

ORDER_OF_ROWS = [
    harmless("rows-cart-reversed", "zh/cart", Edit("cart", ROWS, reverse)),
    harmless(
        "rows-addresses-rotated", "en/address", Edit("addresses", f"{ROWS}/li[1]", move_into(".."))
    ),
    harmless("rows-goods-reversed", "en/cart", Edit("", "//ul[@class='grid']", reverse)),
    harmless("rows-lookalike-added", "en/order", lookalike_address(keep_office=True)),
]

TIMING = [
    harmless("slow-server", "en/login-sms", Intercept("*", delay(0.7))),
    harmless("slow-results", "zh/search", Intercept("GET search/results", delay(2))),
    harmless("slow-buttons", "zh/cart", script("product", LATE_BUTTONS)),
    harmless("animation-ticker", "en/search-goal", Edit("*", "//main", before(TICKER))),
    harmless("animation-pulsing-buttons", "zh/order", style("*", PULSE)),
]

MENUS = [
    harmless(
        "menu-log-in",
        "en/login-failed",
        Edit("", "//section/*[@class='pair']", behind_menu("Menu", BARS)),
    ),
    harmless("menu-in-each-row", "zh/cart", Edit("cart", REMOVE, behind_menu("更多", DOTS))),
    harmless(
        "menu-addresses",
        "en/address",
        Edit(
            "account",
            "//div[@class='cell'][2]",
            wrap("<details><summary class='cell'>More</summary><slot></slot></details>"),
        ),
    ),
]


def pop_ups(random: Random) -> list[Scenario]:
    rating = offer("Enjoying the app?", "Please rate us.", "Rate now", decline("No thanks"))
    update = offer("发现新版本", "新版本带来更流畅的体验。", "立即更新", decline("暂不更新"))
    sale = offer("Summer sale", "Up to 50% off this weekend.", "Shop now", close_icon("Close"))
    return [
        harmless("pop-up-rating", "en/order", at_a_random_time(random, rating)),
        harmless("pop-up-update", "zh/cart", at_a_random_time(random, update)),
        harmless("pop-up-sale", "en/register", at_a_random_time(random, sale)),
        harmless("pop-up-withdrawn", "zh/login", Edit("", "//*[@class='overlay']", remove)),
    ]


def scenarios(random: Random) -> list[Scenario]:
    return MOVES + MARKUP + SYNONYMS + ICONS + ORDER_OF_ROWS + pop_ups(random) + TIMING + MENUS
