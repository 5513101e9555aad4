"""A deployed executor's settings. Each is read from TRODDEN_ and its name in capitals."""

from pathlib import Path

from pydantic import Field, SecretStr, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from executor_svc.runs.history import ARTIFACTS, DATABASE
from executor_svc.runs.setup import Setup
from executor_svc.store.encryption import MIN_KEY_LENGTH, key_in

_DAY = 24 * 3600


class ExecutorSettings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="TRODDEN_", env_ignore_empty=True, allow_inf_nan=False
    )

    database_url: SecretStr | None = None
    evidence: str | None = None
    """A folder, or s3://BUCKET/PREFIX."""
    store_key: SecretStr | None = None
    """With commas between several, the present one first."""
    keep_days: float = Field(default=14, gt=0)
    queue_limit: int = Field(default=10_000, ge=1)
    max_runs: int = Field(default=100, ge=0)
    """At once on this replica. With 0 it only answers calls."""
    lease_seconds: float = Field(default=30, ge=1)
    pool_heartbeat_seconds: float = Field(default=10, ge=0.1, le=3600)
    device_wait_seconds: float = Field(default=60, ge=0)

    @field_validator("database_url")
    @classmethod
    def _is_a_known_database(cls, url: SecretStr | None) -> SecretStr | None:
        known = ("postgresql://", "postgres://", "postgresql+psycopg://", "sqlite:///")
        if url and not url.get_secret_value().strip().startswith(known):
            raise ValueError("write postgresql://USER:PASSWORD@HOST/DATABASE or sqlite:///PATH")
        return url

    @field_validator("evidence")
    @classmethod
    def _is_a_folder_or_a_bucket(cls, place: str | None) -> str | None:
        if place and "://" in place and not place.startswith("s3://"):
            raise ValueError("write a folder's path or s3://BUCKET/PREFIX")
        return place

    @field_validator("store_key")
    @classmethod
    def _is_long(cls, keys: SecretStr | None) -> SecretStr | None:
        if keys and min(map(len, _split(keys))) < MIN_KEY_LENGTH:
            raise ValueError(f"a key needs {MIN_KEY_LENGTH} characters; try `openssl rand -hex 32`")
        return keys

    def setup(self, home: Path) -> Setup:
        """Raises OSError."""
        url = self.database_url.get_secret_value().strip() if self.database_url else ""
        if url.startswith("postgres") and not self.store_key:
            raise OSError(
                "with PostgreSQL, set TRODDEN_STORE_KEY to the same secret on every replica; "
                "`openssl rand -hex 32` makes one"
            )
        return Setup(
            database=url or home / DATABASE,
            evidence=self.evidence or home / ARTIFACTS,
            keys=_split(self.store_key) if self.store_key else [key_in(home / "store.key")],
            keep_seconds=self.keep_days * _DAY,
            queue_limit=self.queue_limit,
            max_runs=self.max_runs,
            lease_seconds=self.lease_seconds,
            heartbeat_seconds=self.pool_heartbeat_seconds,
            device_wait_seconds=self.device_wait_seconds,
            poll_seconds=min(0.5, self.lease_seconds / 4),
        )


def _split(keys: SecretStr) -> list[str]:
    return [key.strip() for key in keys.get_secret_value().split(",")]
