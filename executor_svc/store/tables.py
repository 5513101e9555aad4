"""The tables as they are now. A change to them needs a migration.

Times are seconds since 1970 by the database's clock, so the replicas' clocks need not agree.
"""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Float,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
    Text,
)

REVISION = "2"

metadata = MetaData()

plans = Table(
    "plans",
    metadata,
    Column("key", String(64), primary_key=True),
    Column("answer", LargeBinary, nullable=False),
    Column("passed_at", Float, nullable=False, index=True),
)

runs = Table(
    "runs",
    metadata,
    Column("number", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    Column("id", String(32), nullable=False, unique=True),
    Column("key", String(64), unique=True),
    Column("digest", String(64)),
    # A RunInfo. The three columns after it repeat parts of it, for queries.
    Column("info", LargeBinary, nullable=False),
    Column("state", Integer, nullable=False),
    Column("status", Integer, nullable=False),
    Column("rank", Integer, nullable=False),
    Column("sequence", Integer, nullable=False),
    Column("submitted_at", Float, nullable=False),
    Column("ended_at", Float, index=True),
    Column("embedded", Boolean, nullable=False, default=False),
    # Until it ends. The first two, a Job and a CaseResult, are encrypted.
    Column("sealed", LargeBinary),
    Column("outline", LargeBinary),
    Column("need", Text),
    Column("traceparent", Text),
    Column("restartable", Boolean, nullable=False, default=False),
    Column("acted", Boolean, nullable=False, default=False),
    Column("cancelled", Boolean, nullable=False, default=False),
    Column("unsuited_since", Float),
    # While it runs. Otherwise they are null, which a unique index lets repeat.
    Column("device", Text),
    Column("slot", Integer),
    Column("epoch", BigInteger),
    Column("lease_until", Float),
    Index("one_run_a_slot", "device", "slot", unique=True),
    Index("queue", "state", "rank", "number"),
)

events = Table(
    "events",
    metadata,
    Column("run", String(32), primary_key=True),
    Column("sequence", Integer, primary_key=True),
    Column("event", LargeBinary, nullable=False),
)

files = Table(
    "files",
    metadata,
    Column("sha256", String(64), primary_key=True),
    Column("used_at", Float, nullable=False),
)

agents = Table(
    "agents",
    metadata,
    Column("name", Text, primary_key=True),
    Column("address", Text, nullable=False),
    Column("draining", Boolean, nullable=False),
    Column("alive_until", Float, nullable=False),
)

devices = Table(
    "devices",
    metadata,
    Column("id", Text, primary_key=True),
    Column("agent", Text, nullable=False, index=True),
    # A Device, of which the next two columns repeat parts.
    Column("offer", LargeBinary, nullable=False),
    Column("slots", Integer, nullable=False),
    Column("usable", Boolean, nullable=False),
    Column("withdrawn_at", Float),
    Column("resting_until", Float, nullable=False, default=0),
    Column("epoch", BigInteger, nullable=False, default=0),
)
