import shutil
from http.cookiejar import CookieJar
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import pytest
from playwright.sync_api import expect, sync_playwright

from trodden.demo.shop import BUG, DEMO_ACCOUNT, REDESIGN, SMS_CODE, Mutation, Shop, Variant

NEW_USER = {
    "username": "new_user",
    "email": "new@example.com",
    "password": "long-enough",
    "confirm_password": "long-enough",
    "terms": "on",
}


class Visitor:
    def __init__(self, shop, language="en"):
        self.base = shop.url(language)
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))

    def get(self, path="", data=None):
        with self.opener.open(self.base + path, data) as response:
            return response.read().decode()

    def post(self, path, **form):
        return self.get(path, urlencode(form).encode())

    def log_in(self):
        return self.post("login", username="demo", password=DEMO_ACCOUNT.password)


@pytest.fixture(scope="module")
def shop():
    with Shop() as shop:
        yield shop


@pytest.fixture
def visitor(shop):
    shop.state.log.clear()
    return Visitor(shop)


def test_registering_logs_in_and_shows_its_toast_once(shop, visitor):
    home = visitor.post("register", **NEW_USER)
    assert "Welcome, new_user" in home
    assert "Registration successful" in home
    assert "Registration successful" not in visitor.get()
    assert shop.state.log == [Mutation("account.register", "new_user")]


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        ({"username": "a b"}, "Use 3 to 30 letters"),
        ({"username": "demo"}, "already taken"),
        ({"email": "new@example"}, "valid email"),
        ({"password": "short"}, "at least 8"),
        ({"confirm_password": "another-one"}, "do not match"),
        ({"terms": ""}, "accept the terms"),
    ],
)
def test_a_bad_registration_names_its_mistake(shop, visitor, mistake, message):
    assert message in visitor.post("register", **NEW_USER | mistake)
    assert shop.state.log == []


def test_a_wrong_password_is_refused_in_chinese_and_not_echoed(shop):
    page = Visitor(shop, "zh").post("login", username="demo", password="not-this-one")
    assert "用户名或密码错误" in page
    assert "not-this-one" not in page


def test_the_sms_code_works_only_once_it_was_sent(visitor):
    form = {"phone": DEMO_ACCOUNT.phone, "code": SMS_CODE}
    assert "Wrong phone number or code" in visitor.post("login/sms", **form)
    visitor.post("login/code", phone=DEMO_ACCOUNT.phone)
    assert "Welcome, demo" in visitor.post("login/sms", **form)


def test_each_browser_has_its_own_shop(shop, visitor):
    visitor.post("register", **NEW_USER)
    visitor.post("cart/add", id="mug")
    other = Visitor(shop)
    assert "Your cart is empty" in other.get("cart")
    assert "Welcome, new_user" in other.post("register", **NEW_USER)


def test_an_order_needs_a_login_and_empties_the_cart(shop, visitor):
    visitor.post("cart/add", id="mug")
    assert "Total: $42.00" in visitor.post("cart/quantity", id="mug", quantity=3)
    assert "<h1>Log in</h1>" in visitor.post("checkout", id=2)
    visitor.log_in()
    assert "on its way to Office" in visitor.post("checkout", id=2)
    assert "Your cart is empty" in visitor.get("cart")
    assert shop.state.log[-1] == Mutation("order.place", "Office")


def test_addresses_are_saved_as_text_and_deleted_by_row(shop, visitor):
    visitor.log_in()
    form = {"label": "<b>Cabin", "phone": "555-0100", "city": "Seattle"}
    assert "This field is required" in visitor.post("addresses/edit", **form)
    assert "&lt;b&gt;Cabin" in visitor.post("addresses/edit", street="1 Lake Road", **form)
    assert "Office" not in visitor.post("addresses/delete", id=2)
    assert shop.state.log[1:] == [
        Mutation("address.add", "<b>Cabin"),
        Mutation("address.delete", "Office"),
    ]


@pytest.mark.parametrize("path", ["nowhere", "product?id=none", "../static/../server.py"])
def test_an_unknown_page_is_not_found(visitor, path):
    with pytest.raises(HTTPError, match="404") as refusal:
        visitor.get(path)
    refusal.value.close()


def test_a_variant_can_rewrite_pages():
    with Shop(Variant(html=lambda request, html: f"{request.path}:{html}")) as shop:
        assert Visitor(shop).get("cart").startswith("cart:")


def test_the_redesign_rewords_controls_but_keeps_titles():
    with Shop(REDESIGN) as shop:
        page = Visitor(shop).get("login")
    assert 'value="Sign in"' in page
    assert "<h1>Log in</h1>" in page


def test_the_bug_confirms_an_addition_that_it_lost():
    with Shop(BUG) as shop:
        visitor = Visitor(shop)
        assert "Added to cart" in visitor.post("cart/add", id="mug")
        assert "Your cart is empty" in visitor.get("cart")


def test_a_shopper_logs_in_by_code_and_adds_to_the_cart(shop):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 390, "height": 844})
        page.goto(shop.url())
        page.get_by_role("button", name="Not now").click()
        page.get_by_role("link", name="Log in").click()
        page.get_by_role("tab", name="SMS code").click()
        expect(page.get_by_role("button", name="Get code")).to_be_disabled()
        page.get_by_label("Phone number").fill(DEMO_ACCOUNT.phone)
        page.get_by_role("button", name="Get code").click()
        expect(page.get_by_role("status")).to_have_text("Verification code sent")
        page.get_by_label("Verification code").fill(SMS_CODE)
        page.get_by_role("button", name="Log in").click()
        page.get_by_role("searchbox").fill("lite headphones")
        page.get_by_role("button", name="Search").click()
        expect(page.get_by_text("1 product found")).to_be_visible()
        page.get_by_role("link", name="Breeze").click()
        page.get_by_role("button", name="Add to cart").click()
        expect(page.get_by_role("link", name="Cart 1")).to_be_visible()
        browser.close()
    assert shop.state.log[-2:] == [Mutation("login", "demo"), Mutation("cart.add", "breeze")]
