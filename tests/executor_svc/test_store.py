import subprocess
import sys

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from executor_svc.store.database import Database, upgrade
from executor_svc.store.models import StoreError
from executor_svc.store.plans import PlanCache
from executor_svc.store.tables import REVISION, metadata


def older_store(path, *statements):
    with sa.create_engine(f"sqlite:///{path}", poolclass=sa.NullPool).begin() as connection:
        upgrade(connection, "1")
        for statement in statements:
            connection.exec_driver_sql(statement)
    return Database(path)


def test_the_migrations_give_the_tables_and_keep_what_is_there(tmp_path):
    database = older_store(tmp_path / "store.db", "INSERT INTO plans VALUES ('a', x'31', 1e10)")

    assert PlanCache(database).get("a") == b"1"
    with database.transaction(write=False) as tx:
        migrated = MigrationContext.configure(tx.connection)
        assert compare_metadata(migrated, metadata) == []
        assert migrated.get_current_revision() == REVISION


def test_a_store_that_a_newer_version_wrote_is_refused(tmp_path):
    database = older_store(tmp_path / "store.db", "UPDATE alembic_version SET version_num = '999'")

    with pytest.raises(StoreError, match="newer Trodden"), database.transaction(write=False):
        pass


def test_plans_outlive_the_process_until_they_are_dropped(tmp_path):
    PlanCache(Database(tmp_path / "new" / "store.db")).change({"a": b"1", "b": b"2"}, [])
    cache = PlanCache(Database(tmp_path / "new" / "store.db"))
    cache.change({"a": b"3"}, ["b"])

    assert (cache.get("a"), cache.get("b")) == (b"3", None)


def test_a_damaged_store_is_an_empty_one_and_is_left_alone(tmp_path, caplog):
    (path := tmp_path / "store.db").write_text("not a database " * 20)
    cache = PlanCache(Database(path))
    cache.change({"a": b"1"}, [])

    assert cache.get("a") is None
    assert "cannot be used" in caplog.text
    assert path.read_text().startswith("not a database")


KILLED_AT_EACH_STATEMENT = """
import asyncio, itertools, os, sqlite3, sys
from pathlib import Path
import sqlalchemy as sa
from executor_svc.store import database, leases, runs
from executor_svc.store.access import Store
from trodden_core.v1 import result_pb2, run_pb2

def keep(path, name):
    info = run_pb2.RunInfo(id=name, state=run_pb2.RUN_STATE_FINISHED)
    result = result_pb2.CaseResult(name=name, log=["a line" * 1000] * 20)
    asyncio.run(Store(path).write(lambda r: r.runs.add_embedded(info, result, 9)))

def die_at(moment):
    def count(statement, seen=itertools.count()):
        if next(seen) == moment:
            os.kill(os.getpid(), 9)

    def watch(connection, _):
        connection.execute("pragma cache_size = 1")  # So that a transaction reaches the file early.
        connection.set_trace_callback(count)

    sa.event.listen(sa.Engine, "connect", watch)

for moment in itertools.count():
    path = Path(sys.argv[1], f"{moment}.db")
    if not os.fork():
        die_at(moment)
        keep(path, "first")
        os._exit(0)
    killed = os.wait()[1]
    keep(path, "next")
    with sqlite3.connect(path) as kept:
        count = "select count(*) from runs"
        whole = "select id from runs join events on run = id order by id"
        assert kept.execute("pragma integrity_check").fetchall() == [("ok",)]
        assert len(kept.execute(whole).fetchall()) == kept.execute(count).fetchone()[0]
        print(*(name for name, in kept.execute(whole)), flush=True)
    if not killed:
        break
"""


@pytest.mark.slow
def test_a_kill_at_any_statement_leaves_a_run_whole_or_absent(tmp_path):
    command = [sys.executable, "-c", KILLED_AT_EACH_STATEMENT, tmp_path]
    *killed, spared = subprocess.check_output(command, text=True).splitlines()
    assert len(killed) > 20 and set(killed) == {"next"} and spared == "first next"
