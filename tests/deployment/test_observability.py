"""The dashboards and alerts, against a real Prometheus that scrapes the deployment."""

import json
import math
import re
import subprocess
import time
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import pytest
import yaml

from tests.support.endpoint import pick
from tests.support.programs import program
from tests.support.served import fetch
from tests.support.stores import free_ports

FOLDER = Path(__file__).parents[2] / "deploy/observability"
QUERIES = [
    (f"{path.stem}: {panel['title']}", target["expr"].replace("$__rate_interval", "10m"))
    for path in sorted((FOLDER / "dashboards").glob("*.json"))
    for panel in json.loads(path.read_text())["panels"]
    for target in panel["targets"]
]
RULES = {
    rule["alert"]: rule["expr"]
    for group in yaml.safe_load((FOLDER / "alerts.yaml").read_bytes())["groups"]
    for rule in group["rules"]
}


class Prometheus:
    def __init__(self, address):
        self._address = address

    def numbers(self, query):
        reply = json.loads(
            fetch(f"http://{self._address}/api/v1/query?{urlencode({'query': query})}")
        )
        values = (float(series["value"][1]) for series in reply["data"]["result"])
        return [value for value in values if math.isfinite(value)]

    def wait_for_scrapes(self):
        """Until every service has been scraped since now."""
        # Only a bare selector keeps its sample's time: any expression is stamped with the present.
        query = f"timestamp(up) > {time.time()} and up == 1"
        deadline = time.monotonic() + 120
        while time.monotonic() < deadline:
            try:
                if len(self.numbers(query)) == 4:
                    return
            except OSError:
                pass  # It is still starting.
            time.sleep(0.3)
        pytest.fail("Prometheus does not scrape all four services")


@pytest.fixture
def prometheus(deployment, tmp_path):
    targets = [urlsplit(served.metrics_url).netloc for served in deployment.services.values()]
    settings = {
        "global": {"scrape_interval": "2s"},
        "scrape_configs": [{"job_name": "trodden", "static_configs": [{"targets": targets}]}],
        "rule_files": [str(FOLDER / "alerts.yaml")],
    }
    (tmp_path / "prometheus.yml").write_text(json.dumps(settings))
    address = f"127.0.0.1:{free_ports(1)[0]}"
    command = [program("prometheus"), "--config.file=prometheus.yml", "--log.level=error"]
    command += ["--storage.tsdb.path=data", f"--web.listen-address={address}"]
    with subprocess.Popen(command, cwd=tmp_path) as process:
        try:
            yield Prometheus(address)
        finally:
            process.terminate()


def ask_a_model(lab, deployment, intent):
    lab.pages |= {
        "/": "<a href=/ferry>Ferry</a><a href=/bus>Bus</a>",
        "/ferry": "<h1>Sailings</h1>",
    }
    lab.write(f'steps: [{{intent: {intent}, assert: page contains "Sailings"}}]')
    deployment.model.script(pick("Ferry"))
    return lab.run(mode="agent", timeout=5)


def test_every_query_of_the_dashboards_returns_data(deployment, lab, prometheus):
    # A rate needs a series that rises after it was first seen.
    assert ask_a_model(lab, deployment, "Cross the water")["model_calls"] == 1
    assert ask_a_model(lab, deployment, "Cross the water")["model_calls"] == 0
    prometheus.wait_for_scrapes()
    assert ask_a_model(lab, deployment, "Travel by sea")["model_calls"] == 1
    assert ask_a_model(lab, deployment, "Travel by sea")["model_calls"] == 0
    page = "<h1>Draft</h1><p>Dear all</p><button onclick=\"say('Gone')\">{}</button>"
    lab.record(page.format("Delete"), 'steps: [{intent: Delete it, assert: page contains "Gone"}]')
    assert lab.run(page.format("Remove"), timeout=5)["status"] == "healed"
    prometheus.wait_for_scrapes()

    found = [(panel, prometheus.numbers(query)) for panel, query in QUERIES]
    assert len(found) > 20
    assert [panel for panel, numbers in found if not numbers] == []
    idle = ("in flight", "in use", "in the queue", "under way", "Wait for", "again", "refused")
    flat = [panel for panel, numbers in found if not any(numbers)]
    assert [panel for panel in flat if not any(words in panel for words in idle)] == []

    for metric in set(re.findall(r"trodden_\w+", " ".join(RULES.values()))):
        assert prometheus.numbers(metric), metric


def test_each_alert_fires_when_it_should():
    tests = FOLDER / "alerts.test.yaml"
    subprocess.run([program("promtool"), "test", "rules", tests], check=True)
    cases = (
        case
        for test in yaml.safe_load(tests.read_bytes())["tests"]
        for case in test["alert_rule_test"]
    )
    assert {case["alertname"] for case in cases if case["exp_alerts"]} == set(RULES)
