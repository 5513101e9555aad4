"""Writes a new project's settings, first case and schemas, for `trodden init`."""

import json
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


def start_project(folder: Path, app: str, device: str | None) -> tuple[list[Path], list[Path]]:
    """The files that were written, and those that were there already. Schemas are renewed."""
    existing = next((folder / name for name in NAMES if (folder / name).exists()), None)
    files = {folder / ".trodden" / f"{k}.schema.json": schema_text(k) for k in KINDS}
    if existing is None:
        files[folder / NAMES[0]] = _project(app, device)
        if not any((folder / "cases").glob("*")):
            files[folder / "cases" / "opens.yaml"] = _CASE
    for path, text in files.items():
        with file_errors("cannot be written", path):
            write_atomically(path, text.encode())
    return list(files), [existing] if existing else []


def schema_text(kind: str) -> str:
    return json.dumps(schema_of(kind), indent=1) + "\n"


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
