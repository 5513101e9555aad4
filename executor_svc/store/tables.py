"""The tables as they are now. A change to them needs a migration."""

from sqlalchemy import Column, Float, LargeBinary, MetaData, String, Table

metadata = MetaData()

plans = Table(
    "plans",
    metadata,
    Column("key", String(64), primary_key=True),
    Column("answer", LargeBinary, nullable=False),
    Column("passed_at", Float, nullable=False, index=True),
)
