"""The phone drivers' timeouts. Each is read from TRODDEN_ and its name in capitals."""

from pydantic import NonNegativeFloat, PositiveFloat
from pydantic_settings import BaseSettings, SettingsConfigDict


class PhoneSettings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="TRODDEN_", env_ignore_empty=True)

    phone_heartbeat_seconds: PositiveFloat = 30
    phone_command_seconds: PositiveFloat = 20
    """How long a phone may stay silent after one command."""
    phone_reconnect_seconds: NonNegativeFloat = 5
    """How long to keep trying before a phone counts as lost."""
    phone_pace_seconds: NonNegativeFloat = 0.05
    """The least time between two dumps, or both could fall within one frame of an animation."""
    phone_reaction_seconds: NonNegativeFloat = 0.5
    """How long an action may take to show its first effect."""
    phone_motion_seconds: NonNegativeFloat = 1.5
    """What is still moving after this long is taken for an endless animation."""
    ios_devices: str = "ios://127.0.0.1:8100"
    """Where to look for WebDriverAgent when listing devices, with commas between."""
