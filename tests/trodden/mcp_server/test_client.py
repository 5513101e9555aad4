"""The official MCP client drives `trodden mcp` over stdio, as a coding agent does."""

import os
import re
import subprocess
import sys

import pytest
import yaml
from mcp import Client, StdioServerParameters

from trodden import Runner
from trodden.demo.shop import BUG, DEMO_ACCOUNT, REDESIGN, Shop


def number(reply, control):
    return int(re.search(rf"\[(\d+)\] {control}", reply)[1])


@pytest.mark.slow
async def test_an_agent_writes_a_case_that_replays_heals_and_catches_a_bug(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SHOP_PASSWORD", DEMO_ACCOUNT.password)
    with Shop() as shop:
        app = shop.url()
    port, replies = int(re.search(r":(\d+)", app)[1]), []
    account = {"username": DEMO_ACCOUNT.username, "password": "${secret:SHOP_PASSWORD}"}
    project = {"cases": ["cases"], "app": app, "timeout": 5, "data": {"account": account}}
    (tmp_path / "trodden.yaml").write_text(yaml.safe_dump(project))
    command = StdioServerParameters(
        command=sys.executable, args=["-m", "trodden", "mcp"], env=dict(os.environ)
    )
    async with Client(command) as client:

        async def call(tool, fails=False, **arguments):
            result = await client.call_tool(tool, arguments)
            replies.append(text := "".join(getattr(part, "text", "") for part in result.content))
            assert result.is_error == fails, text
            return text

        tools = (await client.list_tools()).tools
        assert len(tools) == 8
        assert sum(len(tool.model_dump_json(exclude_none=True)) for tool in tools) < 4000
        assert "call open" in await call("do", fails=True, steps=["Tap Save"])
        assert "steps" in await call("do", fails=True, steps=7)

        with Shop(port=port):
            await call(
                "open", steps=["Open the account page", {"intent": "Log in", "data": "${account}"}]
            )
            screen = await call("do", steps=["Go to the home page", "Open Ceramic Mug"])
            assert "would pass with the feature broken" in await call("save", True, name="Mug")
            tap = {"tap": number(screen, 'button\\S* "Add to cart"')}
            changes = await call("do", steps=[{"intent": "Take one mug", "actions": [tap]}])
            assert "as before" in changes and len(changes) < len(screen)
            wrong = {"intent": "Open the cart", "assert": 'page contains "Total: $15.00"'}
            assert "$14.00" in await call("do", True, steps=[wrong, "Tap Checkout"])
            await call("check", assertions=['page contains "Total: $14.00"'])
            picture = await client.call_tool("look", {"screenshot": True})
            assert picture.content[0].mime_type.startswith("image/")
            assert "replayed from a clean start" in await call("save", name="Buy a mug")
        case, script = tmp_path / "cases/buy-a-mug.yaml", tmp_path / "cases/buy-a-mug.script.yaml"
        assert sorted(case.parent.iterdir()) == [script, case]
        assert yaml.safe_load(case.read_text())["steps"][-2:] == [
            {"intent": "Take one mug"},
            {"intent": "Open the cart", "assert": 'page contains "Total: $14.00"'},
        ]
        saved = script.read_text()

        with Shop(BUG, port):
            assert (await call("run")).startswith("failed cases/buy-a-mug.yaml:")
            assert 'expected that the page contains "Total: $14.00"' in await call("explain")
        with Shop(REDESIGN, port):
            assert (await call("run", cases=["cases/buy-a-mug.yaml"])).startswith("healed")
            assert "Only a person accepts" in await call("explain")
            assert "healed" in await call("open", case="cases/buy-a-mug.yaml")
            assert "only a person" in await call("save", True, name="Buy a mug", overwrite=True)
        assert script.read_text() == saved
    with Shop(port=port):
        assert Runner(case, mode="replay").run().status == "passed"
    assert DEMO_ACCOUNT.password not in "".join([*replies, saved, case.read_text()])


def test_the_help_does_not_load_the_sdk():
    code = "from trodden.cli import application; application(); import sys; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    assert "trodden.cli.mcp" in loaded.stdout.split() and "mcp" not in loaded.stdout.split()
