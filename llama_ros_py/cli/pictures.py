"""Picture files as frames."""

from typing import Any

from llama_ros_py.errors import LlamaError


def read_frame(path: str) -> Any:
    from PIL import Image, ImageOps
    from sensor_msgs.msg import Image as ImageMessage

    try:
        with Image.open(path) as file:
            picture = ImageOps.exif_transpose(file).convert("RGB")
    except (OSError, ValueError, Image.DecompressionBombError) as error:
        raise LlamaError(f"--image {path}: {error}; give a picture such as a PNG or JPEG") from None
    message = ImageMessage(
        width=picture.width, height=picture.height, encoding="rgb8", step=3 * picture.width
    )
    message.data.frombytes(picture.tobytes())
    return message
