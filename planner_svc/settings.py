"""The settings of the planner's models, each read from TRODDEN_ and its name in capitals."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

from pydantic import (
    AfterValidator,
    AnyHttpUrl,
    Field,
    Json,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    SecretStr,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

CONTEXT_TOKENS = 8192
"""Fits the longest prompt, of about 6,000 tokens, and its answer."""

Format = Literal["json_schema", "json_object", "text"]


def _fit_for_a_header(key: SecretStr) -> SecretStr:
    text = key.get_secret_value().strip()
    if not (text.isascii() and text.isprintable()):
        raise ValueError("a key has only printable ASCII characters")
    return SecretStr(text)


_Key = Annotated[SecretStr, AfterValidator(_fit_for_a_header)]
_Body = Annotated[Json[dict[str, Any]] | None, NoDecode]


@dataclass(frozen=True)
class Endpoint:
    """One model at one address."""

    variable: str
    """The one that names the model. Its other variables begin with it."""
    url: str
    name: str
    key: SecretStr
    format: Format
    extra_body: dict[str, Any]

    @property
    def host(self) -> str:
        """With the port, and without a password."""
        return urlsplit(self.url).netloc.rpartition("@")[2]


class ModelSettings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="TRODDEN_", env_ignore_empty=True, protected_namespaces=()
    )

    model_url: AnyHttpUrl
    model: str = ""
    """May be empty if the endpoint lists only one."""
    model_api_key: _Key = SecretStr("")
    model_format: Format = "json_schema"
    """The first `response_format` that is tried."""
    model_extra_body: _Body = None
    """Fields that are added to each request, such as one that turns thinking off."""

    small_model: str = ""
    """Asked for an action before `model` is."""
    small_model_url: AnyHttpUrl | None = None
    """By default `model_url`."""
    small_model_api_key: _Key = SecretStr("")
    """By default `model_api_key`, but only at the same URL."""
    small_model_format: Format = "json_schema"
    small_model_extra_body: _Body = None

    vision_model: str = ""
    """Shown screenshots in place of `model`."""
    vision_model_url: AnyHttpUrl | None = None
    vision_model_api_key: _Key = SecretStr("")
    vision_model_format: Format = "json_schema"
    vision_model_extra_body: _Body = None

    model_timeout: PositiveFloat = 120
    """Seconds for one request."""
    model_retries: NonNegativeInt = 2
    model_concurrency: PositiveInt = 4
    model_temperature: float = Field(0.2, ge=0, le=2)
    model_pictures: bool = True
    """Off, no model is shown a screenshot."""
    rules: bool = True
    """Off, the model plans every intent."""

    @property
    def endpoint(self) -> Endpoint:
        return self._endpoint("model")

    @property
    def small_endpoint(self) -> Endpoint | None:
        return self._endpoint("small_model") if self.small_model or self.small_model_url else None

    @property
    def vision_endpoint(self) -> Endpoint | None:
        named = self.vision_model or self.vision_model_url
        return self._endpoint("vision_model") if named else None

    def _endpoint(self, prefix: str) -> Endpoint:
        main_url = str(self.model_url).rstrip("/")
        url = str(getattr(self, f"{prefix}_url") or main_url).rstrip("/")
        key = getattr(self, f"{prefix}_api_key")
        return Endpoint(
            variable=f"TRODDEN_{prefix.upper()}",
            url=url,
            name=getattr(self, prefix),
            # The whole URL, since a gateway may serve several providers from one host.
            key=self.model_api_key if not key and url == main_url else key,
            format=getattr(self, f"{prefix}_format"),
            extra_body=getattr(self, f"{prefix}_extra_body") or {},
        )
