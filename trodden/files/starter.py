"""Writes what `trodden init` gives a project: settings, a first case, schemas, an agent's files."""

import json
from collections.abc import Sequence
from pathlib import Path

from trodden.errors import InputError, file_errors
from trodden.files.emit import entry_lines
from trodden.files.hosts import is_web_address
from trodden.files.project import NAMES, platform_of
from trodden.files.schemas import KINDS, schema_of
from trodden.files.text import write_atomically

_PROJECT = """\
# yaml-language-server: $schema=.trodden/project.schema.json
# Environment variables, such as TRODDEN_TIMEOUT, override this file, and flags override both.
version: 1
cases: [cases]
{app}
# web:// is a browser the size of a phone, and web://?size=1280x800&touch=0 a desktop's.
# devices: [web://, android://emulator-5554]
# timeout: 10        # seconds to wait for a page, target or assertion
# launch_wait: 30    # seconds that the app may take to start
# permissions: allow
# model_url: http://127.0.0.1:8001/v1

# data:              # for every case
#   password: ${{secret:TEST_PASSWORD}}

# environments:      # trodden run --env staging
#   staging:
#     app: https://staging.example.com/
"""
_CASE = """\
# yaml-language-server: $schema=../.trodden/case.schema.json
case: The app opens
priority: P0
tags: [smoke]
steps:
  - assert:
      - {type: reaction, value: no_error}
      - {type: text, value: '\\w', mode: regex}   # any text; put a word of your first screen here
  # - intent: Tap Log in
  #   assert: page title contains "Log in"
"""
_IGNORED = ("trodden-report/",)
_SERVER = {"command": "trodden", "args": ["mcp"]}
_SKILL = """\
---
name: trodden
description: Write, run and mend this project's UI tests. Use when asked to test a flow of the app.
---

Use the tools of the `trodden` MCP server, and do not write cases or scripts by hand.

1. `open` the app, `do` the steps in a tester's words, and `save`. Send many steps in one call.
2. Assert the outcome that the feature is for, so that the case fails when it is broken.
3. Let a case create the data that it changes, named with `${random_int}`.
4. Write a password as `${secret:NAME}`, or use the data in `trodden.yaml`.
5. After changing the app, `run` the cases, and `explain` any that fail or heal. Do not weaken an
   assertion to make it pass. Leave `trodden accept` to a person.

`guide` has the forms of steps, selectors and assertions.
"""
AGENTS = {
    "claude": (".mcp.json", "mcpServers", ".claude/skills"),
    "cursor": (".cursor/mcp.json", "mcpServers", ".cursor/skills"),
    "vscode": (".vscode/mcp.json", "servers", ".github/skills"),
}
"""Each coding agent's configuration file, the key of its servers, and its folder of skills."""


def start_project(
    folder: Path, app: str, device: str | None, agents: Sequence[str] = ()
) -> tuple[list[Path], list[Path]]:
    """The files that were written, and those that were there already. Schemas are renewed."""
    existing = next((folder / name for name in NAMES if (folder / name).exists()), None)
    files = {folder / ".trodden" / f"{k}.schema.json": schema_text(k) for k in KINDS}
    if existing is None:
        files[folder / NAMES[0]] = _project(app, device)
        if not any((folder / "cases").glob("*")):
            files[folder / "cases" / "opens.yaml"] = _CASE
    kept = [existing] if existing else []
    wanted = {folder / ".gitignore": _with_ignored(folder / ".gitignore")}
    for name in agents:
        configuration, key, skills = AGENTS[name]
        wanted[folder / configuration] = _with_the_server(folder / configuration, key)
        skill = folder / skills / "trodden" / "SKILL.md"
        wanted[skill] = None if skill.exists() else _SKILL
    kept += [path for path, text in wanted.items() if text is None]
    files |= {path: text for path, text in wanted.items() if text is not None}
    for path, text in files.items():
        with file_errors("cannot be written", path):
            write_atomically(path, text.encode(errors="surrogateescape"))
    return list(files), kept


def schema_text(kind: str) -> str:
    return json.dumps(schema_of(kind), indent=1) + "\n"


def _present_text(path: Path) -> str:
    """Written back, it gives the same bytes."""
    with file_errors("cannot be read", path):
        return path.read_bytes().decode(errors="surrogateescape") if path.exists() else ""


def _with_ignored(path: Path) -> str | None:
    """None if it lacks nothing."""
    text = _present_text(path)
    named = {line.strip().strip("/") for line in text.splitlines()}
    lacking = "".join(f"{name}\n" for name in _IGNORED if name.strip("/") not in named)
    return text + "\n" * (text[-1:] not in ("", "\n")) + lacking if lacking else None


def _with_the_server(path: Path, key: str) -> str | None:
    """None if it has one of that name. Its other servers and settings are kept."""
    remedy = f'add "trodden": {json.dumps(_SERVER)} to its "{key}" by hand'
    try:
        content = json.loads(_present_text(path).lstrip("\ufeff").strip() or "{}")
    except json.JSONDecodeError as error:
        raise InputError(f"not plain JSON ({error.msg}); {remedy}", path, error.lineno) from None
    if not (isinstance(content, dict) and isinstance(content.setdefault(key, {}), dict)):
        raise InputError(f"not a configuration of MCP servers; {remedy}", path)
    if "trodden" in content[key]:
        return None
    content[key]["trodden"] = {"type": "stdio", **_SERVER}
    return json.dumps(content, indent=2, ensure_ascii=False) + "\n"


def _project(app: str, device: str | None) -> str:
    on_the_web = device is None or platform_of(device) == "web"
    if on_the_web and not is_web_address(app):
        remedy = "for a phone app add --device android:// or ios://HOST:PORT"
        raise InputError(f'the app "{app}" is not a URL; start it with http://, or {remedy}')
    if not on_the_web and "://" in app:
        raise InputError(f"give the package or bundle id of the app on {device} with --app")
    text = _PROJECT.format(app="\n".join(entry_lines("app", app)))
    example = "# devices: [web://, android://emulator-5554]"
    return text.replace(example, "\n".join(entry_lines("devices", device))) if device else text
