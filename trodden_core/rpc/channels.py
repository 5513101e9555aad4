"""Opens gRPC channels with TLS, the token, tracing and load balancing over replicas."""

import json
import re
from collections.abc import Callable
from functools import partial, partialmethod
from typing import Any, Self, cast

import grpc

from trodden_core.rpc.security import EMBEDDED, Certificates, Security, SettingError
from trodden_core.rpc.telemetry import trace_metadata

MAX_MESSAGE_BYTES = 32 * 1024 * 1024
STATELESS = ("perception", "planner")
"""Any replica of these can answer any call, and answering twice does no harm."""
CUT_OFF = (
    grpc.StatusCode.UNAVAILABLE,
    grpc.StatusCode.CANCELLED,
    grpc.StatusCode.DEADLINE_EXCEEDED,
)
"""How a call ends when its service is lost."""
PING_MS = 30_000
OPTIONS = (
    ("grpc.max_receive_message_length", MAX_MESSAGE_BYTES),
    ("grpc.max_send_message_length", MAX_MESSAGE_BYTES),
    # A proxy that is set for the internet must not capture calls between the services.
    ("grpc.enable_http_proxy", 0),
)
KEEPALIVE = (
    # A machine that vanishes closes no connection.
    ("grpc.keepalive_time_ms", PING_MS),
    ("grpc.http2.ping_timeout_ms", PING_MS),
    ("grpc.http2.max_pings_without_data", 0),
)
_SERVICE_CONFIG = {
    "loadBalancingConfig": [{"round_robin": {}}],
    "methodConfig": [
        {
            "name": [{"service": f"trodden_core.v1.{name.title()}Service"} for name in STATELESS],
            "retryPolicy": {
                "maxAttempts": 5,
                "initialBackoff": "0.1s",
                "backoffMultiplier": 3,
                "maxBackoff": "3s",
                # A server that is stopping cancels the calls that it has not begun.
                "retryableStatusCodes": ["UNAVAILABLE", "CANCELLED"],
            },
        }
    ],
}
_SPREADING = (
    ("grpc.service_config", json.dumps(_SERVICE_CONFIG)),
    # No DNS record may make a device's action repeatable.
    ("grpc.service_config_disable_resolution", 1),
    ("grpc.per_rpc_retry_buffer_size", MAX_MESSAGE_BYTES),
    ("grpc.dns_min_time_between_resolutions_ms", 1000),
    ("grpc.initial_reconnect_backoff_ms", 200),
    ("grpc.max_reconnect_backoff_ms", 2000),
)
_UNCONNECTED = "failed to connect|connections to all backends failing|errors resolving"
_CAUSES = (
    ("errors resolving", "its host name is unknown, or stands for no replica that is ready"),
    ("Connection refused", "nothing listens there"),
    ("WRONG_VERSION_NUMBER", "it speaks no TLS; leave out tls:// and TRODDEN_TLS_CA"),
    ("certificate has expired", "its certificate has expired"),
    (
        "CERTIFICATE_VERIFY_FAILED",
        "its certificate is not signed by a trusted CA; check TRODDEN_TLS_CA",
    ),
    (
        "not in peer certificate|Hostname Verification",
        "its certificate is for another name; call it by that name, or set TRODDEN_TLS_SERVER_NAME",
    ),
    (
        "Socket closed|reset by peer|Broken pipe|End of TCP stream|ALERT|SETTINGS",
        "it closed the connection. If it serves TLS, set TRODDEN_TLS_CA or write tls://HOST:PORT; "
        "if it asks for a client's certificate, check TRODDEN_TLS_CERT and TRODDEN_TLS_KEY",
    ),
)

embedded: set[str] = set()
"""The addresses that this process serves for itself, with a token of its own and no TLS."""


def connect(address: str) -> grpc.aio.Channel:
    """Raises `SettingError`. A service that is down shows only at the first call."""
    return cast(grpc.aio.Channel, _AsyncChannel(address, grpc.aio))


def connect_blocking(address: str) -> grpc.Channel:
    return cast(grpc.Channel, _BlockingChannel(address, grpc))


def explain(error: grpc.RpcError) -> str:
    """A failed call's cause, and its remedy where a setting may be to blame."""
    details = error.details() or error.code().name
    if error.code() is grpc.StatusCode.RESOURCE_EXHAUSTED and (
        size := re.search(r"larger than max \((\d+)", details)
    ):
        limit = f"{MAX_MESSAGE_BYTES >> 20} MiB"
        return f"a message of {int(size[1]):,} bytes is over the limit of {limit}"
    if error.code() is grpc.StatusCode.UNAVAILABLE and re.match(_UNCONNECTED, details):
        last = details.partition("last error: ")[2] or details
        causes = (cause for signs, cause in _CAUSES if re.search(signs, details))
        return f"failed to connect: {next(causes, last)}"
    return details


def _target(address: str) -> str:
    """The address as gRPC writes it."""
    target = address.removeprefix("tls://")
    if not target or ("://" in target and not target.startswith(("dns:", "unix:"))):
        raise SettingError(f'a service\'s address is HOST:PORT or tls://HOST:PORT, not "{address}"')
    return f"ipv4:{target}" if re.fullmatch(r"[\d.]+:\d+(,[\d.]+:\d+)+", target) else target


class _Channel:
    """Stands for a gRPC channel, which it replaces when its certificates are renewed.

    gRPC's own means to add metadata cost a thread or a task for each call.
    """

    def __init__(self, address: str, library: Any) -> None:
        self._address, self._library = address, library
        self._security = Security(EMBEDDED) if address in embedded else Security()
        self._certificates = self._security.certificates()
        self._channels = [self._open(self._certificates)]

    def __getattr__(self, name: str) -> Any:
        return getattr(self._channels[-1], name)

    def _method(self, kind: str, *path: Any, **codecs: Any) -> "_Method":
        return _Method(self, lambda channel: getattr(channel, kind)(*path, **codecs))

    unary_unary = partialmethod(_method, "unary_unary")
    unary_stream = partialmethod(_method, "unary_stream")
    stream_unary = partialmethod(_method, "stream_unary")
    stream_stream = partialmethod(_method, "stream_stream")

    def present(self) -> Any:
        """Calls in flight keep the channel that they began on."""
        certificates = self._security.certificates()
        if certificates != self._certificates:
            self._certificates = certificates
            self._channels.append(self._open(certificates))
        return self._channels[-1]

    def metadata(self) -> dict[str, str]:
        metadata = dict(trace_metadata())
        if tokens := self._security.tokens():
            metadata["authorization"] = f"Bearer {tokens[0]}"
        return metadata

    def _open(self, tls: Certificates) -> Any:
        target = _target(self._address)
        options: list[tuple[str, object]] = [*OPTIONS]
        if self._address not in embedded:
            options += [*KEEPALIVE, *_SPREADING]
        if not (tls.ca or tls.chain or self._address.startswith("tls://")):
            return self._library.insecure_channel(target, options)
        if name := self._security.server_name:
            options.append(("grpc.ssl_target_name_override", name))
        credentials = grpc.ssl_channel_credentials(
            tls.ca or None, tls.key or None, tls.chain or None
        )
        return self._library.secure_channel(target, credentials, options)


class _Method:
    def __init__(self, channel: _Channel, find: Callable[[Any], Any]) -> None:
        self._channel, self._find = channel, find
        self._found: tuple[Any, Any] = (None, None)

    def __getattr__(self, way: str) -> Any:
        """`future` and `with_call`."""
        return partial(self._call, way)

    def _call(self, way: str, *request: Any, metadata: Any = None, **options: Any) -> Any:
        channel = self._channel.present()
        if channel is not self._found[0]:
            self._found = (channel, self._find(channel))
        merged = self._channel.metadata() | dict(metadata or ())
        return getattr(self._found[1], way)(*request, metadata=tuple(merged.items()), **options)

    __call__ = partialmethod(_call, "__call__")


class _BlockingChannel(_Channel):
    def close(self) -> None:
        for channel in self._channels:
            channel.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


class _AsyncChannel(_Channel):
    async def close(self, grace: float | None = None) -> None:
        for channel in self._channels:
            await channel.close(grace)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.close()
