"""`trodden serve model`: replaces this process with a vLLM server."""

import os
import shlex
import shutil
import sys
from pathlib import Path
from typing import NoReturn

from planner_svc.settings import CONTEXT_TOKENS
from trodden.errors import InputError

DEFAULT_MODEL = "Qwen/Qwen3-4B-Instruct-2507"


def serve_model(name: str | None, listen: str) -> NoReturn:
    host, _, port = listen.rpartition(":")
    if not port.isdecimal():
        raise InputError(f'--listen is HOST:PORT, not "{listen}"')
    program = shutil.which("vllm") or shutil.which("vllm", path=Path(sys.executable).parent)
    if program is None:
        raise InputError('vLLM is not installed; run: pip install ".[vllm]"')
    try:
        more = shlex.split(os.environ.get("TRODDEN_VLLM_ARGS", ""))
    except ValueError as error:
        raise InputError(f"TRODDEN_VLLM_ARGS: {error}") from None
    if key := os.environ.get("TRODDEN_MODEL_API_KEY"):
        os.environ["VLLM_API_KEY"] = key
    os.environ.setdefault("VLLM_NO_USAGE_STATS", "1")
    command = [program, "serve", name or DEFAULT_MODEL]
    command += ["--host", host.strip("[]") or "127.0.0.1", "--port", port]
    command += ["--max-model-len", str(CONTEXT_TOKENS), "--enable-prefix-caching"]
    # Left free, a small model may pad its JSON with white space until it runs out.
    structured = '{"backend":"xgrammar","disable_any_whitespace":true}'
    os.execv(program, [*command, "--structured-outputs-config", structured, *more])
