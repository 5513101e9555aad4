import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from executor_svc.store.database import Database, upgrade
from executor_svc.store.plans import PlanCache
from executor_svc.store.tables import REVISION, metadata
from executor_svc.store.terms import StoreError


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
