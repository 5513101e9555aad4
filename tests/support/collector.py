"""Receives spans over OTLP, on loopback."""

import threading
from concurrent.futures import ThreadPoolExecutor

import grpc
from opentelemetry.proto.collector.trace.v1 import trace_service_pb2, trace_service_pb2_grpc


class Collector(trace_service_pb2_grpc.TraceServiceServicer):
    """`spans` lists each span with the name of its service."""

    def __init__(self):
        self.spans, self._arrived = [], threading.Condition()
        self._server = grpc.server(ThreadPoolExecutor(1))
        trace_service_pb2_grpc.add_TraceServiceServicer_to_server(self, self._server)
        port = self._server.add_insecure_port("127.0.0.1:0")
        self.env = {
            "OTEL_EXPORTER_OTLP_ENDPOINT": f"http://127.0.0.1:{port}",
            "OTEL_BSP_SCHEDULE_DELAY": "200",
        }

    def __enter__(self):
        self._server.start()
        return self

    def __exit__(self, *exception):
        self._server.stop(0)

    def Export(self, request, context):
        with self._arrived:
            for batch in request.resource_spans:
                about = {each.key: each.value.string_value for each in batch.resource.attributes}
                for scope in batch.scope_spans:
                    self.spans += [(about["service.name"], span) for span in scope.spans]
            self._arrived.notify_all()
        return trace_service_pb2.ExportTraceServiceResponse()

    def trace(self, trace_id, services):
        """One trace's spans, once these services are among them and no span lacks its parent."""

        def spans():
            return [(name, span) for name, span in self.spans if span.trace_id.hex() == trace_id]

        def whole():
            parents = {span.parent_span_id for _, span in spans()} - {b""}
            named = {name.removeprefix("trodden-") for name, _ in spans()}
            return named >= set(services) and parents <= {span.span_id for _, span in spans()}

        with self._arrived:
            assert self._arrived.wait_for(whole, 60), {(name, s.name) for name, s in spans()}
            return spans()
