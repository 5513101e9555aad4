"""Registering, logging in and logging out."""

import re
from http import HTTPStatus

from trodden.demo.shop.state import SMS_CODE, Account
from trodden.demo.shop.web import Handler, Request, Response, page, redirect, reply

PAGES_TO_RESUME = ("checkout", "orders", "addresses")


def members_only(view: Handler) -> Handler:
    def guarded(request: Request) -> Response:
        if request.session.user:
            return view(request)
        return redirect(request, f"login?next={request.path}")

    return guarded


def register(request: Request) -> Response:
    username, email, password = map(request.field, ("username", "email", "password"))
    checks = (
        ("username", "bad_username", re.fullmatch(r"[\w.]{3,30}", username)),
        ("username", "taken_username", username not in request.session.accounts),
        ("email", "bad_email", re.fullmatch(r"[^@\s]+@[^@\s.]+(\.[^@\s.]+)+", email)),
        ("password", "short_password", len(password) >= 8),
        ("confirm_password", "different_passwords", request.field("confirm_password") == password),
        ("terms", "no_terms", request.field("terms")),
    )
    if errors := {name: message for name, message, holds in checks if not holds}:
        return page("register", errors=errors)
    request.session.accounts[username] = Account(username, password, email)
    request.session.user = username
    request.session.record("account.register", username)
    return redirect(request, "", "registered")


def log_in_with_password(request: Request) -> Response:
    account = request.session.accounts.get(request.field("username"))
    if account and account.password == request.field("password"):
        return _admit(request, account)
    request.session.record("login.refused", request.field("username"))
    return page("login", problem="wrong_password")


def send_code(request: Request) -> Response:
    phone = request.field("phone")
    if not re.fullmatch(r"\d{11}", phone):
        return Response(request.text("bad_phone"), HTTPStatus.BAD_REQUEST)
    request.session.code_sent_to = phone
    request.session.record("code.send", phone)
    return reply(toast=request.text("code_sent"))


def log_in_with_code(request: Request) -> Response:
    session, phone = request.session, request.field("phone")
    if phone == session.code_sent_to and request.field("code") == SMS_CODE:
        for account in session.accounts.values():
            if account.phone == phone:
                session.code_sent_to = None
                return _admit(request, account)
    session.record("login.refused", phone)
    return page("login_sms", problem="wrong_code")


def log_out(request: Request) -> Response:
    request.session.record("logout", request.session.user or "")
    request.session.user = None
    return redirect(request, "", "logged_out")


def _admit(request: Request, account: Account) -> Response:
    request.session.user = account.username
    request.session.record("login", account.username)
    wanted = request.field("next")
    return redirect(request, wanted if wanted in PAGES_TO_RESUME else "", "logged_in")
