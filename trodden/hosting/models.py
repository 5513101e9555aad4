"""The planner's models: their settings, one question outside a run, and starting vLLM."""

import asyncio
import os
import shlex
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

from trodden.errors import InputError, ModelUnavailable
from trodden_core.v1.planner_pb2 import PlanNextRequest, PlanNextResponse

if TYPE_CHECKING:
    from planner_svc.ladder import Ladder

DEFAULT_MODEL = "Qwen/Qwen3-4B-Instruct-2507"


def ladder_for(url: str, name: str | None = None) -> "Ladder":
    from pydantic import ValidationError

    from planner_svc.ladder import Ladder
    from planner_svc.settings import ModelSettings

    given: dict[str, Any] = {"model_url": url, **({"model": name} if name else {})}
    try:
        return Ladder(ModelSettings(**given))
    except ValidationError as error:
        problem = error.errors()[0]
        raise InputError(f"TRODDEN_{str(problem['loc'][0]).upper()}: {problem['msg']}") from None


def ask_once(url: str, request: PlanNextRequest) -> PlanNextResponse:
    """As a step that has no actions left to look around with."""
    from planner_svc.model.client import ModelError

    async def ask() -> PlanNextResponse:
        ladder = ladder_for(url)
        try:
            return await ladder.plan_next(request)
        except ModelError as error:
            raise ModelUnavailable(str(error)) from None
        finally:
            await ladder.close()

    request.ask_model, request.budget = True, 1
    # The caller may have an event loop of its own.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, ask()).result()


def serve_model(name: str | None, listen: str) -> NoReturn:
    """Become a vLLM server."""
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
    os.execv(
        program,
        [
            *(program, "serve", name or DEFAULT_MODEL),
            *("--host", host.strip("[]") or "127.0.0.1", "--port", port),
            *("--max-model-len", "4096", "--enable-prefix-caching"),
            # Left free, a small model may pad its JSON with white space until it runs out.
            *(
                "--structured-outputs-config",
                '{"backend":"xgrammar","disable_any_whitespace":true}',
            ),
            *more,
        ],
    )
