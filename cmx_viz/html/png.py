"""Pixels as a PNG file, with no imaging library."""

import base64
import struct
import zlib

import numpy as np

from cmx_viz.core.base.types import Array

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BITS, _RGB = 8, 2
_UP_FILTER = 2


def base64_png(pixels: Array) -> str:
    """Encode rows of RGB bytes for a data URL or a notebook's output."""
    height, width, _ = pixels.shape
    rows = np.asarray(pixels, np.uint8).reshape(height, -1)
    # Each row is stored as its difference from the one above, which compresses better.
    filtered = np.column_stack([np.full(height, _UP_FILTER, np.uint8), rows])
    filtered[1:, 1:] -= rows[:-1]
    chunks = [
        _chunk(b"IHDR", struct.pack(">IIBBxxx", width, height, _BITS, _RGB)),
        _chunk(b"IDAT", zlib.compress(filtered.tobytes(), level=3)),
        _chunk(b"IEND", b""),
    ]
    return base64.b64encode(_SIGNATURE + b"".join(chunks)).decode()


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
