"""Camera frames, raw or compressed, as RGB of a size that a projector takes."""

import io

import numpy as np

from llama_ros_py.backend.projector import Pixels
from llama_ros_py.engine.prompt.encodings import CONVERSIONS
from llama_ros_py.engine.request import Frame, check_limit
from llama_ros_py.errors import LlamaError
from llama_ros_py.settings.groups import Limits

_COMPRESSED = ("jpeg", "png")
_LEAST_SIDE = 32  # some projectors divide a side down to nothing
_MOST_ASPECT = 200
_DEFAULT_LIMITS = Limits()


def to_rgb(frame: Frame, max_side: int = 0, limits: Limits = _DEFAULT_LIMITS) -> Pixels:
    if (encoding := frame.encoding.lower()) in _COMPRESSED:
        pixels = _decompressed(frame, limits)
    elif encoding in CONVERSIONS:
        _check_sides(frame.width, frame.height)
        pixels = CONVERSIONS[encoding](frame)
    else:
        raise LlamaError(
            f"the image encoding {frame.encoding[:40]!r} is not supported; "
            f"use one of {', '.join([*CONVERSIONS, *_COMPRESSED])}"
        )
    height, width, _ = pixels.shape
    scale = min(1.0, max_side / max(width, height)) if max_side else 1.0
    size = (max(_LEAST_SIDE, round(width * scale)), max(_LEAST_SIDE, round(height * scale)))
    if size != (width, height):
        from PIL import Image

        pixels = np.asarray(Image.fromarray(pixels).resize(size, Image.Resampling.LANCZOS))
    return np.ascontiguousarray(pixels)


def _check_sides(width: int, height: int) -> None:
    if min(width, height) < 1 or max(width, height) > _MOST_ASPECT * min(width, height):
        raise LlamaError(f"the image is {width}x{height}, which is empty or too thin to look at")


def _decompressed(frame: Frame, limits: Limits) -> Pixels:
    from PIL import Image, UnidentifiedImageError

    from llama_ros_py.pictures import as_seen

    try:
        picture = Image.open(io.BytesIO(frame.data), formats=["JPEG", "PNG"])  # the header alone
        check_limit(limits, "image_pixels", "an image", picture.width * picture.height)
        _check_sides(picture.width, picture.height)
        return np.asarray(as_seen(picture))
    except LlamaError:
        raise
    except Image.DecompressionBombError as error:
        raise LlamaError(f"the image is too large to decode: {error}", kind="too_large") from None
    except UnidentifiedImageError:
        raise LlamaError(
            f"the image's encoding is {frame.encoding}, but its data is no JPEG or PNG file"
        ) from None
    except Exception as error:  # Pillow raises half a dozen kinds
        raise LlamaError(f"the {frame.encoding} image is damaged ({error!r:.200})") from None
