"""Turns a driver's frames into a video that browsers play."""

import io
from collections.abc import Sequence
from fractions import Fraction

from device_agent.driver import Frame

MEDIA_TYPE = "video/webm"
_LONG_SIDE = 848
_SHORTEST_FRAME_MS = 100
_LAST_FRAME_MS = 1000


def encode_video(frames: Sequence[Frame], seconds: float) -> bytes:
    """VP8, which every build of Chromium and Firefox plays. Ends on the last frame, held."""
    import av
    from PIL import Image, ImageOps

    with Image.open(io.BytesIO(frames[-1].image)) as last:
        scale = min(1.0, _LONG_SIDE / max(last.size))
        size = (int(last.width * scale) // 2 * 2, int(last.height * scale) // 2 * 2)
    output = io.BytesIO()
    with av.open(output, "w", format="webm") as container:
        options = {"deadline": "realtime", "cpu-used": "8", "crf": "20", "b": "1M"}
        stream = container.add_stream("libvpx", rate=10, options=options)
        assert isinstance(stream, av.VideoStream)
        stream.width, stream.height = size
        stream.codec_context.time_base = Fraction(1, 1000)
        for millisecond, frame in _timeline(frames, seconds):
            with Image.open(io.BytesIO(frame.image)) as image:
                fitted = ImageOps.pad(image.convert("RGB"), size)
            picture = av.VideoFrame.from_image(fitted)  # type: ignore[no-untyped-call]
            picture.pts, picture.time_base = millisecond, Fraction(1, 1000)
            container.mux(stream.encode(picture))
        container.mux(stream.encode(None))
    return output.getvalue()


def _timeline(frames: Sequence[Frame], seconds: float) -> list[tuple[int, Frame]]:
    start = max(frames[0].time, frames[-1].time - seconds)
    slots = {
        int(max(0, frame.time - start) * 1000) // _SHORTEST_FRAME_MS * _SHORTEST_FRAME_MS: frame
        for frame in frames
    }
    return [*slots.items(), (max(slots) + _LAST_FRAME_MS, frames[-1])]
