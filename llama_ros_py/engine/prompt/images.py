"""Converts camera frames to RGB."""

import numpy as np

from llama_ros_py.backend.projector import Pixels
from llama_ros_py.engine.request import Frame
from llama_ros_py.errors import LlamaError

# The bytes of a pixel that hold red, green and blue, and the bytes in a pixel.
_CHANNELS = {
    "rgb8": ([0, 1, 2], 3),
    "bgr8": ([2, 1, 0], 3),
    "rgba8": ([0, 1, 2], 4),
    "bgra8": ([2, 1, 0], 4),
    "mono8": ([0, 0, 0], 1),
    "8uc1": ([0, 0, 0], 1),
    "8uc3": ([2, 1, 0], 3),
    "8uc4": ([2, 1, 0], 4),
}
# Which byte of a pixel is its luma; the other is U and V by turns.
_LUMA = {"yuyv": 0, "yuv422_yuy2": 0, "uyvy": 1, "yuv422": 1}
_LEAST_SIDE = 32  # some projectors divide a side down to nothing
_MOST_ASPECT = 200


def to_rgb(frame: Frame, max_side: int = 0) -> Pixels:
    width, height, encoding = frame.width, frame.height, frame.encoding.lower()
    if encoding not in _CHANNELS and encoding not in _LUMA:
        raise LlamaError(
            f"the image encoding {frame.encoding[:40]!r} is not supported; "
            f"use one of {', '.join([*_CHANNELS, *_LUMA])}"
        )
    depth = 2 if encoding in _LUMA else _CHANNELS[encoding][1]
    if min(width, height) < 1 or max(width, height) > _MOST_ASPECT * min(width, height):
        raise LlamaError(f"the image is {width}x{height}, which is empty or too thin to look at")
    if frame.step < width * depth or len(frame.data) != frame.step * height:
        raise LlamaError(
            f"a {width}x{height} {frame.encoding} image needs a step of at least {width * depth} "
            f"and step x height bytes, but has step {frame.step} and {len(frame.data)} bytes"
        )
    rows = np.frombuffer(frame.data, np.uint8).reshape(height, frame.step)
    pixels: Pixels = rows[:, : width * depth].reshape(height, width, depth)
    if encoding in _LUMA:
        pixels = _from_yuv(pixels, _LUMA[encoding])
    else:
        pixels = pixels[..., _CHANNELS[encoding][0]]
    scale = min(1.0, max_side / max(width, height)) if max_side else 1.0
    size = (max(_LEAST_SIDE, round(width * scale)), max(_LEAST_SIDE, round(height * scale)))
    if size != (width, height):
        from PIL import Image

        pixels = np.asarray(Image.fromarray(pixels).resize(size, Image.Resampling.LANCZOS))
    return np.ascontiguousarray(pixels)


def _from_yuv(pixels: Pixels, luma: int) -> Pixels:
    """BT.601 with video levels, as cameras send it and OpenCV reads it."""
    if pixels.shape[1] % 2:
        raise LlamaError(f"a YUV 4:2:2 image needs an even width, not {pixels.shape[1]}")
    y = 1.164 * (pixels[..., luma].astype(np.float32) - 16)
    u, v = (pixels[:, i::2, 1 - luma].repeat(2, axis=1).astype(np.float32) - 128 for i in (0, 1))
    rgb = np.stack([y + 1.596 * v, y - 0.391 * u - 0.813 * v, y + 2.018 * u], axis=-1)
    return rgb.round().clip(0, 255).astype(np.uint8)
