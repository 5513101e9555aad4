"""Traces with OpenTelemetry and metrics with Prometheus. Neither holds any text of a case."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING

from opentelemetry import trace
from opentelemetry.context import Context
from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator
from prometheus_client import Counter, Gauge, Histogram

if TYPE_CHECKING:
    from opentelemetry.sdk.trace import TracerProvider
    from opentelemetry.sdk.trace.export import SpanExporter

SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 300)

RPC_SECONDS = Histogram(
    "trodden_rpc_seconds", "Time to serve a call.", ["service", "method", "code"], buckets=SECONDS
)
RPC_IN_FLIGHT = Gauge("trodden_rpc_in_flight", "Calls being served now.", ["service"])
CERTIFICATE_EXPIRY = Gauge(
    "trodden_certificate_expiry_timestamp_seconds", "When its certificate expires.", ["service"]
)
MODEL_CALLS = Counter("trodden_model_calls", "Model calls made or caused.", ["service"])
MODEL_TOKENS = Counter("trodden_model_tokens", "Tokens in and out.", ["rung", "kind"])
MODEL_SECONDS = Histogram(
    "trodden_model_seconds", "Time for a model to answer.", ["rung", "outcome"], buckets=SECONDS
)
ACTIONS = Counter("trodden_actions", "Actions performed, by the rung that decided.", ["rung"])
HEALS = Counter("trodden_heals", "Recorded steps that had to change in order to pass.")
PLAN_CACHE = Counter("trodden_plan_cache_lookups", "Questions put to the plan cache.", ["result"])
STEP_PHASE_SECONDS = Histogram(
    "trodden_step_phase_seconds", "Time that a step spent in a phase.", ["phase"], buckets=SECONDS
)

_log = logging.getLogger(__name__)
_W3C = TraceContextTextMapPropagator()
_providers: dict[str, "TracerProvider"] = {}


@cache
def _tracer(service: str) -> trace.Tracer:
    """A service's tracer. It exports over OTLP when the standard variables name an endpoint."""
    if _exports():
        start_tracing(service)
    return trace.get_tracer(f"trodden.{service}", tracer_provider=_providers.get(service))


def start_tracing(service: str) -> None:
    """From now on its spans have ids, for logs and reports, even if nothing collects them."""
    if service in _providers:
        return
    from opentelemetry.sdk.resources import Resource
    from opentelemetry.sdk.trace import TracerProvider

    resource = Resource.create()
    if str(resource.attributes["service.name"]).startswith("unknown_service"):
        resource = resource.merge(Resource({"service.name": f"trodden-{service}"}))
    provider = TracerProvider(resource=resource)
    if _exports() and (exporter := _exporter()):
        from opentelemetry.sdk.trace.export import BatchSpanProcessor

        provider.add_span_processor(BatchSpanProcessor(exporter))
    _providers[service] = provider


def _exports() -> bool:
    exporters = os.environ.get("OTEL_TRACES_EXPORTER") or "otlp"
    return bool(_otlp("ENDPOINT")) and "otlp" in exporters


def _exporter() -> "SpanExporter | None":
    from importlib.metadata import entry_points

    kind = "http" if _otlp("PROTOCOL").startswith("http") else "grpc"
    for found in entry_points(group="opentelemetry_traces_exporter", name=f"otlp_proto_{kind}"):
        # With OpenTelemetry's own timeout, a collector that is down holds up a command's exit.
        exporter: SpanExporter = found.load()(timeout=None if _otlp("TIMEOUT") else 2)
        return exporter
    _log.warning("no traces are sent: install opentelemetry-exporter-otlp-proto-%s", kind)
    return None


def _otlp(name: str) -> str:
    general = os.environ.get(f"OTEL_EXPORTER_OTLP_{name}", "")
    return os.environ.get(f"OTEL_EXPORTER_OTLP_TRACES_{name}") or general


def flush_traces() -> None:
    for provider in list(_providers.values()):
        provider.force_flush()


@contextmanager
def span(
    service: str,
    name: str,
    parent: str | None = None,
    kind: trace.SpanKind = trace.SpanKind.INTERNAL,
) -> Iterator[trace.Span]:
    """A child of the present span, or of the `traceparent` given. An empty one starts a trace."""
    context = None if parent is None else _W3C.extract({"traceparent": parent}, Context())
    with _tracer(service).start_as_current_span(
        name, context, kind, record_exception=False, set_status_on_exception=False
    ) as current:
        try:
            yield current
        except Exception as error:
            # Its message may quote the case or the screen.
            current.set_attribute("error.type", type(error).__name__)
            current.set_status(trace.StatusCode.ERROR)
            raise


def trace_metadata() -> tuple[tuple[str, str], ...]:
    """The present span, as metadata for an outgoing call."""
    carrier: dict[str, str] = {}
    _W3C.inject(carrier)
    return tuple(carrier.items())


def traceparent() -> str:
    """The present span, to be stored with work that another process may take up."""
    return dict(trace_metadata()).get("traceparent", "")


def trace_id_of(parent: str) -> str:
    return parent.split("-")[1] if parent else ""


def trace_ids() -> tuple[str, str]:
    """The ids of the present trace and span, or two empty texts."""
    context = trace.get_current_span().get_span_context()
    if not context.is_valid:
        return "", ""
    return trace.format_trace_id(context.trace_id), trace.format_span_id(context.span_id)
