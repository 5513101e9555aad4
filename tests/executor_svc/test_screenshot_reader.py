import base64
import io

import pytest
from PIL import Image

import trodden
from perception_svc.pixels.model_screenshot import mark
from tests.support.endpoint import NOTHING, Endpoint, do, plan
from tests.support.lab import Lab
from trodden_core.v1.perception_pb2 import MarkRequest

BLOB = '<button style="width:60px;height:60px" onclick="did({0}); say({0} * 111)"></button>'
CASE = """
data: {pin: '${secret:PIN}'}
steps:
  - intent: sound the horn
    assert: page contains "222"
"""


@pytest.fixture(scope="module")
def seeing():
    endpoint = Endpoint()
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TRODDEN_VISION_MODEL", "eyes")
        with trodden.Stack(model_url=endpoint.url) as stack:
            patch.undo()
            yield endpoint, stack
    endpoint.close()


@pytest.fixture
def lab(tmp_path, seeing, monkeypatch):
    monkeypatch.setenv("PIN", "harbour-4471")
    lab = Lab(tmp_path, seeing[1])
    yield lab
    lab.close()


def picture_in(request):
    url = request["messages"][-1]["content"][0]["image_url"]["url"]
    return Image.open(io.BytesIO(base64.b64decode(url.partition(",")[2])))


def test_unnamed_controls_are_shown_numbered_and_secrets_covered(lab, seeing):
    endpoint, _ = seeing
    secret = '<p style="position:fixed;left:0;top:500px;margin:0;color:#0f0;font:bold 50px serif">'
    page = "".join(map(BLOB.format, (1, 2, 3))) + f"{secret}harbour-4471</p>"
    endpoint.script(plan(then="screenshot"), plan(do("tap", 2)))

    case = lab.run(page, CASE, timeout=3)

    assert (case["status"], lab.did) == ("passed", ["2"]), case["error"]
    step = lab.result.cases[0].result.steps[0]
    assert step.visual_summary == "as scripted"
    assert case["steps"][0]["actions"][0]["rung"] == "screenshot"
    assert [request["model"] for request in endpoint.requests] == ["listed", "eyes"]
    picture = picture_in(endpoint.requests[1])
    colours = [colour for _, colour in picture.getcolors(1 << 24)]
    assert any(red > 200 and green < 50 for red, green, _ in colours)
    assert not any(green > 200 and red < 100 for red, green, _ in colours)


@pytest.mark.parametrize(("colour", "size"), [("white", (461, 1024)), ("black", None)])
def test_a_picture_is_made_small_and_a_black_one_is_not_shown(colour, size):
    shot = io.BytesIO()
    Image.new("RGB", (1080, 2400), colour).save(shot, "PNG")

    marked = mark(MarkRequest(screen={"width": 1080, "height": 2400}, screenshot=shot.getvalue()))

    assert (Image.open(io.BytesIO(marked.picture)).size if marked.picture else None) == size
    assert ("black" in marked.problem) == (size is None)


def test_a_picture_is_sent_only_on_request(lab, seeing):
    endpoint, _ = seeing
    endpoint.script(NOTHING)

    case = lab.run("<h1>Deck</h1><a href=/x>Tides</a>", CASE, timeout=3)

    assert case["status"] == "failed"
    assert [request["model"] for request in endpoint.requests] == ["listed"]
