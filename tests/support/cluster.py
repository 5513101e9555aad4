"""The chart's release on the cluster that tests/cluster/node.sh has started."""

import base64
import json
import subprocess
import time
from pathlib import Path
from urllib.request import urlopen

from prometheus_client.parser import text_string_to_metric_families

ROOT = Path(__file__).parents[2]
CHART = ROOT / "deploy/helm/trodden"
PATIENCE = 900


def output(*command, stdin=None):
    done = subprocess.run(command, input=stdin, capture_output=True, text=True, timeout=PATIENCE)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def kubectl(*arguments, stdin=None):
    return output("kubectl", *arguments, stdin=stdin)


def get(*what):
    return json.loads(kubectl("get", *what, "--output=json"))


def helm(*command, values):
    files = ("--values", ROOT / "tests/cluster/values.yaml", "--values", "-")
    return output("helm", *command, "trodden", CHART, *files, stdin=json.dumps(values))


def until(condition, seconds=2):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, kubectl("get", "pods")
        time.sleep(seconds)
    return found


def for_pods(address):
    """An address on the node's loopback, as a pod reaches it."""
    return address.replace("127.0.0.1", "10.200.0.2")


def secret(name, key):
    return base64.b64decode(get("secret", name)["data"][key]).decode()


def pods(service):
    """The addresses of those that are ready and not stopping, by name."""
    return {
        pod["metadata"]["name"]: pod["status"]["podIP"]
        for pod in get("pods", f"--selector=app.kubernetes.io/component={service}")["items"]
        if "deletionTimestamp" not in pod["metadata"]
        and any(each["ready"] for each in pod["status"].get("containerStatuses", ()))
    }


def metric(address, name, **labels):
    with urlopen(f"http://{address}:9461/metrics", timeout=60) as reply:
        families = text_string_to_metric_families(reply.read().decode())
    samples = (sample for family in families for sample in family.samples)
    return sum(s.value for s in samples if s.name == name and labels.items() <= s.labels.items())
