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
    kind: str
    depth: int
    """The fewest steps that reach it from the home page. Filling a form is a step."""
    change: Change


FAULTS = [
    Seeded("the sign-up page is empty", "blank", 1, Edit("register", "//body", empty)),
    Seeded(
        "search results fail with 500", "error", 2, Intercept("GET search/results", server_error)
    ),
    Seeded("the code log-in is a 500 page", "error", 2, Intercept("GET login/sms", server_error)),
    Seeded(
        "the heart icon does nothing",
        "dead",
        2,
        Edit("product", "//button[@data-action='favourite']", DEAD),
    ),
    Seeded(
        "showing the password throws",
        "crash",
        2,
        Edit("login", "//*[@data-action='reveal']", alter(data_action=None, onclick="peek()")),
    ),
    Seeded(
        "the orders never finish loading",
        "blank",
        3,
        Edit("orders", "//*[@data-load]", alter(data_load=None)),
    ),
    Seeded("the cart's plus does nothing", "dead", 4, Edit("cart", INCREASE, DEAD)),
    Seeded(
        "editing an address leads nowhere",
        "error",
        5,
        Edit("addresses", _EDIT_LINK, alter(href="addresses/change")),
    ),
    Seeded(
        "the checkout apologises with 200",
        "error",
        6,
        Intercept(
            "GET checkout",
            lambda request, view: Response(_APOLOGY) if request.session.user else view(request),
        ),
    ),
    Seeded(
        "saving a valid address fails with 500",
        "error",
        7,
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
