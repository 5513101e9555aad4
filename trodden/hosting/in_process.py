"""The services' calls with no socket and no device, for saved screens and for checking files."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from trodden.errors import InputError
from trodden_core.v1.tree_pb2 import PLATFORM_ANDROID, Tree

if TYPE_CHECKING:
    from trodden_core.v1.executor_pb2_grpc import ExecutorServiceStub
    from trodden_core.v1.live_pb2_grpc import LiveServiceStub
    from trodden_core.v1.perception_pb2_grpc import PerceptionServiceStub
    from trodden_core.v1.planner_pb2_grpc import PlannerServiceStub


class InProcess:
    """Stubs that call the servicers directly. Each service is loaded at its first call."""

    def __init__(self, model_url: str | None = None, model: str | None = None) -> None:
        self._runner = asyncio.Runner(loop_factory=asyncio.new_event_loop)
        self._perception: Any = _AsyncStub(lambda: _build("perception"))
        self._planner: Any = _AsyncStub(lambda: _build("planner", model_url, model))
        stubs = self._perception, self._planner, _AsyncStub(self._build_executor)
        blocking: list[Any] = [_BlockingStub(stub, self._runner.get_loop()) for stub in stubs]
        self.perception: PerceptionServiceStub = blocking[0]
        self.planner: PlannerServiceStub = blocking[1]
        self.executor: ExecutorServiceStub = blocking[2]
        self.live: LiveServiceStub = blocking[2]
        """These two have only Validate, DryRun and CheckPlan."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        _outside_any_loop(self._runner.get_loop().run_until_complete, self._planner.close())
        _outside_any_loop(self._runner.close)

    def _build_executor(self) -> object:
        from executor_svc.offline import OfflineCalls

        return OfflineCalls(self._perception, self._planner)


class _AsyncStub:
    def __init__(self, build: Callable[[], Any]) -> None:
        self._build = build

    @cached_property
    def _servicer(self) -> Any:
        return self._build()

    def __getattr__(self, method: str) -> Any:
        async def call(request: object, **_: object) -> object:
            try:
                return await getattr(self._servicer, method)(request, None)
            except Exception as error:
                raise _as_grpc_would(error) from None

        return call

    async def close(self) -> None:
        if "_servicer" in vars(self):
            await self._servicer.close()


@dataclass
class _BlockingStub:
    stub: _AsyncStub
    loop: asyncio.AbstractEventLoop

    def __getattr__(self, method: str) -> Any:
        call = getattr(self.stub, method)
        return lambda request: _outside_any_loop(self.loop.run_until_complete, call(request))


def _outside_any_loop(function: Callable[..., Any], *arguments: object) -> Any:
    """A caller that has an event loop needs a thread. For all others that would only cost time."""
    if asyncio._get_running_loop() is None:
        return function(*arguments)
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(function, *arguments).result()


def _build(name: str, model_url: str | None = None, model: str | None = None) -> object:
    from trodden.hosting.services import Wiring, build

    return build(name, Wiring(model_url=model_url, model=model))


def _as_grpc_would(error: Exception) -> Exception:
    from grpc.aio import AioRpcError, Metadata

    from trodden_core.rpc.interceptor import ServiceError

    if isinstance(error, ServiceError):
        return AioRpcError(error.code, Metadata(), Metadata(), str(error))
    return error


def read_tree(path: str | Path, *, may_be_empty: bool) -> Tree:
    """A saved dump as the device agent would report it. Raises `InputError` if it is no dump."""
    from device_agent import dumps
    from device_agent.android import dump as android
    from device_agent.ios import dump as ios

    try:
        dumps.check_size(Path(path).stat().st_size)
        dump = dumps.read_dump(Path(path).read_bytes())
        if may_be_empty and dump.tag == "hierarchy" and not dump.children:
            return Tree(platform=PLATFORM_ANDROID)
        on_android = dumps.platform_of(dump) == PLATFORM_ANDROID
        return android.build_tree(dump) if on_android else ios.build_tree(dump)
    except OSError as error:
        raise InputError(f"cannot read this dump: {error.strerror}", path) from error
    except dumps.DumpError as error:
        raise InputError(error.cause, path, error.line) from error
