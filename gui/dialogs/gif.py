"""Frames as a small, clean GIF. Safe on any thread."""

import io
from collections.abc import Sequence

import numpy as np
from PIL import Image
from PySide6.QtGui import QImage

from engine.arrays import Array

FRAME_MS, LAST_FRAME_MS = 80, 2500
EXACT, BLENDED = 32, 96  # colours of the palette: the commonest as they are, and all others


def gif(frames: Sequence[QImage]) -> bytes:
    """One palette and no dithering, so that only what moves is stored again.

    Pillow's own mapping to a palette is approximate, and would turn a white page grey.
    """
    codes = [_codes(frame) for frame in frames]
    palette = _palette(np.concatenate(codes[:: max(1, len(codes) // 6)]))
    seen, nearest = np.zeros(2**24, bool), np.zeros(2**24, np.uint8)
    for frame in codes:
        seen[frame] = True
    present = np.flatnonzero(seen)
    for part in np.array_split(present, 1 + len(present) // 2**14):
        nearest[part] = ((palette**2).sum(axis=1) - 2 * _rgb(part) @ palette.T).argmin(axis=1)
    images = [Image.fromarray(nearest[frame]) for frame in codes]
    for image in images:
        image.putpalette(palette.astype(np.uint8).tobytes())
    first, *rest = images
    durations = [FRAME_MS] * len(rest) + [LAST_FRAME_MS]
    file = io.BytesIO()
    first.save(file, "GIF", save_all=True, append_images=rest, duration=durations, loop=0)
    return file.getvalue()


def _codes(frame: QImage) -> Array:
    """Each pixel as 0xRRGGBB: (rows, columns)."""
    return np.frombuffer(frame.constBits(), np.uint32).reshape(frame.height(), -1) & 0xFFFFFF


def _rgb(codes: Array) -> Array:
    return np.column_stack([codes >> 16, codes >> 8 & 255, codes & 255]).astype(float)


def _palette(codes: Array) -> Array:
    """(colours, 3). Blending ignores how common a colour is, so a thin line keeps its own."""
    distinct, counts = np.unique(codes, return_counts=True)
    colors = _rgb(distinct)
    strip = Image.fromarray(colors[None].astype(np.uint8))
    blended = strip.quantize(BLENDED, Image.Quantize.FASTOCTREE).getpalette()
    return np.vstack([colors[np.argsort(-counts)[:EXACT]], np.reshape(blended or [], (-1, 3))])
