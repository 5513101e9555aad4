"""Writes a run's reports and their evidence into the output folder."""

import json
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from trodden.errors import InputError
from trodden.files.text import write_atomically
from trodden.reports.evidence import Evidence, evidence_named_in
from trodden.reports.html import render_html
from trodden.reports.junit import render_junit
from trodden.reports.markdown import render_markdown
from trodden.reports.run_result import RunResult


@contextmanager
def writing_to(out: Path) -> Iterator[None]:
    """Turns an `OSError` into an `InputError` about --out."""
    try:
        yield
    except OSError as error:
        cause = f"the report cannot be written: {error.strerror}; choose another folder with --out"
        raise InputError(cause, out) from None


def require_writable(out: Path) -> None:
    """Raises `InputError` now, not at the end of a long run."""
    with writing_to(out):
        folder = next(folder for folder in (out, *out.absolute().parents) if folder.exists())
        tempfile.TemporaryFile(dir=folder).close()


def write_reports(result: RunResult, out: Path) -> None:
    """Replace the reports in `out`, and delete only the evidence that the earlier ones named."""
    with writing_to(out):
        evidence = Evidence(result.blobs)
        run = result.describe(evidence)
        reports = {
            "report.json": [json.dumps(run, ensure_ascii=False, indent=2), "\n"],
            "junit.xml": [render_junit(run)],
            "report.md": [render_markdown(run)],
            "report.html": render_html(run, evidence),
        }
        stale = _earlier_evidence(out).difference(evidence.sources)
        evidence.copy_to(out)
        for name, pieces in reports.items():
            # A file name that is not UTF-8 must not cost the report.
            write_atomically(out / name, b"".join(each.encode(errors="replace") for each in pieces))
        for name in stale:
            (out / name).unlink(missing_ok=True)


def _earlier_evidence(out: Path) -> set[str]:
    try:
        return set(evidence_named_in((out / "report.json").read_text(encoding="latin-1")))
    except FileNotFoundError:
        return set()
