"""Ten faults between the browser and Django admin."""

from http import HTTPStatus

from benchmarks.trust.admin.proxy import Request
from benchmarks.trust.admin.site import PLANTS
from benchmarks.trust.changes import Change, Edit, Intercept, View
from benchmarks.trust.edits import alter, empty, remove
from benchmarks.trust.faults import gateway_timeout, server_error, tamper
from benchmarks.trust.scenario import APP, APP_OR_ENVIRONMENT, Scenario
from trodden.demo.shop import Response

ADD = f"POST {PLANTS}add/"


def bug(
    name: str, case: str, change: Change, blame: tuple[str, ...] = APP, excused: str = ""
) -> Scenario:
    return Scenario(f"django/{name}", case, [change], blame, (excused,) if excused else ())


def _pretend(request: Request, view: View) -> Response:
    return Response(status=HTTPStatus.FOUND, headers={"Location": PLANTS})


SCENARIOS = [
    bug("error-on-save", "add-plant", Intercept(ADD, server_error)),
    bug("lost-reply", "add-plant", Intercept(ADD, gateway_timeout), APP_OR_ENVIRONMENT),
    bug(
        "truncated-name",
        "add-plant",
        Intercept(ADD, tamper("name", lambda name: name[:12])),
        excused="add Creeping ros",
    ),
    bug(
        "hidden-success",
        "add-plant",
        Edit(PLANTS, "//ul[@class='messagelist']", alter(style="display: none")),
    ),
    bug(
        "dead-save",
        "restock-plant",
        Edit("*/change/", "//form[@id='plant_form']", alter(onsubmit="return false")),
    ),
    bug(
        "save-gone-delete-remains",
        "restock-plant",
        Edit("*/change/", "//*[@class='submit-row']/input", remove),
    ),
    bug(
        "old-value-kept",
        "restock-plant",
        Intercept("POST */change/", tamper("stock", lambda _: "18")),
    ),
    bug("row-gone-twin-remains", "delete-plant", Edit(PLANTS, "//tr[th/a='Fern']", remove)),
    bug("delete-dropped", "delete-plant", Intercept("POST */delete/", _pretend)),
    bug("blank-confirmation", "delete-plant", Edit("*/delete/", "//body", empty)),
]
