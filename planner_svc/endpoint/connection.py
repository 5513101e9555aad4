"""Sends requests to one endpoint, and sends them again while it is busy."""

import asyncio
import random
import time
from functools import cached_property
from typing import Any

import httpx2

from planner_svc.endpoint.errors import ModelError, Unavailable
from planner_svc.endpoint.failures import failure
from planner_svc.endpoint.messages import has_picture
from planner_svc.settings import Endpoint, ModelSettings
from trodden_core.rpc.telemetry import trace_metadata

_CONNECT_SECONDS = 5
_FIRST_BACKOFF_SECONDS = 0.5


class Connection:
    """Its methods return the reply's JSON, and raise `ModelError`."""

    def __init__(self, endpoint: Endpoint, settings: ModelSettings) -> None:
        self._endpoint, self._settings = endpoint, settings
        self._slots = asyncio.Semaphore(settings.model_concurrency)
        self._resume_at = 0.0
        """When the last Retry-After ends. It holds back every request."""

    async def close(self) -> None:
        if "_client" in vars(self):
            await self._client.aclose()

    async def get(self, path: str) -> Any:
        return await self._with_retries(path, None)

    async def complete(self, body: dict[str, Any]) -> Any:
        return await self._with_retries("/chat/completions", body)

    def not_the_api(self) -> ModelError:
        return ModelError(
            f"{self._endpoint.host} does not answer as OpenAI's API does; "
            f"see {self._endpoint.variable}_URL, which usually ends in /v1"
        )

    async def _with_retries(self, path: str, body: dict[str, Any] | None) -> Any:
        retries = 0
        while True:
            try:
                async with self._slots:
                    await asyncio.sleep(max(self._resume_at - time.monotonic(), 0))
                    return await self._send(path, body)
            except Unavailable as error:
                if error.retry_after is not None:
                    if error.retry_after > self._settings.model_timeout:
                        raise ModelError(f"{error}; try in {error.retry_after:.0f} s") from None
                    self._resume_at = max(self._resume_at, time.monotonic() + error.retry_after)
                if retries == self._settings.model_retries:
                    raise
                if error.retry_after is None:
                    backoff = _FIRST_BACKOFF_SECONDS * 2 ** min(retries, 5)
                    await asyncio.sleep(backoff * random.uniform(0.75, 1))
                retries += 1

    async def _send(self, path: str, body: dict[str, Any] | None) -> Any:
        endpoint, seconds = self._endpoint, self._settings.model_timeout
        method, headers = "GET" if body is None else "POST", trace_metadata()
        try:
            # Not the client's time-out, which starts again with each keep-alive byte.
            async with asyncio.timeout(seconds):
                response = await self._client.request(method, path, json=body, headers=headers)
        except TimeoutError:
            raise ModelError(
                f"the model at {endpoint.host} gave no answer in {seconds:g} s; "
                "see TRODDEN_MODEL_TIMEOUT"
            ) from None
        except httpx2.RequestError as error:
            raise Unavailable(
                f"the model at {endpoint.host} cannot be reached "
                f"({str(error) or type(error).__name__}); start it, or see {endpoint.variable}_URL"
            ) from None
        try:
            reply = response.json()
        except (ValueError, RecursionError):
            reply = response.text
        status = response.status_code
        if response.is_success:
            if not isinstance(reply, dict):
                raise self.not_the_api()
            if not isinstance(late := reply.get("error"), dict):
                return reply
            # A gateway that has already sent its 200 gives the real status in the body.
            status = code if isinstance(code := late.get("code"), int) else 502
        picture = body is not None and has_picture(body["messages"])
        raise failure(endpoint, status, reply, response.headers, picture=picture)

    @cached_property
    def _client(self) -> httpx2.AsyncClient:
        # Not OpenAI's library, which sends the credentials in OPENAI_ variables to any address.
        key = self._endpoint.key.get_secret_value()
        return httpx2.AsyncClient(
            base_url=self._endpoint.url,
            headers={"Authorization": f"Bearer {key}"} if key else {},
            timeout=httpx2.Timeout(None, connect=_CONNECT_SECONDS),
            follow_redirects=True,
        )
