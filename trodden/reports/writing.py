"""Writes a run's reports and their evidence into the output folder."""

import json
import tempfile
from pathlib import Path

from trodden.errors import InputError
from trodden.files.text import write_atomically
from trodden.reports.evidence import Evidence, evidence_named_in
from trodden.reports.html import render_html
from trodden.reports.junit import render_junit
from trodden.reports.markdown import render_markdown
from trodden.reports.run_result import RunResult


def write_reports(result: RunResult, out: Path) -> None:
    """Replace the reports in `out`, and delete only the evidence that the earlier ones named."""
    try:
        _write(result, out)
    except OSError as error:
        raise unwritable(out, error) from None


def require_writable(out: Path) -> None:
    """Raises `InputError` now, not at the end of a long run."""
    try:
        folder = next(folder for folder in (out, *out.absolute().parents) if folder.exists())
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise unwritable(out, error) from None


def unwritable(out: Path, error: OSError) -> InputError:
    cause = f"the report cannot be written: {error.strerror}; choose another folder with --out"
    return InputError(cause, out)


def _write(result: RunResult, out: Path) -> None:
    evidence = Evidence(result.blobs)
    run = result.describe(evidence)
    reports = {
        "report.json": [json.dumps(run, ensure_ascii=False, indent=2), "\n"],
        "junit.xml": [render_junit(run)],
        "report.md": [render_markdown(run)],
        "report.html": render_html(run, evidence),
    }
    stale = _earlier_evidence(out).difference(evidence.names)
    evidence.copy_to(out)
    for name, pieces in reports.items():
        # A file name that is not UTF-8 must not cost the report.
        write_atomically(out / name, b"".join(piece.encode(errors="replace") for piece in pieces))
    for name in stale:
        (out / name).unlink(missing_ok=True)


def _earlier_evidence(out: Path) -> set[str]:
    try:
        return set(evidence_named_in((out / "report.json").read_text(encoding="latin-1")))
    except FileNotFoundError:
        return set()
