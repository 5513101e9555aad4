import os
import subprocess
import sys

import pytest

import trodden
from tests.support.endpoint import NOTHING, Endpoint, Raw, pick
from tests.support.policy import allowed
from tests.support.sketches import button, screen
from trodden_core.v1.action_pb2 import Action


@pytest.fixture
def endpoint():
    endpoint = Endpoint()
    yield endpoint
    endpoint.close()


def saved(folder, *labels):
    nodes = "".join(
        f'<node class="android.widget.Button" text="{label}" clickable="true" enabled="true"'
        f' bounds="[0,{200 * row}][900,{200 * row + 150}]"/>'
        for row, label in enumerate(labels, 2)
    )
    frame = f'<node class="android.widget.FrameLayout" bounds="[0,0][1080,2400]">{nodes}</node>'
    (folder / "dump.xml").write_text(f"<hierarchy>{frame}</hierarchy>")
    return trodden.read_screen(folder / "dump.xml")


def test_locate_asks_the_model_only_what_the_rules_cannot_tell(tmp_path, endpoint):
    shown = saved(tmp_path, "Tides", "Moorings")
    endpoint.script(pick("Tides"), NOTHING, Raw(400))

    assert trodden.locate(shown, "tap Moorings", model=endpoint.url).label == "Moorings"
    assert trodden.locate(shown, "see when the water is high", model=endpoint.url).label == "Tides"
    assert trodden.locate(shown, "hoist the flag", model=endpoint.url) is None
    with pytest.raises(trodden.ModelUnavailable, match="HTTP 400"):
        trodden.locate(shown, "hoist the flag", model=endpoint.url)


def test_relocate_asks_the_model_for_a_renamed_control(tmp_path, endpoint):
    old = saved(tmp_path, "Tides", "Moorings")
    new = saved(tmp_path, "Fuel", "Weather", "Crew", "Water levels")
    endpoint.script(pick("Water levels"))

    assert trodden.relocate(old.elements[0], old, new) is None
    assert trodden.relocate(old.elements[0], old, new, model=endpoint.url).label == "Water levels"


@pytest.mark.parametrize(
    ("action", "label"),
    [("tap", "Erase logbook"), ("tap", "Save all"), ("tap", "Publish"), ("open_link", "Save")],
)
def test_the_policy_refuses_what_a_model_was_not_asked_for(action, label):
    proposed = Action(**{action: {"url": "/wipe"} if action == "open_link" else {}})

    assert allowed("save the route", screen(button(label)), proposed, judged=True) == []


def test_serve_model_becomes_vllm_on_loopback(tmp_path):
    (tmp_path / "vllm").write_text('#!/bin/sh\necho "$VLLM_API_KEY" "$@"\n')
    (tmp_path / "vllm").chmod(0o755)
    settings = {"TRODDEN_MODEL_API_KEY": "k1", "TRODDEN_VLLM_ARGS": "--dtype half"}

    said = subprocess.check_output(
        [sys.executable, "-m", "trodden", "serve", "model"],
        env={**os.environ, **settings, "PATH": str(tmp_path)},
        text=True,
    )

    assert said.startswith("k1 serve Qwen/Qwen3-4B-Instruct-2507 --host 127.0.0.1 --port 8000")
    assert said.endswith("--dtype half\n")


@pytest.mark.parametrize(("new", "heals"), [("Anchor", True), ("Anchor chain", False)])
def test_a_menus_entry_may_lose_a_word_for_its_kind_of_page(tmp_path, endpoint, new, heals):
    old = saved(tmp_path, "Anchor settings" if heals else "Anchor", "Mast", "Keel", "Hull")
    endpoint.script(pick(new))

    found = trodden.relocate(
        old.elements[0], old, saved(tmp_path, new, "Mast", "Keel", "Hull"), endpoint.url
    )

    assert bool(found) == heals
