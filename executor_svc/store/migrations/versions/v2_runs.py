"""Add runs and the device pool."""

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"


def upgrade() -> None:
    op.create_table(
        "runs",
        sa.Column("number", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
        sa.Column("id", sa.String(32), nullable=False, unique=True),
        sa.Column("key", sa.String(64), unique=True),
        sa.Column("digest", sa.String(64)),
        sa.Column("info", sa.LargeBinary, nullable=False),
        sa.Column("state", sa.Integer, nullable=False),
        sa.Column("status", sa.Integer, nullable=False),
        sa.Column("rank", sa.Integer, nullable=False),
        sa.Column("sequence", sa.Integer, nullable=False),
        sa.Column("submitted_at", sa.Float, nullable=False),
        sa.Column("ended_at", sa.Float, index=True),
        sa.Column("embedded", sa.Boolean, nullable=False),
        sa.Column("sealed", sa.LargeBinary),
        sa.Column("outline", sa.LargeBinary),
        sa.Column("need", sa.Text),
        sa.Column("traceparent", sa.Text),
        sa.Column("restartable", sa.Boolean, nullable=False),
        sa.Column("acted", sa.Boolean, nullable=False),
        sa.Column("cancelled", sa.Boolean, nullable=False),
        sa.Column("unsuited_since", sa.Float),
        sa.Column("device", sa.Text),
        sa.Column("slot", sa.Integer),
        sa.Column("epoch", sa.BigInteger),
        sa.Column("lease_until", sa.Float),
        sa.Index("one_run_a_slot", "device", "slot", unique=True),
        sa.Index("queue", "state", "rank", "number"),
    )
    op.create_table(
        "events",
        sa.Column("run", sa.String(32), primary_key=True),
        sa.Column("sequence", sa.Integer, primary_key=True),
        sa.Column("event", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "files",
        sa.Column("sha256", sa.String(64), primary_key=True),
        sa.Column("used_at", sa.Float, nullable=False),
    )
    op.create_table(
        "agents",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("address", sa.Text, nullable=False),
        sa.Column("draining", sa.Boolean, nullable=False),
        sa.Column("alive_until", sa.Float, nullable=False),
    )
    op.create_table(
        "devices",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("agent", sa.Text, nullable=False, index=True),
        sa.Column("offer", sa.LargeBinary, nullable=False),
        sa.Column("slots", sa.Integer, nullable=False),
        sa.Column("usable", sa.Boolean, nullable=False),
        sa.Column("withdrawn_at", sa.Float),
        sa.Column("resting_until", sa.Float, nullable=False),
        sa.Column("epoch", sa.BigInteger, nullable=False),
    )
