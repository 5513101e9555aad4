"""What a span and a log line say, and what they leave out."""

import json
import logging

import pytest
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter

from tests.support.collector import Collector
from trodden_core.rpc import telemetry
from trodden_core.rpc.logs import Formatter

PRIVATE = "Transfer 50 to Wren"


@pytest.fixture
def spans(monkeypatch):
    exporter, provider = InMemorySpanExporter(), TracerProvider()
    provider.add_span_processor(SimpleSpanProcessor(exporter))
    monkeypatch.setattr(telemetry, "_tracer", provider.get_tracer)
    return exporter.get_finished_spans


@pytest.fixture
def lines(caplog):
    caplog.handler.setFormatter(Formatter("planner", as_json=True))
    return lambda: [json.loads(line) for line in caplog.text.splitlines()]


def test_stored_work_continues_the_trace_that_left_it(spans):
    with telemetry.span("executor", "submit"):
        stored = telemetry.traceparent()
    with telemetry.span("executor", "something else"):
        for parent in (stored, "", "nonsense"):
            with telemetry.span("executor", "run", parent):
                pass
    submit, continued, *fresh, _ = spans()
    assert continued.parent.span_id == submit.context.span_id
    assert telemetry.trace_id_of(stored) == f"{submit.context.trace_id:032x}"
    assert [span.parent for span in fresh] == [None, None]


def test_an_error_leaves_its_type_and_place_but_not_its_words(spans, lines):
    with pytest.raises(KeyError), telemetry.span("planner", "call"):
        try:
            {}[PRIVATE]
        except KeyError:
            logging.getLogger("planner_svc.ladder").exception("failed", extra={"fields": {"n": 1}})
            raise
    (span,), (line,) = spans(), lines()
    assert span.attributes["error.type"] == line["error"] == "KeyError"
    assert line["trace_id"] == f"{span.context.trace_id:032x}"
    assert (line["service"], line["level"], line["n"]) == ("planner", "error", 1)
    assert __file__ in line["stack"][0]
    assert PRIVATE not in span.to_json() + json.dumps(line)


@pytest.mark.parametrize(
    ("variables", "services"),
    [
        ({}, ["trodden-planner"]),
        ({"OTEL_SERVICE_NAME": "lab"}, ["lab"]),
        ({"OTEL_RESOURCE_ATTRIBUTES": "service.name=lab"}, ["lab"]),
        ({"OTEL_TRACES_EXPORTER": "none"}, []),
        ({"OTEL_EXPORTER_OTLP_TRACES_PROTOCOL": "http/protobuf"}, []),
    ],
)
def test_the_standard_variables_apply(monkeypatch, variables, services):
    monkeypatch.setattr(telemetry, "_providers", providers := {})
    with Collector() as collector:
        patience = {"OTEL_EXPORTER_OTLP_TIMEOUT": "30"} if services else {}
        for name, value in (collector.env | patience | variables).items():
            monkeypatch.setenv(name, value)
        telemetry.start_tracing("planner")
        providers["planner"].get_tracer("test").start_span("call").end()
        providers["planner"].shutdown()
    assert [name for name, _ in collector.spans] == services


def test_another_librarys_values_stay_out_of_the_log(lines):
    logging.getLogger("a_library").warning("could not type %s", PRIVATE)
    logging.getLogger("asyncio").error(f"Task exception was never retrieved\nfuture: {PRIVATE}")
    logging.getLogger("a_library").warning(ValueError(PRIVATE))
    said = [line["message"] for line in lines()]
    assert said == ["could not type %s", "Task exception was never retrieved", "ValueError"]
