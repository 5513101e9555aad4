"""The address book."""

from dataclasses import asdict, fields

from trodden.demo.shop.state import Address
from trodden.demo.shop.web import Request, Response, not_found, page, redirect

FEWEST_PHONE_DIGITS = 7


def chosen_address(request: Request) -> int | None:
    return next((key for key in request.session.addresses if str(key) == request.field("id")), None)


def form(request: Request) -> Response:
    key = chosen_address(request)
    if key is None:
        return not_found() if request.field("id") else page("address_form")
    return page("address_form", form={"id": key, **asdict(request.session.addresses[key])})


def save(request: Request) -> Response:
    session, key = request.session, chosen_address(request)
    if key is None and request.field("id"):
        return not_found()
    values = {field.name: request.field(field.name).strip() for field in fields(Address)}
    errors = {name: "required" for name, value in values.items() if not value}
    if sum(map(str.isdigit, values["phone"])) < FEWEST_PHONE_DIGITS:
        errors["phone"] = "bad_phone"
    if errors:
        return page("address_form", errors=errors)
    session.addresses[key or max(session.addresses, default=0) + 1] = Address(**values)
    session.record("address.edit" if key else "address.add", values["label"])
    return redirect(request, "addresses", "address_saved")


def delete(request: Request) -> Response:
    key = chosen_address(request)
    if key is None:
        return not_found()
    request.session.record("address.delete", request.session.addresses.pop(key).label)
    return redirect(request, "addresses", "address_deleted")
