"""Other releases of the same shop: a redesign to heal and a bug to catch."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from trodden.demo.shop.web import Handler, Request, Response, reply
from trodden.demo.shop.wording import Wording


@dataclass(frozen=True)
class Variant:
    """How a release differs from the plain shop.

    ``wording`` replaces texts by key, each as (English, Chinese). ``templates`` is a folder whose
    files replace those of the same name. ``around`` wraps every view, and may change its request
    or its response before that is rendered. ``html`` rewrites every rendered page and fragment.
    """

    wording: Wording = field(default_factory=dict)
    templates: Path | None = None
    around: Callable[[Request, Handler], Response] = lambda request, view: view(request)
    html: Callable[[Request, str], str] = lambda request, html: html


REDESIGN = Variant(
    wording={
        "log_in": ("Sign in", "登入"),
        "register": ("Sign up", "立即注册"),
        "username": ("User name", "账号"),
        "email": ("Email address", "电子邮箱"),
        "get_code": ("Send code", "发送验证码"),
        "remove": ("Delete", "删除"),
        "add_address": ("New address", "添加地址"),
        "checkout": ("Check out", "结算"),
        "place_order": ("Submit order", "确认下单"),
    },
    templates=Path(__file__).with_name("redesign"),
)


def _forget_additions(request: Request, view: Handler) -> Response:
    if request.path == "cart/add":
        return reply(toast=request.text("added"), count=0)
    return view(request)


BUG = Variant(around=_forget_additions)
