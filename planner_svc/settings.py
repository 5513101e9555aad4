"""The settings of the planner's models, each read from TRODDEN_ and its name in capitals."""

from pydantic import AnyHttpUrl, Field, NonNegativeInt, PositiveFloat, PositiveInt, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict


class ModelSettings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="TRODDEN_", env_ignore_empty=True, protected_namespaces=()
    )

    model_url: AnyHttpUrl
    model: str = ""
    """Empty for the first that the endpoint lists."""
    small_model: str = ""
    """Asked for an action before `model` is."""
    small_model_url: AnyHttpUrl | None = None
    """By default the same endpoint."""
    vision_model: str = ""
    """Shown a screenshot where names do not tell. With neither it nor its URL, none is sent."""
    vision_model_url: AnyHttpUrl | None = None
    model_api_key: SecretStr = SecretStr("none")
    model_timeout: PositiveFloat = 120
    """Seconds for one request."""
    model_retries: NonNegativeInt = 2
    model_concurrency: PositiveInt = 4
    model_temperature: float = Field(0.2, ge=0, le=2)
    model_confidence: float = Field(0.5, ge=0, le=1)
    """The least probability, by the model's own logprobs, of a choice that is acted on."""
    rules: bool = True
    """Off, the rules still read an intent, but the model chooses every control."""
