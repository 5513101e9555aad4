"""How long a step takes to fail on a page where nothing is pending, as a share of the timeout.

Prints a JSON line. The last step is on a page with a timer, and must wait the timeout out.
"""

import json
import sys
import tempfile
from pathlib import Path

import trodden

TIMEOUT, TARGET = 10, 0.25
PAGE = "<h1>Harbour</h1><button onclick=\"this.after('Moored')\">Moor</button>"
TIMER = "<script>setInterval(() => {}, 60000)</script>"
STEPS = {
    "missing target": "{intent: Tap Sail}",
    "missing selector": "{tap: 'button[name=Sail]'}",
    "false check": "{intent: Tap Moor, assert: Sailed is shown}",
}


def share(folder: Path, stack: trodden.Stack, page: str, step: str) -> float:
    app, case = folder / "page.html", folder / "case.yaml"
    app.write_text(page)
    case.write_text(f"case: Red\nsteps: [{step}]")
    (run,) = trodden.Runner(case, app=app.as_uri(), stack=stack, timeout=TIMEOUT).run().cases
    if run.status != "failed":
        raise SystemExit(f"{step} has {run.status}: {run.result.error}")
    return round(run.result.steps[0].duration_ms / 1000 / TIMEOUT, 3)


def main() -> int:
    with tempfile.TemporaryDirectory() as scratch, trodden.Stack() as stack:
        shares = {name: share(Path(scratch), stack, PAGE, step) for name, step in STEPS.items()}
        pending = share(Path(scratch), stack, PAGE + TIMER, STEPS["missing target"])
    print(json.dumps(shares | {"with a timer": pending}))
    return 0 if max(shares.values()) <= TARGET and pending >= 1 else 1


if __name__ == "__main__":
    sys.exit(main())
