"""The tests of durable runs and the pool, on PostgreSQL and S3-compatible storage."""

import asyncio
import secrets

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from executor_svc.store.database import Database, upgrade
from executor_svc.store.plans import PlanCache
from executor_svc.store.tables import metadata
from tests.executor_svc.test_runs import *  # noqa: F403
from tests.support.stores import new_database, postgres, seaweedfs


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with postgres(tmp_path_factory.mktemp("postgres")) as url:
        yield url


@pytest.fixture(scope="module")
def bucket(tmp_path_factory):
    with seaweedfs(tmp_path_factory.mktemp("s3")) as env, pytest.MonkeyPatch.context() as patch:
        place = env.pop("TRODDEN_EVIDENCE")
        for name, value in env.items():
            patch.setenv(name, value)
        yield place


@pytest.fixture
def stores(server, bucket):
    return new_database(server), f"{bucket}/{secrets.token_hex(4)}"


@pytest.mark.parametrize("revision", [None, "1"])
async def test_replicas_that_start_at_once_share_one_schema_and_one_plan_cache(server, revision):
    url = new_database(server)
    if revision:
        driven = url.replace("postgresql", "postgresql+psycopg")
        with sa.create_engine(driven, poolclass=sa.NullPool).begin() as connection:
            upgrade(connection, revision)
    databases = [Database(url) for _ in range(4)]

    def start(number):
        with databases[number].transaction(write=False):
            pass
        PlanCache(databases[number]).change({"shared": b"1", str(number): b"2"}, [])

    await asyncio.gather(*(asyncio.to_thread(start, number) for number in range(4)))

    assert [PlanCache(databases[0]).get(key) for key in "0123"] == [b"2"] * 4
    with databases[0].transaction(write=False) as tx:
        assert compare_metadata(MigrationContext.configure(tx.connection), metadata) == []
    for database in databases:
        database.close()
