"""Finds out what a model supports, by asking it two short questions."""

import io
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal

from PIL import Image
from pydantic import BaseModel

from planner_svc.endpoint.dialect import Dialect
from planner_svc.endpoint.errors import ModelError
from planner_svc.endpoint.messages import system, user
from planner_svc.endpoint.model import Model
from trodden_core.v1 import planner_pb2 as pb


@dataclass(frozen=True)
class Support:
    name: str
    dialect: Dialect
    picture_problem: str
    """Empty if it read the picture."""
    context_tokens: int | None
    """None if the endpoint does not tell."""


class _Greeting(BaseModel):
    # No question names this key, so only an endpoint that enforces the schema gets it right.
    salutation: Literal["hello", "good day"]


class _Colours(BaseModel):
    left: Literal["red", "green", "blue", "yellow", "unseen"]
    right: Literal["red", "green", "blue", "yellow", "unseen"]


async def probe(model: Model) -> Support:
    """Raises `ModelError` if it does not answer at all."""
    await model.ask([system("Be brief."), user("Greet me.")], _Greeting, pb.Usage(), max_tokens=100)
    return Support(
        model.name, model.dialect, await _picture_problem(model), await _context_tokens(model)
    )


async def _picture_problem(model: Model) -> str:
    picture, jpeg = Image.new("RGB", (256, 128), "yellow"), io.BytesIO()
    picture.paste("green", (128, 0, 256, 128))
    picture.save(jpeg, "JPEG")
    question = user('Name the colours of the "left" and "right" halves.', jpeg.getvalue())
    try:
        seen = await model.ask([question], _Colours, pb.Usage(), max_tokens=100)
    except ModelError as error:
        return str(error)
    if (seen.left, seen.right) != ("yellow", "green"):
        return "it took a picture, but could not tell its colours"
    return ""


async def _context_tokens(model: Model) -> int | None:
    with suppress(ModelError, LookupError, TypeError, AttributeError):
        names = (model.name, f"{model.name}:latest")
        entry = _named(names, await model.listed())
        if entry.get("owned_by") == "library":
            # Ollama tells it only in its own API, for a model that is loaded.
            loaded = await model.connection.get(f"{model.endpoint.url.removesuffix('/v1')}/api/ps")
            entry = _named(names, {each["name"]: each for each in loaded["models"]})
        told = entry | (entry.get("meta") or {})
        counts = (told.get(key) for key in ("max_model_len", "n_ctx", "context_length"))
        return next((count for count in counts if isinstance(count, int)), None)
    return None


def _named(names: tuple[str, ...], entries: dict[str, dict[str, Any]]) -> dict[str, Any]:
    return next((entries[name] for name in names if name in entries), {})
