"""Records the embedded device agent's exchanges with a phone, and packs them."""

from device_agent.bundles.archive import pack
from device_agent.phone.exchanges import recording

__all__ = ["pack", "recording"]
