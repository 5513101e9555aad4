"""PostgreSQL and SeaweedFS, started on loopback for as long as a block lasts."""

import json
import os
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from tests.support.programs import program

_START_SECONDS = 120


def free_ports(count: int) -> list[int]:
    with ExitStack() as sockets:
        bound = [sockets.enter_context(socket.socket()) for _ in range(count)]
        for each in bound:
            each.bind(("127.0.0.1", 0))
        return [each.getsockname()[1] for each in bound]


@contextmanager
def postgres(folder: Path) -> Iterator[str]:
    """Yields the URL of an empty database. The server's log is in the folder."""
    import psycopg

    # PostgreSQL refuses to run as root, and another user cannot reach pytest's folders.
    user = "nobody" if os.geteuid() == 0 else None
    (port,) = free_ports(1)
    with tempfile.TemporaryDirectory(prefix="trodden-postgres-") as data:
        if user:
            shutil.chown(data, user)
        create = [program("initdb"), "-D", data, "-U", "trodden", "-A", "trust", "-E", "UTF8"]
        create += ["--no-sync", "--no-locale"]
        subprocess.run(create, user=user, cwd=data, check=True, stdout=subprocess.DEVNULL)
        command = [program("postgres"), "-D", data, "-h", "127.0.0.1", "-p", str(port), "-k", ""]
        url = f"postgresql://trodden@127.0.0.1:{port}/postgres"
        with _server(command, Path(folder, "postgres.log"), signal.SIGQUIT, user=user, cwd=data):
            _until(lambda: psycopg.connect(url).close(), psycopg.OperationalError)
            yield url


def new_database(url):
    """The URL of another empty database on the same server."""
    import psycopg

    name = f"test_{secrets.token_hex(4)}"
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return f"{url.rpartition('/')[0]}/{name}"


@contextmanager
def seaweedfs(folder):
    """Yields the environment variables with which an executor keeps its evidence there."""
    import boto3
    from botocore.exceptions import BotoCoreError, ClientError

    data = Path(folder, "seaweedfs")
    data.mkdir(parents=True)
    key, secret = "trodden", secrets.token_hex(16)
    identity = {"name": key, "credentials": [{"accessKey": key, "secretKey": secret}]}
    (data / "s3.json").write_text(json.dumps({"identities": [identity | {"actions": ["Admin"]}]}))
    names = [
        f"{part}.port{kind}"
        for part in ("master", "volume", "filer", "s3")
        for kind in ("", ".grpc")
    ]
    ports = dict(zip(names, free_ports(len(names)), strict=True))
    command = [program("weed"), "server", "-s3", "-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-dir=."]
    command += [f"-{name}={port}" for name, port in ports.items()]
    command += ["-s3.config=s3.json", "-s3.port.iceberg=0", "-master.telemetry=false"]
    command += ["-s3.localSocket=s3.sock", "-filer.localSocket=filer.sock"]
    command += ["-master.volumeSizeLimitMB=64", "-volume.max=100", "-volume.minFreeSpace=64MiB"]
    endpoint = f"http://127.0.0.1:{ports['s3.port']}"
    client = boto3.client(
        "s3",
        "us-east-1",
        endpoint_url=endpoint,
        aws_access_key_id=key,
        aws_secret_access_key=secret,
    )
    with _server(command, Path(folder, "seaweedfs.log"), signal.SIGKILL, cwd=data):
        _until(lambda: socket.create_connection(("127.0.0.1", ports["s3.port"])).close(), OSError)
        _until(client.list_buckets, (BotoCoreError, ClientError))
        yield {
            "TRODDEN_EVIDENCE": "s3://evidence/trodden",
            "AWS_ENDPOINT_URL": endpoint,
            "AWS_ACCESS_KEY_ID": key,
            "AWS_SECRET_ACCESS_KEY": secret,
            "AWS_DEFAULT_REGION": "us-east-1",
            "AWS_EC2_METADATA_DISABLED": "true",
        }


@contextmanager
def _server(command, log, stop, **options):
    with log.open("ab") as file:
        process = subprocess.Popen(command, stdout=file, stderr=file, **options)
    try:
        yield
    finally:
        process.send_signal(stop)
        process.wait()


def _until(attempt, errors):
    deadline = time.monotonic() + _START_SECONDS
    while True:
        try:
            return attempt()
        except errors:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.1)
