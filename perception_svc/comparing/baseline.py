"""Reads and writes a baseline image, with its size, digits and masks as PNG metadata."""

import io
from dataclasses import dataclass
from typing import Annotated

from PIL import Image
from PIL.PngImagePlugin import PngInfo
from pydantic import BaseModel, Field, ValidationError

from perception_svc.pixels.screenshot import Pixels, ScreenshotError, decode

VERSION = 1
SECRET = "secret"
"""The key of the masks that are painted into the picture."""

_CHUNK = "trodden"

_Length = Annotated[int, Field(gt=-(10**6), lt=10**6)]
_Sides = tuple[_Length, _Length, _Length, _Length]


class Notes(BaseModel):
    """In the screen's units, from the picture's top left."""

    version: int = VERSION
    size: tuple[_Length, _Length]
    masks: dict[str, list[_Sides]] = {}
    digits: list[tuple[_Sides, str]] = []
    """Those of each element that has any, by the tree."""


@dataclass(frozen=True, eq=False)
class Baseline:
    pixels: Pixels
    notes: Notes | None
    """None for a picture that Trodden did not write."""

    @classmethod
    def read(cls, data: bytes) -> "Baseline":
        """Raises `ScreenshotError`."""
        try:
            pixels = decode(data)
        except ScreenshotError as error:
            raise ScreenshotError(str(error).replace("screenshot", "baseline")) from None
        written = Image.open(io.BytesIO(data)).info.get(_CHUNK)
        try:
            notes = None if written is None else Notes.model_validate_json(written)
        except ValidationError:
            raise ScreenshotError("the baseline's notes are damaged") from None
        if notes and notes.version != VERSION:
            raise ScreenshotError("the baseline is from another version of Trodden")
        return cls(pixels, notes)


def png(pixels: Pixels, notes: Notes | None = None) -> bytes:
    chunks, file = PngInfo(), io.BytesIO()
    if notes:
        chunks.add_text(_CHUNK, notes.model_dump_json())
    Image.fromarray(pixels).save(file, "PNG", pnginfo=chunks, compress_level=4)
    return file.getvalue()
