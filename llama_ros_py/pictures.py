"""Picture files as a person sees them."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps


def as_seen(picture: Image.Image) -> Image.Image:
    """Upright and in 8-bit RGB, with what is transparent on white."""
    picture = ImageOps.exif_transpose(picture)
    if picture.mode.startswith("I"):  # Pillow would clip such grey at 255
        return Image.fromarray(to_8_bits(np.asarray(picture))).convert("RGB")
    white = Image.new("RGBA", picture.size, "white")
    return Image.alpha_composite(white, picture.convert("RGBA")).convert("RGB")


def to_8_bits(samples: NDArray[np.integer]) -> NDArray[np.uint8]:
    """Cameras keep 10, 12 or 14 bits in 16 as they are, so the brightest sample tells how many."""
    bits = max(8, int(samples.max()).bit_length())
    return np.asarray(samples.clip(0) >> (bits + bits % 2 - 8), np.uint8)
