"""A scene as SVG, small enough to send at every step of a slider."""

import base64
import io

import numpy as np
from markupsafe import Markup, escape

from cmx_viz.core.base.types import Array
from cmx_viz.views.drawing import theme
from cmx_viz.views.drawing.scene import (
    LINE_HEIGHT,
    PERSON,
    Bars,
    Box,
    Caption,
    Dot,
    Graphic,
    Inset,
    Line,
    People,
    Picture,
    Scene,
)

_ANCHORS = {"left": ' text-anchor="start"', "center": "", "right": ' text-anchor="end"'}
_DASHES = ' stroke-dasharray="4 2.5"'
_PERSON = "".join("M" + " ".join(f"{x} {y}" for x, y in outline) + "z" for outline in PERSON)


def as_svg(scene: Scene, style: str = "") -> Markup:
    """At its natural size on a white card, unless a style says otherwise."""
    style = style or f"width:{scene.width:.0f}pt;max-width:100%;background:#fff;border-radius:6px"
    return Markup(
        f'<svg viewBox="0 0 {scene.width:g} {scene.height:g}" role="img" style="{style}" '
        f'aria-label="{escape(scene.description)}" text-anchor="middle" fill="{theme.INK}" '
        f"""font-family="'DejaVu Sans',Verdana,sans-serif">{_marks(scene)}</svg>"""
    )


def png_url(png: bytes) -> str:
    return "data:image/png;base64," + base64.b64encode(png).decode()


def encode_png(pixels: Array) -> bytes:
    """From rows of RGB bytes."""
    from PIL import Image

    buffer = io.BytesIO()
    Image.fromarray(pixels).save(buffer, "png", compress_level=3)
    return buffer.getvalue()


def _marks(scene: Scene) -> str:
    layers = sorted(scene.marks, key=lambda mark: isinstance(mark, Caption) - isinstance(mark, Box))
    return "".join(map(_element, layers))


def _element(mark: Graphic) -> str:
    role = (
        f' data-role="{escape(mark.role)}"'
        if isinstance(mark, Caption | Line | Dot) and mark.role
        else ""
    )
    match mark:
        case Caption():
            return _text(mark, role)
        case Box(x, y, width, height, fill, radius, edge, edge_width, dashed):
            stroke = (
                f' stroke="{edge}" stroke-width="{edge_width}"' * (edge != "none")
                + _DASHES * dashed
            )
            return (
                f'<rect {_rectangle(x, y, width, height)} rx="{radius:g}" fill="{fill}"{stroke}/>'
            )
        case Bars(rectangles, fill):
            path = "".join(
                f"M{_n(x)} {_n(y)}h{_n(w)}v{_n(h)}h{_n(-w)}z" for x, y, w, h in rectangles.tolist()
            )
            return f'<path d="{path}" fill="{fill}"/>'
        case Line(points, colour, width, dashed):
            path = " ".join(
                dict.fromkeys(f"{_n(x)},{_n(y)}" for x, y in np.asarray(points).tolist())
            )
            stroke = f'stroke="{colour}" stroke-width="{width}" stroke-linejoin="round"'
            return f'<polyline points="{path}" fill="none" {stroke}{_DASHES * dashed}{role}/>'
        case Dot(x, y, radius, fill, edge):
            circle = f'cx="{_n(x)}" cy="{_n(y)}" r="{radius}"'
            return f'<circle {circle} fill="{fill}" stroke="{edge}" stroke-width="1.2"{role}/>'
        case Picture(x, y, width, height, pixels):
            look = 'preserveAspectRatio="none" style="image-rendering:pixelated"'
            url = png_url(encode_png(pixels))
            return f'<image {_rectangle(x, y, width, height)} {look} href="{url}"/>'
        case People():
            return _people(mark)
        case Inset(scene, x, y, scale):
            return (
                f'<g transform="translate({_n(x)} {_n(y)}) scale({scale:.3f})">{_marks(scene)}</g>'
            )


def _n(length: float) -> str:
    """A tenth of a point is finer than any screen."""
    return f"{length:.1f}".removesuffix(".0")


def _rectangle(x: float, y: float, width: float, height: float) -> str:
    return f'x="{_n(x)}" y="{_n(y)}" width="{_n(width)}" height="{_n(height)}"'


def _text(label: Caption, role: str) -> str:
    lines = label.text.split("\n")
    leading = label.size * LINE_HEIGHT
    baseline = label.y + 0.35 * label.size - leading * (len(lines) - 1) / 2
    rest = (
        f' <tspan x="{_n(label.x)}" dy="{_n(leading)}">{escape(line)}</tspan>' for line in lines[1:]
    )
    look = (
        f' fill="{label.colour}"' * (label.colour != theme.INK)
        + ' font-weight="bold"' * label.bold
        + _ANCHORS[label.align]
        + f' transform="rotate(-90 {_n(label.x)} {_n(label.y)})"' * (not label.upright)
    )
    place = f'x="{_n(label.x)}" y="{_n(baseline)}" font-size="{label.size:.3g}"'
    return f"<text {place}{look}{role}>{escape(lines[0])}{''.join(rest)}</text>"


def _people(block: People) -> str:
    # The id says all about the pattern, so two pictures on a page can share it safely.
    name = f"cmx-person-{block.colour[1:]}-{block.filled:d}"
    fill = block.colour if block.filled else "none"
    return (
        f'<pattern id="{name}" width="1" height="1" patternUnits="userSpaceOnUse">'
        f'<path d="{_PERSON}" fill="{fill}" stroke="{block.colour}" stroke-width=".09"/></pattern>'
        f'<rect width="{block.across}" height="{block.down}" fill="url(#{name})" '
        f'transform="translate({block.x:.2f} {block.y:.2f}) scale({block.pitch:.3f})"/>'
    )
