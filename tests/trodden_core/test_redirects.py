"""A request that ends on a log-in page has not done its work."""

import pytest

from trodden_core.beside.http import fetch
from trodden_core.beside.replies import outcome, succeeded
from trodden_core.v1.beside_pb2 import HttpRequest, Reply

PAGES = {
    "/login": Reply(status=200, text="<form><input name=p TYPE='password'></form>"),
    "/notes/7": Reply(status=200, text="<h1>Passwords</h1>"),
    "/private": Reply(status=302, headers=[{"name": "location", "value": "/login"}]),
    "/notes": Reply(status=303, headers=[{"name": "location", "value": "/notes/7"}]),
}


@pytest.mark.parametrize(
    ("path", "done"), [("/private", False), ("/notes", True), ("/login", True)]
)
async def test_only_a_redirect_to_a_password_field_fails(path, done):
    async def send(request):
        return Reply.FromString(PAGES[request.url.removeprefix(site)].SerializeToString())

    site = "http://127.0.0.1:1"
    reply = await fetch(HttpRequest(method="POST", url=site + path), 5, send, lambda url: "")
    assert (succeeded(reply), "log-in page" in outcome(reply)) == (done, not done)
