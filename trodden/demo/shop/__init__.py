"""A small phone shop in English and Chinese, to try Trodden on and to measure it against."""

from trodden.demo.shop.server import Shop
from trodden.demo.shop.state import DEMO_ACCOUNT, SMS_CODE, Mutation, Session, State
from trodden.demo.shop.variants import BUG, REDESIGN, Variant
from trodden.demo.shop.web import Handler, Request, Response

__all__ = [
    "BUG",
    "DEMO_ACCOUNT",
    "REDESIGN",
    "SMS_CODE",
    "Handler",
    "Mutation",
    "Request",
    "Response",
    "Session",
    "Shop",
    "State",
    "Variant",
]
