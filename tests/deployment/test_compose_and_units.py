import json
import os
import plistlib
import re
import subprocess
import sys
from pathlib import Path

from tests.support.programs import program

ROOT = Path(__file__).parents[2]
COMPOSE, HOST = ROOT / "deploy/compose", ROOT / "deploy/host"


def compose_config(**env):
    command = [program("docker-compose"), "--env-file", os.devnull, "config", "--format=json"]
    return subprocess.run(command, cwd=COMPOSE, env=env, capture_output=True, text=True)


def test_compose_is_valid_mounts_what_exists_and_opens_only_loopback():
    done = compose_config(TRODDEN_TOKEN="t" * 32, GRAFANA_PASSWORD="p")
    assert (done.returncode, done.stderr) == (0, "")
    services = json.loads(done.stdout)["services"]
    assert {port["host_ip"] for s in services.values() for port in s.get("ports", ())} == {
        "127.0.0.1"
    }
    mounts = [each for service in services.values() for each in service.get("volumes", ())]
    files = [Path(each["source"]) for each in mounts if each["type"] == "bind"]
    assert len(files) == 5 and all(file.exists() for file in files)
    build = services["executor"]["build"]
    assert Path(build["context"], build["dockerfile"]).exists()


def test_compose_has_no_default_token():
    done = compose_config(GRAFANA_PASSWORD="p")
    assert done.returncode and "TRODDEN_TOKEN" in done.stderr


def test_prometheus_accepts_its_configuration(tmp_path):
    for file in (COMPOSE / "prometheus.yaml", ROOT / "deploy/observability/alerts.yaml"):
        (tmp_path / file.name).write_bytes(file.read_bytes())
    subprocess.run(
        [program("promtool"), "check", "config", tmp_path / "prometheus.yaml"], check=True
    )


def test_systemd_accepts_the_unit(tmp_path):
    unit = tmp_path / "trodden-device.service"
    text = (HOST / unit.name).read_text()
    unit.write_text(text.replace("/opt/trodden/bin/trodden", f"{sys.executable} -m trodden"))
    command = [program("systemd-analyze"), "verify", "--recursive-errors=no", unit]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0 and unit.name not in done.stderr, done.stderr


def test_launchd_starts_the_agent_as_systemd_does():
    job = plistlib.loads((HOST / "trodden.device.plist").read_bytes())
    unit = (HOST / "trodden-device.service").read_text()
    assert f"ExecStart={' '.join(job['ProgramArguments'])}\n" in unit
    names = set(re.findall(r"TRODDEN_\w+", unit + (HOST / "device.env").read_text()))
    assert job["EnvironmentVariables"].keys() ^ names == {"PATH", "TRODDEN_HOME"}
    assert job["ExitTimeOut"] > int(job["ProgramArguments"][-1])
