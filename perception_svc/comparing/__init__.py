"""Visual checks: compares a screenshot, or one element of it, with a baseline image."""

from perception_svc.comparing.comparison import compare

__all__ = ["compare"]
