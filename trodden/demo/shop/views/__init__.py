"""The shop's pages and actions, by method and path."""

from trodden.demo.shop.views import accounts, addresses, browsing, cafe, orders
from trodden.demo.shop.views.accounts import members_only
from trodden.demo.shop.web import Handler, page

ROUTES: dict[tuple[str, str], Handler] = {
    ("GET", ""): browsing.home,
    ("POST", "coupon"): browsing.claim_coupon,
    ("GET", "search"): lambda _: page("search"),
    ("GET", "search/results"): browsing.results,
    ("GET", "product"): browsing.product,
    ("POST", "favourite"): browsing.toggle_favourite,
    ("GET", "register"): lambda _: page("register"),
    ("POST", "register"): accounts.register,
    ("GET", "login"): lambda _: page("login"),
    ("POST", "login"): accounts.log_in_with_password,
    ("GET", "login/sms"): lambda _: page("login_sms"),
    ("POST", "login/sms"): accounts.log_in_with_code,
    ("POST", "login/code"): accounts.send_code,
    ("POST", "logout"): members_only(accounts.log_out),
    ("GET", "account"): lambda _: page("account"),
    ("GET", "cart"): lambda _: page("cart"),
    ("POST", "cart/add"): orders.add_to_cart,
    ("POST", "cart/buy"): orders.buy_now,
    ("POST", "cart/quantity"): orders.set_quantity,
    ("POST", "cart/remove"): orders.remove_from_cart,
    ("GET", "checkout"): members_only(orders.checkout),
    ("POST", "checkout"): members_only(orders.place_order),
    ("GET", "orders"): members_only(lambda _: page("orders")),
    ("GET", "orders/list"): members_only(orders.history_rows),
    ("GET", "orders/placed"): members_only(orders.placed),
    ("POST", "orders/cancel"): members_only(orders.cancel),
    ("GET", "cafe"): cafe.counter,
    ("POST", "cafe/add"): cafe.add,
    ("POST", "cafe/clear"): cafe.clear,
    ("POST", "cafe/like"): cafe.like,
    ("POST", "cafe/order"): cafe.order,
    ("GET", "addresses"): members_only(lambda _: page("addresses")),
    ("GET", "addresses/edit"): members_only(addresses.form),
    ("POST", "addresses/edit"): members_only(addresses.save),
    ("POST", "addresses/delete"): members_only(addresses.delete),
}
