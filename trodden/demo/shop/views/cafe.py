"""The coffee bar, whose page shows nearly nothing to a tree: a canvas, a picture and bare icons."""

from trodden.demo.shop.web import Request, Response, not_found, page, reply

DRINKS = {"espresso": 250, "latte": 400, "mocha": 450, "green_tea": 300}
"""Prices in cents."""
FIRST_NUMBER = 108


def counter(request: Request) -> Response:
    drinks = [
        {"id": drink, "name": request.text(drink), "price": _money(request, cents)}
        for drink, cents in DRINKS.items()
    ]
    return page("cafe", board={"drinks": drinks, "add": request.text("add"), **_status(request)})


def add(request: Request) -> Response:
    drink = request.field("id")
    if drink not in DRINKS:
        return not_found()
    request.session.tray.append(drink)
    request.session.record("cafe.add", drink)
    return reply(message=request.text("drink_added", name=request.text(drink)), **_status(request))


def clear(request: Request) -> Response:
    request.session.record("cafe.clear", ",".join(request.session.tray))
    request.session.tray.clear()
    return reply(**_status(request))


def like(request: Request) -> Response:
    request.session.record("cafe.like", "")
    return reply(message=request.text("thanks"), **_status(request))


def order(request: Request) -> Response:
    session = request.session
    if not session.tray:
        return reply(message=request.text("tray_empty"), **_status(request))
    session.record("cafe.order", ",".join(session.tray))
    session.tray.clear()
    session.tickets += 1
    return reply(status=request.text("ticket", number=FIRST_NUMBER + session.tickets - 1))


def _status(request: Request) -> dict[str, str]:
    if not request.session.tray:
        return {"status": request.text("tray_empty")}
    cents = sum(DRINKS[drink] for drink in request.session.tray)
    return {"status": request.text("total", amount=_money(request, cents))}


def _money(request: Request, cents: int) -> str:
    return f"{request.text('currency')}{cents / 100:.2f}"
