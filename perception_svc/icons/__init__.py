"""Says what an icon means, from its picture alone, or abstains."""

from perception_svc.icons.hints import MEANINGS, icon_hints

__all__ = ["MEANINGS", "icon_hints"]
