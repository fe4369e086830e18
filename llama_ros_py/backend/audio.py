"""Decodes audio files with the decoder inside mtmd, so that they sound as in llama.cpp's tools."""

import ctypes
import re
from typing import Any

import numpy as np
from llama_cpp import mtmd_cpp

from llama_ros_py.backend import library
from llama_ros_py.backend.context import Floats
from llama_ros_py.errors import LlamaError

# What mtmd takes for audio. It would try anything else as a picture, and then start ffmpeg.
_AUDIO = re.compile(rb"(?s)(?=.{12})(?:RIFF....WAVE|ID3|\xff[\xe0-\xff]|fLaC)")
_LEAST_SECONDS = 0.05  # llama.cpp aborts on a clip shorter than its analysis window


def decode(projector: Any, file: bytes, most_seconds: float) -> Floats:
    """Mono samples at the projector's rate."""
    if not _AUDIO.match(file):
        raise LlamaError(
            "the audio is no WAV, MP3 or FLAC file; send a whole file's bytes, not bare samples"
        )
    data: Any = ctypes.cast(ctypes.c_char_p(file), ctypes.POINTER(ctypes.c_uint8))
    options, meta = mtmd_cpp.mtmd_helper_init_opt_default(), mtmd_cpp.mtmd_helper_media_meta()
    damaged = LlamaError("the audio file is damaged, or has a codec other than PCM, MP3 or FLAC")
    with library.Quiet():
        if mtmd_cpp.mtmd_helper_get_media_meta(data, len(file), options, ctypes.pointer(meta)):
            raise damaged
        _check_length(meta.duration, most_seconds)  # first: the decoder allocates by the header
        bitmap = mtmd_cpp.mtmd_helper_bitmap_init_from_buf(projector, data, len(file), False)
    if not bitmap:
        raise damaged
    size = mtmd_cpp.mtmd_bitmap_get_n_bytes(bitmap)
    decoded: Any = mtmd_cpp.mtmd_bitmap_get_data(bitmap)
    samples = np.frombuffer(ctypes.string_at(decoded, size), np.float32)
    mtmd_cpp.mtmd_bitmap_free(bitmap)
    if not np.isfinite(samples).all():
        raise LlamaError("the audio has samples that are NaN or infinite")
    return samples


def _check_length(seconds: float, most: float) -> None:
    if seconds < _LEAST_SECONDS:
        raise LlamaError(
            f"the audio file states a length of {max(0, seconds):.3g} s; "
            f"send at least {_LEAST_SECONDS} s"
        )
    if seconds > most:
        raise LlamaError(
            f"the audio lasts {seconds:.1f} s, but limits.audio_seconds is {most:g}; "
            "send less or raise the limit",
            kind="too_large",
        )
