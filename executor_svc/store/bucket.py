"""Artifacts in S3-compatible storage, which every replica can reach."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from executor_svc.store.artifacts import Artifacts, Folder, name_of
from executor_svc.store.models import StoreError


def artifacts_at(place: str | Path) -> Artifacts:
    in_s3 = isinstance(place, str) and place.startswith("s3://")
    return Bucket(str(place)) if in_s3 else Folder(Path(place))


class Bucket:
    """At s3://BUCKET/PREFIX. The standard AWS_* variables give its address and credentials."""

    def __init__(self, url: str) -> None:
        try:
            import boto3
            from botocore.config import Config
        except ImportError:
            raise StoreError("S3 needs `pip install 'trodden[server]'`") from None
        self._url = url
        self._bucket, _, prefix = url.removeprefix("s3://").partition("/")
        self._prefix = f"{prefix.strip('/')}/".lstrip("/")
        config = Config(
            connect_timeout=5,
            read_timeout=30,
            retries={"mode": "standard"},
            max_pool_connections=32,
            # Stores other than Amazon's do not all know the newer checksums.
            request_checksum_calculation="when_required",
            response_checksum_validation="when_required",
        )
        with self._errors():
            self._client = boto3.client("s3", config=config)

    def prepare(self) -> None:
        """Make the bucket if it is missing."""
        client, region = self._client, self._client.meta.region_name
        with self._errors():
            try:
                client.head_bucket(Bucket=self._bucket)
            except client.exceptions.ClientError as error:
                if error.response["ResponseMetadata"]["HTTPStatusCode"] != 404:
                    raise
                where = {"CreateBucketConfiguration": {"LocationConstraint": region}}
                default = region in ("us-east-1", "aws-global")
                client.create_bucket(Bucket=self._bucket, **({} if default else where))

    def put(self, group: str, digest: str, content: IO[bytes]) -> None:
        key = self._prefix + name_of(group, digest)
        with self._errors():
            self._client.put_object(Bucket=self._bucket, Key=key, Body=content)

    def get(self, group: str, digest: str) -> IO[bytes] | None:
        key = self._prefix + name_of(group, digest)
        with self._errors():
            try:
                body: IO[bytes] = self._client.get_object(Bucket=self._bucket, Key=key)["Body"]
            except self._client.exceptions.NoSuchKey:
                return None
        return body

    def remove(self, group: str, digest: str = "") -> None:
        prefix = f"{self._prefix}v1/{group}/{digest}"
        with self._errors():
            pages = self._client.get_paginator("list_objects_v2")
            for page in pages.paginate(Bucket=self._bucket, Prefix=prefix):
                for found in page.get("Contents", []):
                    self._client.delete_object(Bucket=self._bucket, Key=found["Key"])

    @contextmanager
    def _errors(self) -> Iterator[None]:
        from botocore.exceptions import BotoCoreError, ClientError

        try:
            yield
        except (BotoCoreError, ClientError, ValueError) as error:
            raise StoreError(f"{self._url} cannot be used: {error}") from None
