"""Home, search and product pages."""

import time

from trodden.demo.shop.catalog import PRODUCTS
from trodden.demo.shop.web import Request, Response, not_found, page, redirect, reply

SLOW_PAGE_SECONDS = 0.3


def home(request: Request) -> Response:
    first_visit = not request.session.promotion_seen
    request.session.promotion_seen = True
    return page("home", products=list(PRODUCTS.values()), promotion=first_visit)


def claim_coupon(request: Request) -> Response:
    request.session.record("coupon.claim", "10%")
    return redirect(request, "", "claimed")


def results(request: Request) -> Response:
    time.sleep(SLOW_PAGE_SECONDS)
    words = request.field("q").casefold().split()
    found = [
        product
        for product in PRODUCTS.values()
        if all(word in request.text(product.id).casefold() for word in words)
    ]
    return page("search_results", products=found)


def product(request: Request) -> Response:
    found = PRODUCTS.get(request.field("id"))
    return page("product", product=found) if found else not_found()


def toggle_favourite(request: Request) -> Response:
    session, product = request.session, request.field("id")
    if product not in PRODUCTS:
        return not_found()
    session.favourites ^= {product}
    pressed = product in session.favourites
    session.record("favourite.add" if pressed else "favourite.remove", product)
    return reply(pressed=pressed)
