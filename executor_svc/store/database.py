"""Opens SQLite or PostgreSQL, brings the tables up to date, and gives transactions."""

import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from enum import IntEnum
from functools import cached_property
from pathlib import Path

import sqlalchemy as sa
from sqlalchemy.exc import SQLAlchemyError

from executor_svc.store.encryption import JobCipher
from executor_svc.store.models import Change, StoreError
from executor_svc.store.tables import REVISION, metadata

MIGRATIONS = Path(__file__).with_name("migrations")
_POSTGRES = {
    "connect_timeout": 10,
    "tcp_user_timeout": 30_000,
    # A replica that is frozen in a transaction must not hold up the others.
    "options": "-c idle_in_transaction_session_timeout=10s -c statement_timeout=30s",
}
_version = sa.Table(
    "alembic_version", sa.MetaData(), sa.Column("version_num", sa.String(32), primary_key=True)
)


class Lock(IntEnum):
    """Work that only one replica may do at a time."""

    SCHEMA = 0x7472_6F64_0001
    SUBMITTING = SCHEMA + 1
    LEASING = SCHEMA + 2
    CACHING = SCHEMA + 3


class Transaction:
    def __init__(self, connection: sa.Connection, seal: JobCipher) -> None:
        self.connection, self.seal = connection, seal
        self.execute = connection.execute
        self.changes: list[Change] = []
        self._shared = connection.dialect.name == "postgresql"

    @cached_property
    def now(self) -> float:
        if not self._shared:
            return time.time()
        return float(self.execute(_CLOCK).scalar_one())

    def lock(self, what: Lock) -> None:
        """Until the transaction ends. On SQLite, one that writes has locked everything."""
        if self._shared:
            self.execute(_LOCK, {"what": int(what)})


_CLOCK = sa.text("SELECT extract(epoch FROM clock_timestamp())")
_LOCK = sa.text("SELECT pg_advisory_xact_lock(:what)")


class Database:
    """At a PostgreSQL or SQLite URL, or in an SQLite file. It is opened on first use."""

    def __init__(self, place: str | Path, keys: Sequence[str] = ()) -> None:
        self._seal = JobCipher(keys)
        self._url = _url_of(place)
        self._sqlite = self._url.drivername == "sqlite"
        self._engine: sa.Engine | None = None
        self._turn = threading.RLock()

    def __str__(self) -> str:
        if self._sqlite:
            return self._url.database or "memory"
        return f"{self._url.host or 'PostgreSQL'}/{self._url.database or ''}"

    @contextmanager
    def transaction(self, *, write: bool) -> Iterator[Transaction]:
        try:
            with self._turn:
                self._engine = engine = self._engine or self._open()
            with self._begin(engine, write) as transaction:
                yield transaction
        except (SQLAlchemyError, OSError) as error:
            if self._sqlite and self._url.database:
                self._engine = None  # If the file has been deleted, the next use makes a new one.
            cause = str(getattr(error, "orig", None) or error).partition("\n")[0]
            raise StoreError(f"the store in {self} cannot be used: {cause}") from None

    def close(self) -> None:
        with self._turn:
            if self._engine:
                self._engine.dispose()

    @contextmanager
    def _begin(self, engine: sa.Engine, write: bool) -> Iterator[Transaction]:
        with self._turn if self._sqlite else nullcontext(), engine.begin() as connection:
            if self._sqlite:
                connection.exec_driver_sql("BEGIN IMMEDIATE" if write else "BEGIN")
            yield Transaction(connection, self._seal)

    def _open(self) -> sa.Engine:
        engine = self._sqlite_engine() if self._sqlite else self._postgres_engine()
        try:
            with self._begin(engine, write=False) as transaction:
                current = _revision(transaction) == REVISION
            if not current:
                with self._begin(engine, write=True) as transaction:
                    _migrate(transaction)
        except BaseException:
            engine.dispose()
            raise
        return engine

    def _sqlite_engine(self) -> sa.Engine:
        if self._url.database:
            Path(self._url.database).parent.mkdir(parents=True, exist_ok=True)
        options = {"isolation_level": None, "check_same_thread": False, "timeout": 30}
        # A file is opened anew each time, since a person may delete it meanwhile.
        pool = sa.NullPool if self._url.database else sa.StaticPool
        return sa.create_engine(
            self._url, poolclass=pool, connect_args=options, hide_parameters=True
        )

    def _postgres_engine(self) -> sa.Engine:
        options = {name: value for name, value in _POSTGRES.items() if name not in self._url.query}
        try:
            return sa.create_engine(self._url, connect_args=options, hide_parameters=True)
        except ImportError:
            raise OSError("PostgreSQL needs `pip install 'trodden[server]'`") from None


def _url_of(place: str | Path) -> sa.URL:
    if isinstance(place, Path):
        return sa.URL.create("sqlite", database=str(place))
    try:
        url = sa.make_url(place)
    except (SQLAlchemyError, ValueError):
        raise StoreError("the database's URL is malformed") from None
    return url if url.drivername == "sqlite" else url.set(drivername="postgresql+psycopg")


def _revision(transaction: Transaction) -> str | None:
    if not sa.inspect(transaction.connection).has_table(_version.name):
        return None
    revision: str | None = transaction.execute(sa.select(_version.c.version_num)).scalar()
    return revision


def _migrate(transaction: Transaction) -> None:
    transaction.lock(Lock.SCHEMA)
    revision = _revision(transaction)
    if revision is None:
        # The same tables as the migrations give, without the time that loading Alembic takes.
        metadata.create_all(transaction.connection)
        _version.create(transaction.connection, checkfirst=True)
        transaction.execute(sa.insert(_version).values(version_num=REVISION))
    elif revision != REVISION:
        upgrade(transaction.connection)


def upgrade(connection: sa.Connection, revision: str = "head") -> None:
    from alembic import command
    from alembic.config import Config
    from alembic.util import CommandError

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    try:
        command.upgrade(config, revision)
    except CommandError:
        raise OSError("a newer Trodden has written it; upgrade this one") from None
