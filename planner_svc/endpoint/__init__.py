"""Asks any OpenAI-compatible endpoint for an answer that a pydantic model validates."""

from planner_svc.endpoint.errors import ContextOverflow, ModelError, PicturesRefused, UnusableAnswer
from planner_svc.endpoint.messages import Message, assistant, system, user
from planner_svc.endpoint.model import Model, Models

__all__ = [
    "ContextOverflow",
    "Message",
    "Model",
    "ModelError",
    "Models",
    "PicturesRefused",
    "UnusableAnswer",
    "assistant",
    "system",
    "user",
]
