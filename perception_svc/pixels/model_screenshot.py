"""Prepares a screenshot for a model: small, with secrets covered and each control numbered."""

import io

from PIL import Image, ImageDraw, ImageFont

from perception_svc.pixels.screenshot import Screenshot, ScreenshotError
from trodden_core.text.templates import PLACEHOLDER
from trodden_core.v1.perception_pb2 import MarkRequest, MarkResponse
from trodden_core.v1.screen_pb2 import Element

LONGEST_SIDE = 1024
_MARK, _COVER = "#e6007e", "#404040"


def mark(request: MarkRequest) -> MarkResponse:
    try:
        shot = Screenshot.of(request.screenshot, request.screen)
    except ScreenshotError as error:
        return MarkResponse(problem=str(error))
    screen, image = request.screen, Image.fromarray(shot.pixels)
    whole = image.width
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    scale, draw = shot.scale * image.width / whole, ImageDraw.Draw(image)

    def box(element: Element) -> tuple[float, float, float, float]:
        at = element.bounds
        right, bottom = max(at.left, at.right), max(at.top, at.bottom)
        return at.left * scale, at.top * scale, right * scale, bottom * scale

    for element in filter(_is_secret, (*screen.covered_elements, *screen.elements)):
        draw.rectangle(box(element), fill=_COVER)
    font = ImageFont.load_default(16)
    for number, element in enumerate(screen.elements, start=1):
        if element.interactive and not element.offscreen:
            left, top, _, _ = frame = box(element)
            corner = (max(left, 0) + 2, max(top, 0))
            draw.rectangle(frame, outline=_MARK, width=2)
            tag = draw.textbbox(corner, str(number), font)
            draw.rectangle((corner[0] - 2, corner[1], tag[2] + 2, tag[3] + 2), fill=_MARK)
            draw.text(corner, str(number), "white", font)
    picture = io.BytesIO()
    image.save(picture, "JPEG", quality=80)
    return MarkResponse(picture=picture.getvalue())


def _is_secret(element: Element) -> bool:
    """A secret's placeholder stands in the text wherever the pixels show the secret itself."""
    texts = " ".join([element.label, element.value, *element.aliases])
    return bool(PLACEHOLDER.search(texts) or (element.input_type == "password" and element.value))
