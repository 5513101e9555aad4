import json
from http.client import HTTPConnection

import pytest


@pytest.fixture
def server(serve, dump, tmp_path):
    return serve(dump("Save"), case=tmp_path / "new.yaml")


def ask(server, path="/add", body='{"intent": "Tap Save"}', method="POST", **changed):
    host = f"127.0.0.1:{server.server_port}"
    own = {"Host": host, "Origin": f"http://{host}", "Authorization": f"Bearer {server.token}"}
    connection = HTTPConnection("127.0.0.1", server.server_port)
    try:
        headers = {name: value for name, value in (own | changed).items() if value}
        connection.request(method, path, body, headers)
        response = connection.getresponse()
        return response.status, response.read().decode(), response.headers
    finally:
        connection.close()


@pytest.mark.parametrize(
    "changed",
    [
        {"Authorization": None},
        {"Authorization": "Bearer guéss"},
        {"Origin": None},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Host": "rebound.example", "Origin": "http://rebound.example"},
    ],
)
def test_only_its_own_page_with_the_token_is_obeyed(server, tmp_path, changed):
    assert ask(server, **changed)[0] == 403
    assert not (tmp_path / "new.yaml").exists()
    assert ask(server)[0] == 200
    assert (tmp_path / "new.yaml").read_text() == "case: new\nsteps:\n  - intent: Tap Save\n"


def test_the_page_holds_neither_the_screen_nor_the_token(server):
    status, page, _ = ask(server, "/", None, "GET")
    assert (status, server.server_address[0]) == (200, "127.0.0.1")
    assert "Seed bank" not in page
    assert server.token not in page
    assert ask(server, "/", None, "GET", Host="rebound.example")[0] == 403


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("/add", "[" * 5000, "not JSON"),
        ("/add", '{"intent": 7}', 'no proper "intent"'),
        ("/add", "{}", "write an intent"),
        ("/add", '{"assertion": "it is lovely or not"}', "lovely"),
        ("/add", '{"assertion": "{type: txt}"}', 'did you mean "text"'),
        ("/add", '{"intent": "Tap \\ud800"}', "half of a character"),
        ("/perform", '{"intent": "Tap Save", "seen": 0}', "cannot be acted on"),
        ("/suggest", '{"index": 0, "seen": 5}', "look again"),
        ("/suggest", '{"index": 99, "seen": 0}', "no such element"),
    ],
)
def test_a_bad_request_is_answered_with_its_cause(server, tmp_path, path, body, cause):
    status, answer, _ = ask(server, path, body)
    assert status == 400
    assert cause in json.loads(answer)["error"]
    assert not (tmp_path / "new.yaml").exists()
