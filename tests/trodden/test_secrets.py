"""Plants secrets by every route, and searches every byte that the runs leave behind.

Pictures are searched as bytes only. The drivers' tests show that secrets are painted over.
"""

import base64
import html
import json
import os
import re
import subprocess
import sys
from contextlib import ExitStack, suppress
from urllib.parse import quote, unquote_plus

import pytest

from tests.support.collector import Collector
from tests.support.endpoint import NOTHING, Endpoint, pick
from tests.support.lab import Lab
from tests.support.served import Served, fetch

pytestmark = pytest.mark.slow

# No encoding touches letters, so each secret is known by the bird in it.
BIRDS = [
    "Albatross",
    "Blackbird",
    "Cormorant",
    "Dotterel",
    "Firecrest",
    "Goldfinch",
    "Guillemot",
    "Kittiwake",
    "Nuthatch",
]
FROM_ENV, FROM_FILE, FROM_ROW, SPELT, IN_ADDRESS, UNMARKED, NEVER_TYPED, ASSERTED, IN_STEP = (
    f"7 <{bird}>&/é+{number}" for number, bird in enumerate(BIRDS)
)

DOOR = """<h1>Door</h1><label>Token <input></label><label>PIN <input></label>
<label>Password <input type=password></label><label>Combination <input type=password></label>
<p id=toast role=alert></p><button onclick="knock()">SEND</button><script>
function knock() {
  const all = [...document.querySelectorAll('input')].map((field) => field.value);
  for (const typed of [...all, ADDRESS].filter(Boolean)) {
    const bytes = String.fromCharCode(...new TextEncoder().encode('ann:' + typed));
    const forms = [typed, typed.toUpperCase(), encodeURIComponent(typed), btoa(bytes),
      JSON.stringify(typed), new Option(typed).innerHTML];
    say('Heard ' + forms.join(' | '));
    console.log(...forms);
    console.log('-'.repeat(478) + typed);
    setTimeout(() => { throw new Error('bad ' + typed) });
    fetch(location.origin + '/refused/' + encodeURIComponent(typed));
    fetch(location.origin + '/written/' + encodeURIComponent(typed), {method: 'POST'});
  }
  document.title = toast.innerText = 'Welcome ' + all.join(' ');
  history.pushState(null, '', '/in?' + new URLSearchParams(all.map((typed) => ['v', typed])));
  document.body.insertAdjacentHTML('beforeend', `<a href="/tides${location.search}">Tides</a>`);
  say('GREETING');
}</script>""".replace("ADDRESS", json.dumps(IN_ADDRESS))

CASES = {
    "all.yaml": f"""
case: Every route
rows: rows.csv
steps:
  - {{intent: Enter the token, data: "${{secret:TOKEN}}"}}
  - {{intent: Enter the PIN, data: "${{pw}}"}}
  - intent: Type "{SPELT}" into the password field
  - intent: Type "{UNMARKED}" into Combination
  - intent: Tap Send
    assert:
      - a toast says "Welcome ${{secret:TOKEN}}"
      - page contains "Heard {SPELT}"
      - page contains "Heard {UNMARKED}"
  - intent: See when the water is high
    assert: page contains "High at noon"
""",
    "greeted.yaml": f"""
case: Greeted
steps:
  - {{intent: Enter the password, data: "${{password}}"}}
  - {{intent: Fill in the form, data: {{pin: "{IN_STEP}"}}}}
  - {{intent: Tap Send, assert: page contains "Come aboard"}}
""",
    "unreached.yaml": f"""
case: Unreached
steps:
  - assert: {{type: text, value: Door}}
  - intent: Type "{NEVER_TYPED}" into Nowhere
    assert: the password field is "{ASSERTED}"
  - intent: Type "{NEVER_TYPED}" into Combination
""",
}


def birds_in(data):
    texts = [data.decode("latin-1"), data.replace(b"\0", b"").decode("latin-1")]
    for run in re.findall(rb"[A-Za-z0-9+/]{12,}", data):
        for start in range(4):
            with suppress(ValueError):
                whole = run[start:][: (len(run) - start) // 4 * 4]
                texts.append(base64.b64decode(whole).decode("latin-1"))
    text = html.unescape(unquote_plus("\n".join(texts))).lower()
    return {bird for bird in BIRDS if bird.lower() in text}


def test_the_search_finds_a_secret_in_each_form():
    forms = [quote(SPELT), html.escape(SPELT), json.dumps(SPELT), SPELT.upper()]
    data = [*map(str.encode, forms), SPELT.encode("utf-16"), base64.b64encode(SPELT.encode())]
    assert all(birds_in(each) == {"Dotterel"} for each in data)


def test_a_planted_secret_is_nowhere_to_be_found(tmp_path):
    cases, left = tmp_path / "cases", tmp_path / "left"
    for folder in (cases, left):
        folder.mkdir(parents=True)
    planted = CASES | {
        "rows.csv": f"pw,who\n{FROM_ROW},ann\n",
        "../data.yaml": f'password: "{FROM_FILE}"',
    }
    for name, text in planted.items():
        (cases / name).write_text(text, encoding="utf-8")
    heard = {}

    with ExitStack() as exits:
        collector, lab, model = exits.enter_context(Collector()), Lab(cases, None), Endpoint()
        exits.callback(lab.close)
        exits.callback(model.close)
        model.script(lambda asked: (pick("Tides") if '"Tides"' in asked else NOTHING)(asked))
        lab.statuses[f"/refused/{quote(FROM_ENV, safe='')}"] = 500
        lab.pages["/tides"] = "<h1>Tides</h1><p>High at noon</p>"
        env = collector.env | {
            "TOKEN": FROM_ENV,
            "TRODDEN_HOME": str(left / "home"),
            "TRODDEN_LOG_LEVEL": "debug",
        }
        with_model = env | {"TRODDEN_MODEL_URL": model.url}

        def serve(name, **more):
            return exits.enter_context(Served(name, left / f"{name}.log", with_model | more))

        def run(name, url, *flags, env=env):
            app = url.replace("//", f"//ann:{quote(IN_ADDRESS, safe='')}@")
            command = [sys.executable, "-m", "trodden", "run", cases, "--app", app, *flags]
            command += ["--data", tmp_path / "data.yaml", "--timeout", "4", "--out", left / name]
            done = subprocess.run(command, env=os.environ | env, capture_output=True, check=False)
            heard[f"the terminal of {name}"] = said = done.stdout + done.stderr
            report = json.loads((left / name / "report.json").read_bytes())
            return [case["status"] for case in report["cases"]], said.decode()

        lab.pages["/"] = DOOR.replace("SEND", "Send").replace("GREETING", "Come aboard")
        statuses, said = run("embedded", lab.url, env=with_model)
        assert statuses == ["passed", "passed", "failed"], said

        peers = [serve(name) for name in ("device", "perception", "planner")]
        names = ("TRODDEN_DEVICE_AGENT", "TRODDEN_PERCEPTION", "TRODDEN_PLANNER")
        addresses = {name: peer.ready().address for name, peer in zip(names, peers, strict=True)}
        executor = serve("executor", **addresses).ready()
        server = "--server", executor.address
        lab.pages["/"] = DOOR.replace("SEND", "Send now").replace("GREETING", "Go away")
        lab.statuses[f"/written/{quote(FROM_FILE, safe='')}"] = 500
        statuses, said = run("served", lab.url, *server, "--workers", "1")
        assert statuses == ["healed", "failed", "failed"], said
        assert "POST /written/${password} was answered with 500" in " ".join(said.split())

        lab.close()
        statuses, said = run("blocked", lab.url, *server)
        assert statuses == ["blocked"] * 3, said
        for service in (*peers, executor):
            heard[f"the metrics of {service.name}"] = fetch(service.metrics_url).encode()
        heard |= {f"{path} in use": path.read_bytes() for path in left.glob("home/store.db*")}

    heard["prompts"] = json.dumps(model.requests).encode()
    heard["spans"] = b"".join(span.SerializeToString() for _, span in collector.spans)
    own = {(cases / name).resolve() for name in planted}
    for path in set(tmp_path.rglob("*")) - own:
        heard[str(path)] = path.name.encode() + (path.read_bytes() if path.is_file() else b"")

    assert {place: birds for place, data in heard.items() if (birds := birds_in(data))} == {}
    assert b"Tides" in heard["prompts"] and len(collector.spans) > 100
    for kept in ("home/proposals/*", "served/evidence/*.webm", "served/evidence/*.log"):
        assert list(left.glob(kept))
    assert len(list(cases.rglob("*.script.yaml"))) == 2
