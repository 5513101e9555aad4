from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from executor_svc.store.database import open_database
from executor_svc.store.plans import PlanCache
from executor_svc.store.tables import metadata


def test_the_migrations_give_the_tables(tmp_path):
    with open_database(tmp_path / "new" / "store.db").connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_plans_outlive_the_process_until_they_are_dropped(tmp_path):
    PlanCache(tmp_path / "store.db").change({"a": b"1", "b": b"2"}, [])
    cache = PlanCache(tmp_path / "store.db")
    cache.change({"a": b"3"}, ["b"])

    assert (cache.get("a"), cache.get("b")) == (b"3", None)


def test_a_damaged_store_is_an_empty_one_and_is_left_alone(tmp_path, caplog):
    (path := tmp_path / "store.db").write_text("not a database " * 20)
    cache = PlanCache(path)
    cache.change({"a": b"1"}, [])

    assert cache.get("a") is None
    assert "cannot be used" in caplog.text
    assert path.read_text().startswith("not a database")
