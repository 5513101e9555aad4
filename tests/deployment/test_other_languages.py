"""The examples, built from freshly generated code and run against real services."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.certificates import Authority
from tests.support.programs import program
from tests.support.served import Served

ROOT = Path(__file__).parents[2]
AGENT, CLIENTS = ROOT / "examples/device-agent", ROOT / "examples/clients"
JARS = (
    "protobuf",
    "grpc-api",
    "grpc-stub",
    "grpc-protobuf",
    "guava",
    "geronimo-annotation-1.3-spec",
)


def attempt(*command, cwd=ROOT, **env):
    return subprocess.run(
        command, cwd=cwd, env=os.environ | env, capture_output=True, text=True, timeout=900
    )


def succeed(*command, **options):
    done = attempt(*command, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def generate(language, folder):
    template = f"protos/generate/{language}.yaml"
    succeed(program("buf"), "generate", "protos", "--template", template, "--output", folder)


def built_with_npm(folder, main):
    """The command that `npm start` runs, without npm between it and a signal."""
    npm = program("npm")
    succeed(npm, "install", "--no-package-lock", "--no-audit", "--prefer-offline", cwd=folder)
    succeed(npm, "run", "generate", cwd=folder)
    succeed(npm, "run", "check", cwd=folder)
    return [program("node"), "--import", folder / "node_modules/tsx/dist/loader.mjs", folder / main]


def built_with_go(gopath):
    """Against Debian's gRPC packages, so that it needs no module proxy."""
    folder = shutil.copytree(CLIENTS / "go", gopath / "src/trodden.example/client")
    generate("go", folder)
    env = {"GO111MODULE": "off", "CGO_ENABLED": "0", "GOPATH": f"{gopath}:/usr/share/gocode"}
    succeed(program("go"), "build", "-o", "client", cwd=folder, **env)
    return [folder / "client"]


@pytest.fixture(scope="module", params=["typescript", "go"])
def client(request, tmp_path_factory, deployment):
    if request.param == "go":
        command = built_with_go(tmp_path_factory.mktemp("gopath"))
    else:
        command = built_with_npm(CLIENTS / "typescript", "submit.ts")
    # Node wants a name in a TLS address.
    address = deployment.address.replace("127.0.0.1", "localhost")
    return lambda *more, **env: attempt(
        *command, address, deployment.app, *more, **deployment.env | env
    )


def test_a_client_submits_a_case_and_follows_it(client):
    done = client()
    assert done.returncode == 0, done.stdout + done.stderr
    *actions, verdict = done.stdout.splitlines()
    assert any("mug" in action for action in actions) and "Find a mug: STATUS_PASSED" in verdict


def test_a_client_reports_a_failed_case(client):
    done = client("Golden Mug")
    assert done.returncode == 1 and "STATUS_FAILED" in done.stdout


def test_a_client_with_a_wrong_token_is_refused(client):
    done = client(TRODDEN_TOKEN="not-the-right-token")
    assert done.returncode == 3 and "the token is wrong" in done.stderr


def test_the_generated_java_compiles(tmp_path):
    generate("java", tmp_path)
    classpath = os.pathsep.join(f"/usr/share/java/{name}.jar" for name in JARS)
    sources = tmp_path.glob("gen/**/*.java")
    quick = "-J-XX:TieredStopAtLevel=1"
    succeed(
        program("javac"), quick, "-encoding", "UTF-8", "-cp", classpath, "-d", tmp_path, *sources
    )
    assert (tmp_path / "trodden/v1/ExecutorServiceGrpc.class").exists()


@pytest.fixture(scope="module")
def agent(tmp_path_factory):
    """The TypeScript device agent's address, and the settings that it shares with its callers."""
    authority = Authority(tmp_path_factory.mktemp("agent"))
    env = authority.issue("agent") | {"TRODDEN_TLS_CA": str(authority.path)}
    env["TRODDEN_TOKEN"] = "a-token-for-the-notes-agent"
    with subprocess.Popen(
        built_with_npm(AGENT, "src/main.ts"),
        env=os.environ | env | {"TRODDEN_LISTEN": "127.0.0.1:0"},
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            yield process.stdout.readline().split()[-1], env
        finally:
            process.kill()


def conformance(address, env, *options):
    return attempt(
        *(sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "tests/conformance"),
        *options,
        TRODDEN_CONFORMANCE_AGENT=address,
        TRODDEN_CONFORMANCE_DEVICE="android://notes",
        TRODDEN_CONFORMANCE_APP="example.notes",
        **env,
    )


def test_the_typescript_agent_passes_the_conformance_suite(agent):
    done = conformance(*agent)
    assert done.returncode == 0 and " passed, 2 skipped" in done.stdout, done.stdout


def test_the_typescript_agent_demands_its_token(agent):
    address, env = agent
    done = conformance(address, env | {"TRODDEN_TOKEN": "not-the-right-token"}, "-k", "well_formed")
    assert done.returncode == 1 and "UNAUTHENTICATED" in done.stdout


def test_a_case_is_recorded_and_replayed_on_the_typescript_agent(agent, tmp_path):
    address, env = agent
    with (
        Served("perception", tmp_path / "perception.log", env) as perception,
        Served("planner", tmp_path / "planner.log", env) as planner,
    ):
        peers = {"TRODDEN_DEVICE_AGENT": address, "TRODDEN_HOME": str(tmp_path)}
        peers |= {f"TRODDEN_{s.name.upper()}": s.ready().address for s in (perception, planner)}
        with Served("executor", tmp_path / "executor.log", env | peers) as executor:
            command = [sys.executable, "-m", "trodden", "run", AGENT / "notes.yaml"]
            command += ["--server", executor.ready().address, "--device", "android://notes"]
            for mode in ("auto", "replay"):
                succeed(*command, "--mode", mode, "--scripts", tmp_path, "--out", tmp_path, **env)
    assert "Buy milk" in (tmp_path / "notes.script.yaml").read_text()
