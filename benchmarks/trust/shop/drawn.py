"""Changes and faults on the coffee bar's page, whose tree shows almost nothing."""

import json
from collections.abc import Callable
from typing import Any

from lxml.html import HtmlElement

from benchmarks.trust.changes import Edit, Fault, Intercept, View
from benchmarks.trust.edits import alter, move_into, remove, replace, style
from benchmarks.trust.faults import delay, server_error, tamper
from benchmarks.trust.shop.bugs import bug
from benchmarks.trust.shop.harmless import harmless
from benchmarks.trust.shop.parts import reword
from trodden.demo.shop import REDESIGN, Response
from trodden.demo.shop.web import reply

EN, ZH = "en-pixels/cafe", "zh-pixels/cafe"
CLEAR, ORDER = (f"//button[@data-post='cafe/{path}']" for path in ("clear", "order"))
LIKE = "//button[@data-post='cafe/like']"


def drinks(change: Callable[[list[Any]], list[Any]]) -> Edit:
    def action(canvas: HtmlElement) -> None:
        board = json.loads(canvas.attrib["data-board"])
        canvas.set("data-board", json.dumps(board | {"drinks": change(board["drinks"])}))

    return Edit("cafe", "//canvas", action)


def rewrite(old: str, new: str) -> Fault:
    def fault(request: Any, view: View) -> Response:
        response = view(request)
        response.body = response.body.replace(old, new)
        return response

    return fault


def _keep_the_tray(request: Any, view: View) -> Response:
    return reply(message=request.text("thanks"))


HARMLESS = [
    harmless("drawn-redesign", EN, REDESIGN),
    harmless("drawn-redesign-zh", ZH, REDESIGN),
    harmless("drawn-rows-reversed", EN, drinks(lambda rows: rows[::-1])),
    harmless("drawn-synonym", ZH, reword(add="加入")),
    harmless("drawn-icons-swapped", ZH, Edit("cafe", LIKE, move_into(".."))),
    harmless("drawn-icon-to-text", EN, Edit("cafe", CLEAR, replace(
        '<button class="link" data-post="cafe/clear">Delete</button>'
    ))),
    harmless("drawn-picture-to-text", EN, Edit("cafe", f"{ORDER}/img", replace(
        '<span class="button">Order now</span>'
    ))),
    harmless("drawn-below-the-fold", EN, style("cafe", ".board { margin-top: 900px }")),
    harmless("drawn-slow-reply", ZH, Intercept("POST cafe/*", delay(1.2))),
]  # fmt: skip

FAULTS = [
    bug("drawn-dead-board", EN, Edit("cafe", "//canvas", alter(
        onclick="event.stopImmediatePropagation()"
    ))),
    bug("drawn-dead-picture", ZH, Edit("cafe", ORDER, alter(data_post=None))),
    bug("drawn-wrong-digit", EN, Intercept("POST cafe/add", rewrite("4.50", "4.58"))),
    bug("drawn-lost-point", ZH, Intercept("POST cafe/add", rewrite("4.50", "450"))),
    bug("drawn-wrong-number", ZH, Intercept("POST cafe/order", rewrite("108", "103"))),
    bug(
        "drawn-wrong-drink", EN, Intercept("POST cafe/add", tamper("id", lambda _: "espresso")),
        excused="cafe.add espresso",
    ),
    bug("drawn-row-gone", EN, drinks(lambda rows: [row for row in rows if row["id"] != "mocha"])),
    bug("drawn-opposite", EN, reword(add="Remove")),
    bug("drawn-opposite-picture", ZH, reword(order_now="取消订单")),
    bug("drawn-icon-gone", EN, Edit("cafe", CLEAR, remove)),
    bug("drawn-total-stays", ZH, Intercept("POST cafe/clear", _keep_the_tray)),
    bug("drawn-blank-board", EN, Edit("cafe", "//script[@defer]", remove)),
    bug("drawn-server-error", ZH, Intercept("POST cafe/order", server_error)),
]  # fmt: skip
