"""`trodden serve` as a process, on loopback."""

import json
import os
import re
import subprocess
import sys
import urllib.request

from prometheus_client.parser import text_string_to_metric_families


def fetch(url):
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url) as reply:
        return reply.read().decode()


class Served:
    """Starts at once, so that several start together. `ready` waits until it listens."""

    def __init__(self, name, log, env=None, listen="127.0.0.1:0"):
        self.name, self.log = name, log
        command = [sys.executable, "-m", "trodden", "serve", name]
        command += ["--listen", listen, "--metrics", "127.0.0.1:0"]
        with log.open("ab") as file:
            self.process = subprocess.Popen(
                command,
                stdout=subprocess.PIPE,
                stderr=file,
                text=True,
                env=os.environ | (env or {}),
            )

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.process.terminate()
        try:
            self.process.communicate(timeout=60)
        finally:
            self.process.kill()

    def ready(self):
        said = re.search(r"on (\S+); metrics at (\S+)", self.process.stdout.readline())
        assert said, self.log.read_text()
        self.address, self.metrics_url = said.groups()
        return self

    def total(self, metric, **labels):
        """The sum of its samples with these labels, or None if there is none."""
        values = [
            sample.value
            for family in text_string_to_metric_families(fetch(self.metrics_url))
            for sample in family.samples
            if sample.name == metric and labels.items() <= sample.labels.items()
        ]
        return sum(values) if values else None

    def logged(self):
        """gRPC's core writes lines of its own form, which are left out."""
        return [json.loads(line) for line in self.log.read_text().splitlines() if line[:1] == "{"]
