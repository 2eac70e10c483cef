"""What a reader would object to in a figure, found by inspecting its artists and pixels."""

from itertools import combinations

import numpy as np
from matplotlib.colors import to_rgb
from matplotlib.path import Path
from matplotlib.text import Text


def drawn_texts(figure):
    """Each text that is really drawn, with its box in pixels."""
    found, draw = {}, Text.draw

    def spy(text, renderer):
        if text.get_visible() and text.get_text().strip():
            found[text] = Text.get_window_extent(text, renderer)
        draw(text, renderer)

    Text.draw = spy
    try:
        figure.canvas.draw()
    finally:
        Text.draw = draw
    return found


def words(ax):
    return [" ".join(text.get_text().split()) for text in drawn_texts(ax.figure)]


def contrast(first, second):
    """WCAG 2's ratio."""

    def luminance(colour):
        channels = np.asarray(colour, float)
        linear = np.where(
            channels <= 0.04045, channels / 12.92, ((channels + 0.055) / 1.055) ** 2.4
        )
        return linear @ [0.2126, 0.7152, 0.0722]

    dark, light = sorted([luminance(first), luminance(second)])
    return (light + 0.05) / (dark + 0.05)


def faults(figure, smallest=5.5):
    texts = drawn_texts(figure)
    found = [f"tiny: {t.get_text()!r}" for t in texts if t.get_fontsize() < smallest]
    page = figure.bbox.padded(0.5)
    for text, box in texts.items():
        if not (page.contains(*box.p0) and page.contains(*box.p1)):
            found.append(f"cut off: {text.get_text()!r}")
    # A box is a little taller than its letters, so neighbours may touch.
    boxes = [(text.get_text(), *box.padded(-0.6).extents) for text, box in texts.items()]
    for (a, ax0, ay0, ax1, ay1), (b, bx0, by0, bx1, by1) in combinations(boxes, 2):
        if ax0 < bx1 and bx0 < ax1 and ay0 < by1 and by0 < ay1:
            found.append(f"overlap: {a!r} and {b!r}")
    return found + _faint(figure, texts)


def _faint(figure, texts):
    inks = {text: to_rgb(text.get_color()) for text in texts}
    for text in texts:
        text.set_alpha(0)
    figure.canvas.draw()
    pixels = np.asarray(figure.canvas.buffer_rgba())[::-1, :, :3] / 255
    found = []
    for text, box in texts.items():
        text.set_alpha(None)
        x0, y0, x1, y1 = np.clip(box.extents, 0, None).astype(int)
        behind = pixels[y0 : y1 + 1, x0 : x1 + 1].reshape(-1, 3)
        if len(behind) and contrast(inks[text], np.median(behind, axis=0)) < 4.5:
            found.append(f"faint: {text.get_text()!r}")
    return found


def covered_by_legend(ax):
    ax.figure.canvas.draw()
    box = ax.get_legend().get_window_extent()
    paths = [Path(ax.transData.transform(line.get_xydata())) for line in ax.lines]
    return [path for path in paths if len(path) and path.intersects_bbox(box, filled=False)]
