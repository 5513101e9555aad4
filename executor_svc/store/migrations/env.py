"""Alembic's entry point. `Database` gives it the connection."""

from alembic import context

from executor_svc.store.tables import metadata

context.configure(connection=context.config.attributes["connection"], target_metadata=metadata)
with context.begin_transaction():
    context.run_migrations()
