"""A deployment as a team runs it: four processes with TLS and a token, on PostgreSQL."""

import os
import secrets
import subprocess
import sys
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

import pytest

import trodden
from tests.support.certificates import Authority
from tests.support.collector import Collector
from tests.support.endpoint import Endpoint
from tests.support.lab import Lab
from tests.support.served import Served
from tests.support.stores import free_ports, postgres
from trodden.demo.shop import Shop

SERVICES = ("executor", "device", "perception", "planner")


@dataclass
class Deployment:
    services: dict[str, Served]
    token: str
    ca: Path
    app: str
    """The demo shop."""
    model: Endpoint
    collector: Collector
    settings: dict[str, dict[str, str]]
    """Each service's environment, to start another replica with."""

    @property
    def addresses(self):
        return {name: served.address for name, served in self.services.items()}

    @property
    def address(self):
        return self.addresses["executor"]

    @property
    def env(self):
        """What a client needs."""
        return {"TRODDEN_TOKEN": self.token, "TRODDEN_TLS_CA": str(self.ca)}

    def run(self, *arguments, **env):
        """`trodden run --server`, as a process."""
        return subprocess.run(
            [sys.executable, "-m", "trodden", "run", "--server", self.address, *arguments],
            env=os.environ | self.env | self.collector.env | env,
            capture_output=True,
            text=True,
            timeout=240,
        )


@pytest.fixture(scope="session")
def deployment(tmp_path_factory):
    folder = tmp_path_factory.mktemp("deployment")
    authority, token, model = Authority(folder), secrets.token_hex(16), Endpoint()
    (folder / "token").write_text(f"{token}\n")
    with ExitStack() as exits:
        exits.callback(model.close)
        collector = exits.enter_context(Collector())
        shop = exits.enter_context(Shop())
        database = exits.enter_context(postgres(folder))
        at = {name: f"127.0.0.1:{p}" for name, p in zip(SERVICES, free_ports(4), strict=True)}
        own = {
            "executor": {
                "TRODDEN_DATABASE_URL": database,
                "TRODDEN_STORE_KEY": secrets.token_hex(32),
                "TRODDEN_EVIDENCE": str(folder / "evidence"),
                "TRODDEN_POOL_HEARTBEAT_SECONDS": "3",
                "TRODDEN_DEVICE_AGENT": "none",
                "TRODDEN_PERCEPTION": at["perception"],
                "TRODDEN_PLANNER": at["planner"],
            },
            "device": {"TRODDEN_EXECUTOR": at["executor"], "TRODDEN_ALLOWED_HOSTS": "127.0.0.1"},
            "perception": {},
            "planner": {"TRODDEN_MODEL_URL": model.url},
        }
        services = {}
        for name in SERVICES:
            env = own[name]
            env |= authority.issue(name) | collector.env
            env |= {
                "TRODDEN_HOME": str(folder / name),
                "TRODDEN_TOKEN_FILE": str(folder / "token"),
                "TRODDEN_TLS_CA": str(authority.path),
                "TRODDEN_LOG_LEVEL": "debug",
            }
            services[name] = exits.enter_context(
                Served(name, folder / f"{name}.log", env, at[name])
            )
        for served in services.values():
            served.ready()
        yield Deployment(services, token, authority.path, shop.url(), model, collector, own)


@pytest.fixture
def lab(tmp_path, deployment, monkeypatch):
    """Runs cases through the deployment, on pages that the test writes."""
    for name, value in deployment.env.items():
        monkeypatch.setenv(name, value)
    with trodden.Stack(deployment.address) as stack:
        lab = Lab(tmp_path, stack)
        yield lab
        lab.close()
