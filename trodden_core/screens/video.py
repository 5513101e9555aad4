"""Turns frames into a video that browsers play, and back."""

import io
from collections.abc import Sequence
from fractions import Fraction

Frame = tuple[float, bytes]
"""A time in seconds, and a JPEG or PNG picture."""
MEDIA_TYPE = "video/webm"
_LONG_SIDE = 848
_LAST_FRAME_MS = 1000


def encode(frames: Sequence[Frame]) -> bytes:
    """VP8, which every build of Chromium and Firefox plays. Ends on the last frame, held."""
    import av
    from PIL import Image, ImageOps

    with Image.open(io.BytesIO(frames[-1][1])) as last:
        scale = min(1.0, _LONG_SIDE / max(last.size))
        size = (int(last.width * scale) // 2 * 2, int(last.height * scale) // 2 * 2)
    output = io.BytesIO()
    with av.open(output, "w", format="webm") as container:
        options = {"deadline": "realtime", "cpu-used": "8", "crf": "20", "b": "1M"}
        stream = container.add_stream("libvpx", rate=10, options=options)
        assert isinstance(stream, av.VideoStream)
        stream.width, stream.height = size
        stream.codec_context.time_base = Fraction(1, 1000)
        for millisecond, data in _timeline(frames):
            with Image.open(io.BytesIO(data)) as image:
                fitted = ImageOps.pad(image.convert("RGB"), size)
            picture = av.VideoFrame.from_image(fitted)  # type: ignore[no-untyped-call]
            picture.pts, picture.time_base = millisecond, Fraction(1, 1000)
            container.mux(stream.encode(picture))
        container.mux(stream.encode(None))
    return output.getvalue()


def sample(video: bytes, most: int) -> tuple[tuple[int, int], list[Frame]]:
    """Its size, and frames that are spread evenly from its first to its last."""
    import av

    with av.open(io.BytesIO(video), "r") as container:
        decoded = list(container.decode(video=0))
    frames = []
    for at in sorted({n * (len(decoded) - 1) // (most - 1) for n in range(most)}):
        picture = io.BytesIO()
        decoded[at].to_image().save(picture, "PNG", compress_level=1)  # type: ignore[no-untyped-call]
        frames.append((decoded[at].time, picture.getvalue()))
    return (decoded[0].width, decoded[0].height), frames


def _timeline(frames: Sequence[Frame]) -> list[tuple[int, bytes]]:
    slots = {round((time - frames[0][0]) * 10) * 100: image for time, image in frames}
    return [*slots.items(), (max(slots) + _LAST_FRAME_MS, frames[-1][1])]
