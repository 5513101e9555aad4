"""Classifies an icon from its picture, or gives no answer if unsure."""

from perception_svc.icons.hints import MEANINGS, icon_hints

__all__ = ["MEANINGS", "icon_hints"]
