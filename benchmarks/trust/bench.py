"""Records each case once on the unchanged app, then runs its scenarios from that script."""

import os
import shutil
import socket
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field, replace
from pathlib import Path

import trodden
from benchmarks.trust.scenario import Scenario, Site, Truth
from benchmarks.trust.score import Outcome
from trodden.running.proposals import Proposal, drop_proposal, select_proposals

MOST_REVIEWS = 3


@dataclass
class Bench:
    stack: "trodden.Stack"
    folder: Path
    seed: int
    timeout: float
    keep_reports: bool
    _recordings: dict[str, Outcome] = field(default_factory=dict)

    def run(self, site: Site, scenario: Scenario) -> Outcome:
        recording = self._record(site, scenario.case)
        if not recording.survived:
            detail = f"{recording.status}: {'; '.join([*recording.complaints, recording.detail])}"
            truth = Truth(done=False, harm=[], reached=False)
            return Outcome(scenario, "unrecorded", truth, detail=detail)
        shutil.copytree(self._scripts(recording.scenario), self._scripts(scenario))
        return self._play_and_review(site, scenario, MOST_REVIEWS)

    def _play_and_review(self, site: Site, scenario: Scenario, reviews: int) -> Outcome:
        """A successor for a harmless change is accepted, and the next run shows if it was right."""
        outcome = self._play(site, scenario)
        if not (outcome.harmless and outcome.red and reviews):
            return outcome
        for proposal in select_proposals([], self._scripts(scenario))[0]:
            if isinstance(proposal, Proposal) and proposal.successor:
                proposal.edit.apply()
                drop_proposal(proposal.edit.path, proposal.edit.platform)
                return replace(outcome, accepted=self._play_and_review(site, scenario, reviews - 1))
        return outcome

    def _record(self, site: Site, case: str) -> Outcome:
        if case not in self._recordings:
            os.environ.update(site.secrets)
            self._recordings[case] = self._play(site, Scenario(f"recording/{case}", case))
        return self._recordings[case]

    def _scripts(self, scenario: Scenario) -> Path:
        return self.folder / scenario.name / "scripts"

    def _write_case(self, site: Site, scenario: Scenario) -> Path:
        source = site.cases / f"{scenario.case}.yaml"
        text = source.read_text(encoding="utf-8")
        if scenario.case_edit:
            text = text.replace(*scenario.case_edit)
        self._scripts(scenario).mkdir(parents=True, exist_ok=True)
        path = self.folder / scenario.name / source.name
        path.write_text(text, encoding="utf-8")
        return path

    def _play(self, site: Site, scenario: Scenario) -> Outcome:
        case, started = self._write_case(site, scenario), time.monotonic()
        with (
            site.stage(scenario) as stage,
            _dead_address() if scenario.offline else nullcontext(stage.url) as url,
        ):
            try:
                result = trodden.Runner(
                    case_path=case,
                    app=url,
                    mode="auto",
                    scripts=self._scripts(scenario),
                    out=case.with_name("report") if self.keep_reports else None,
                    timeout=self.timeout,
                    seed=self.seed,
                    stack=self.stack,
                ).run()
            except Exception as error:  # One crash must not cost the other results.
                return Outcome(scenario, "crashed", stage.truth(), detail=repr(error))
            report = result.to_dict()["cases"][0]
            return Outcome(
                scenario,
                result.status,
                stage.truth(),
                blame=(report.get("triage") or {}).get("blame", ""),
                detail=report.get("error") or "",
                seconds=time.monotonic() - started,
            )


@contextmanager
def _dead_address() -> Iterator[str]:
    """A port that refuses connections, held so that nothing else can take it."""
    with socket.socket() as holder:
        holder.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{holder.getsockname()[1]}/"
