"""A deployed agent's settings. Each is read from TRODDEN_ and its name in capitals."""

from pydantic import Field, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from device_agent.membership import Membership
from device_agent.offered_devices import OfferedDevices, parse_devices, words
from trodden_core.datamodel.placement import BROWSER, MAX_SLOTS


class AgentSettings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="TRODDEN_", env_ignore_empty=True, str_strip_whitespace=True
    )

    executor: str = ""
    """With none, the agent waits for an executor to ask what it offers."""
    advertise: str = Field(default="", max_length=200)
    agent_name: str = Field(default="", max_length=200)
    agent_devices: str = BROWSER
    agent_labels: str = ""
    browser_slots: int = Field(default=2, ge=1, le=MAX_SLOTS)

    @field_validator("agent_devices")
    @classmethod
    def _names_devices(cls, text: str) -> str:
        parse_devices(text)
        return text

    @field_validator("executor", "advertise")
    @classmethod
    def _has_a_port(cls, address: str) -> str:
        host, _, port = address.rpartition(":")
        if address and not address.startswith("unix:") and not (host and port.isdecimal()):
            raise ValueError("write HOST:PORT")
        return address

    def offer(self) -> OfferedDevices:
        labels = words(self.agent_labels.split(","))
        return OfferedDevices(parse_devices(self.agent_devices), labels, self.browser_slots)

    def membership(self) -> Membership | None:
        return Membership(self.executor, self.advertise, self.agent_name) if self.executor else None
