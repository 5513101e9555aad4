"""Ten faults in the demo shop. None hides another, so one shop can have them all."""

from dataclasses import dataclass

from benchmarks.trust.changes import Change, Edit, Intercept
from benchmarks.trust.edits import alter, empty
from benchmarks.trust.faults import server_error
from benchmarks.trust.shop.bugs import DEAD, INCREASE
from trodden.demo.shop import Response

_APOLOGY = "<html><title>Sorry</title><body><h1>Oops, something went wrong</h1></body></html>"
_EDIT_LINK = "//a[starts-with(@href, 'addresses/edit?')]"


@dataclass(frozen=True)
class Seeded:
    name: str
    page: str
    """The end of the address at which it shows."""
    change: Change


FAULTS = [
    Seeded("the sign-up page is empty", "register", Edit("register", "//body", empty)),
    Seeded("search results fail with 500", "search", Intercept("GET search/results", server_error)),
    Seeded("the code log-in is a 500 page", "login/sms", Intercept("GET login/sms", server_error)),
    Seeded(
        "the heart icon does nothing",
        "product",
        Edit("product", "//button[@data-action='favourite']", DEAD),
    ),
    Seeded(
        "showing the password throws",
        "login",
        Edit("login", "//*[@data-action='reveal']", alter(data_action=None, onclick="peek()")),
    ),
    Seeded(
        "the orders never finish loading",
        "orders",
        Edit("orders", "//*[@data-load]", alter(data_load=None)),
    ),
    Seeded("the cart's plus does nothing", "cart", Edit("cart", INCREASE, DEAD)),
    Seeded(
        "editing an address leads nowhere",
        "addresses/change",
        Edit("addresses", _EDIT_LINK, alter(href="addresses/change")),
    ),
    Seeded(
        "the checkout apologises with 200",
        "checkout",
        Intercept(
            "GET checkout",
            lambda request, view: Response(_APOLOGY) if request.session.user else view(request),
        ),
    ),
    Seeded(
        "saving a valid address fails with 500",
        "addresses/edit",
        Intercept(
            "POST addresses/edit",
            lambda request, view: (
                view(request)
                if not all(map(request.field, ("label", "phone", "city", "street")))
                else server_error(request, view)
            ),
        ),
    ),
]
