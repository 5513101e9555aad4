"""An executor behind real gRPC that answers each run as a test tells it to."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import grpc

from trodden_core.datamodel.selectors import parse_selector
from trodden_core.rpc import blobs
from trodden_core.v1 import executor_pb2 as pb
from trodden_core.v1 import executor_pb2_grpc, pool_pb2, result_pb2
from trodden_core.v1.result_pb2 import ActionResult, CaseResult
from trodden_core.v1.script_pb2 import ScriptStep


class StandInExecutor(executor_pb2_grpc.ExecutorServiceServicer):
    """Each step taps the button that `labels` gives for its intent, and heals when that changes."""

    def __init__(self):
        self.address = ""
        self.labels = {}
        self.outcomes = []
        """For the next runs: "pass", "fail", "break" or "hang", the last three in step 2."""
        self.problems = []
        self.jobs = []
        self.files = {}
        self._runs, self._turn = {}, threading.Lock()
        self.hanging, self.cancelled = threading.Event(), threading.Event()

    def Validate(self, request, context):
        return pb.ValidateResponse(problems=self.problems)

    def PutFile(self, pieces, context):
        for chunk in (piece.chunk for piece in pieces):
            self.files[chunk.blob.sha256] = self.files.get(chunk.blob.sha256, b"") + chunk.data
        return pb.PutFileResponse()

    def ListPool(self, request, context):
        return pool_pb2.ListPoolResponse()

    def SubmitRun(self, request, context):
        if any(blob.sha256 not in self.files for blob in request.job.files.values()):
            context.abort(grpc.StatusCode.FAILED_PRECONDITION, "a file has not been sent")
        with self._turn:
            self.jobs.append(request.job)
            self._runs[request.key] = request.job, self.outcomes.pop(0) if self.outcomes else "pass"
        return pb.SubmitRunResponse(run={"id": request.key})

    def CancelRun(self, request, context):
        self.cancelled.set()
        return pb.CancelRunResponse()

    def WatchRun(self, request, context):
        for event in self._events(*self._runs[request.run_id], context):
            yield pb.WatchRunResponse(event=event)

    def _events(self, job, outcome, context):
        result = CaseResult(name=job.case.name, status=result_pb2.STATUS_PASSED)
        for number, written in enumerate(job.case.steps, start=1):
            yield pb.RunEvent(step_started={"number": number, "intent": written.intent})
            label = self.labels.get(written.intent, written.intent)
            action = ActionResult(description=f"tap {label}", reason="it has that label")
            yield pb.RunEvent(action=action)
            step = result.steps.add(intent=written.intent, line=written.line, actions=[action])
            step.picture.CopyFrom(blobs.describe(label.encode(), "image/png"))
            yield pb.RunEvent(chunk=next(blobs.chunks(step.picture, label.encode())))
            if number == 2 and outcome != "pass":
                self._stumble(outcome, result, context)
                break
            self._carry_out(job, label, result)
            yield pb.RunEvent(step=step)
        yield pb.RunEvent(result=result)

    def _carry_out(self, job, label, result):
        step = result.steps[-1]
        now = ScriptStep(intent=step.intent, digest=step.intent.lower())
        now.actions.add().action.tap.SetInParent()
        now.actions[0].action.target.selector.CopyFrom(parse_selector(f"button[name={label}]"))
        before = next((old for old in job.script if old.digest == now.digest), now)
        step.status = result_pb2.STATUS_PASSED
        if before.actions[0].action != now.actions[0].action:
            step.status = result.status = result_pb2.STATUS_HEALED
            step.heal.MergeFrom(result_pb2.Heal(before=before, after=now, reason="renamed"))
        result.script.append(now)

    def _stumble(self, outcome, result, context):
        if outcome == "break":
            context.abort(grpc.StatusCode.INTERNAL, "gone")
        if outcome == "hang":
            self.hanging.set()
            self.cancelled.wait(30)
        step = result.steps[-1]
        step.status = result.status = result_pb2.STATUS_FAILED
        step.error = result.error = "no such button"
        step.candidates.append("button [bold]Other\x1b[2J")
        result.triage.blame, result.triage.reason = result_pb2.BLAME_CASE, "the step is stale"
        result.ClearField("script")


@contextmanager
def stand_in_executor():
    executor = StandInExecutor()
    server = grpc.server(ThreadPoolExecutor(8))
    executor_pb2_grpc.add_ExecutorServiceServicer_to_server(executor, server)
    executor.address = f"127.0.0.1:{server.add_insecure_port('127.0.0.1:0')}"
    server.start()
    try:
        yield executor
    finally:
        server.stop(0).wait()
