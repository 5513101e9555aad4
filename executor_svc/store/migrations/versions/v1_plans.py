"""Add the plan cache."""

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "plans",
        sa.Column("key", sa.String(64), primary_key=True),
        sa.Column("answer", sa.LargeBinary, nullable=False),
        sa.Column("passed_at", sa.Float, nullable=False, index=True),
    )
