"""The cart, the checkout and past orders."""

import time

from trodden.demo.shop.catalog import PRODUCTS
from trodden.demo.shop.state import Order
from trodden.demo.shop.views.addresses import chosen_address
from trodden.demo.shop.views.browsing import SLOW_PAGE_SECONDS
from trodden.demo.shop.web import Request, Response, not_found, page, redirect, reply

FIRST_ORDER_NUMBER = 1001
QUANTITIES = {str(quantity): quantity for quantity in range(1, 100)}


def add_to_cart(request: Request) -> Response:
    session, product = request.session, request.field("id")
    if product not in PRODUCTS:
        return not_found()
    session.cart[product] = session.cart.get(product, 0) + 1
    session.record("cart.add", product)
    return reply(toast=request.text("added"), count=sum(session.cart.values()))


def buy_now(request: Request) -> Response:
    session, product = request.session, request.field("id")
    if product not in PRODUCTS:
        return not_found()
    session.cart.setdefault(product, 1)
    session.record("cart.buy", product)
    return redirect(request, "checkout")


def set_quantity(request: Request) -> Response:
    session, product = request.session, request.field("id")
    quantity = QUANTITIES.get(request.field("quantity"))
    if quantity and product in session.cart:
        session.cart[product] = quantity
        session.record("cart.quantity", f"{product}={quantity}")
    return redirect(request, "cart")


def remove_from_cart(request: Request) -> Response:
    session, product = request.session, request.field("id")
    if session.cart.pop(product, None) is None:
        return redirect(request, "cart")
    session.record("cart.remove", product)
    return redirect(request, "cart", "removed")


def checkout(request: Request) -> Response:
    return page("checkout") if request.session.cart else redirect(request, "cart")


def place_order(request: Request) -> Response:
    session, key = request.session, chosen_address(request)
    if not session.cart:
        return redirect(request, "cart")
    if key is None:
        return page("checkout", problem="no_address")
    order = Order(FIRST_ORDER_NUMBER + len(session.orders), session.cart, session.addresses[key])
    session.orders.append(order)
    session.cart = {}
    session.record("order.place", order.address.label)
    return redirect(request, "orders/placed")


def placed(request: Request) -> Response:
    orders = request.session.orders
    return page("order_placed", order=orders[-1]) if orders else redirect(request, "orders")


def history_rows(request: Request) -> Response:
    time.sleep(SLOW_PAGE_SECONDS)
    return page("order_rows")


def cancel(request: Request) -> Response:
    for order in request.session.orders:
        if str(order.number) == request.field("number") and not order.cancelled:
            order.cancelled = True
            request.session.record("order.cancel", str(order.number))
    return redirect(request, "orders")
