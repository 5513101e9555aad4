"""Traces with OpenTelemetry and metrics with Prometheus."""

import os
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING

from opentelemetry import propagate, trace
from opentelemetry.context import Context
from prometheus_client import Counter, Histogram

if TYPE_CHECKING:
    from opentelemetry.sdk.trace import TracerProvider

SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 300)

RPC_SECONDS = Histogram(
    "trodden_rpc_seconds", "Time to serve a call.", ["service", "method", "code"], buckets=SECONDS
)
MODEL_CALLS = Counter("trodden_model_calls", "Model calls made or caused.", ["service"])
MODEL_TOKENS = Counter("trodden_model_tokens", "Tokens in and out.", ["rung", "kind"])
MODEL_SECONDS = Histogram(
    "trodden_model_seconds", "Time for a model to answer.", ["rung", "outcome"], buckets=SECONDS
)
ACTIONS = Counter("trodden_actions", "Actions performed, by the rung that decided.", ["rung"])

_providers: list["TracerProvider"] = []


@cache
def tracer(service: str) -> trace.Tracer:
    """A service's tracer. It exports over OTLP when the standard variables name an endpoint."""
    endpoints = ("OTEL_EXPORTER_OTLP_ENDPOINT", "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT")
    if not any(map(os.environ.get, endpoints)):
        return trace.get_tracer(f"trodden.{service}")

    from opentelemetry.exporter.otlp.proto.grpc.trace_exporter import OTLPSpanExporter
    from opentelemetry.sdk.resources import Resource
    from opentelemetry.sdk.trace import TracerProvider
    from opentelemetry.sdk.trace.export import BatchSpanProcessor

    provider = TracerProvider(resource=Resource.create({"service.name": f"trodden-{service}"}))
    provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter(timeout=2)))
    _providers.append(provider)
    return provider.get_tracer(f"trodden.{service}")


def flush_traces() -> None:
    for provider in _providers:
        provider.force_flush()


def trace_metadata() -> tuple[tuple[str, str], ...]:
    """The present span, as metadata for an outgoing call."""
    carrier: dict[str, str] = {}
    propagate.inject(carrier)
    return tuple(carrier.items())


def caller_context(metadata: Iterable[tuple[str, str | bytes]] | None) -> Context:
    return propagate.extract({k: v for k, v in metadata or () if isinstance(v, str)}, Context())
