"""A scene's marks as matplotlib artists."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.image import AxesImage
from matplotlib.lines import Line2D
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Affine2D, Transform, TransformedPatchPath

from cmx_viz.core.types import Array
from cmx_viz.plots.fonts import literal
from cmx_viz.views import theme
from cmx_viz.views.scene import (
    PERSON,
    Bars,
    Box,
    Dot,
    Frame,
    Inset,
    Label,
    Line,
    Mark,
    People,
    Picture,
)

_QUARTER = np.linspace(0, np.pi / 2, 5)
_CORNERS = ((1, 1), (-1, 1), (-1, -1), (1, -1))
_ARCS = np.concatenate(
    [
        np.column_stack([np.cos(_QUARTER + n * np.pi / 2), np.sin(_QUARTER + n * np.pi / 2)])
        for n in range(4)
    ]
)
_ARC_CENTRES = np.repeat(_CORNERS, len(_QUARTER), axis=0)
_PERSON = Path.make_compound_path(
    *(Path([*outline, outline[0]], closed=True) for outline in PERSON)
)


def to_data(frame: Frame) -> Affine2D:
    """From a scene's points to the data coordinates of the Axes that the frame describes."""
    (x0, x1), (y0, y1) = frame.x_limits, frame.y_limits
    shift = Affine2D().translate(-frame.left, -frame.top)
    return shift.scale((x1 - x0) / frame.width, (y0 - y1) / frame.height).translate(x0, y1)


def flattened(
    marks: Iterable[Mark], x: float = 0, y: float = 0, scale: float = 1
) -> Iterator[tuple[Mark, float, float, float]]:
    """Each mark with the shift and scale of the insets around it."""
    for mark in marks:
        if isinstance(mark, Inset):
            yield from flattened(
                mark.scene.marks, x + mark.x * scale, y + mark.y * scale, scale * mark.scale
            )
        else:
            yield mark, x, y, scale


def text_style(label: Label, scale: float) -> dict[str, Any]:
    return {
        "fontsize": label.size * scale,
        "color": label.colour,
        "fontweight": "bold" if label.bold else "normal",
        "horizontalalignment": label.align,
        "verticalalignment": "center",
        "rotation": 0 if label.upright else 90,
        "rotation_mode": "anchor",
    }


def paint(
    ax: Axes, marks: Sequence[Mark], placing: Affine2D, scale: float, onto: Transform | None = None
) -> list[Artist]:
    """Add the marks and return their artists, lowest first.

    ``placing`` leads to data coordinates, or to those of ``onto``. ``scale`` sizes text and lines.
    """
    onto = onto or ax.transData
    flat = list(flattened(marks))
    lettering = literal(*(mark.text for mark, *_ in flat if isinstance(mark, Label)))
    transform = placing + onto
    # Shared, or matplotlib would work it out again for each text.
    outline = TransformedPatchPath(ax.patch)
    (xx, _, x0), (_, yy, y0), _ = placing.get_matrix().tolist()
    shapes: dict[float, list[tuple[Path, str, str, float, bool]]] = defaultdict(list)
    artists: list[Artist] = []
    for mark, x, y, size in flat:
        if isinstance(mark, Label):
            style, middle = text_style(mark, scale * size) | lettering, mark.y
            if mark.upright and "\n" not in mark.text:
                style["verticalalignment"], middle = "baseline", mark.y + 0.35 * mark.size
            place = xx * (x + mark.x * size) + x0, yy * (y + middle * size) + y0
            text = Text(*place, mark.text, clip_on=False, zorder=4, transform=onto, **style)
            text.set_clip_path(outline)
            artists.append(ax.add_artist(text))
        elif isinstance(mark, Line):
            points = placing.transform(np.reshape(mark.points, (-1, 2)) * size + (x, y))
            look: dict[str, Any] = {
                "lw": mark.width * scale * size,
                "ls": "--" if mark.dashed else "-",
            }
            artists.append(
                ax.add_artist(
                    Line2D(
                        *points.T, color=mark.colour, solid_capstyle="butt", transform=onto, **look
                    )
                )
            )
        elif isinstance(mark, Picture):
            artists.append(_picture(ax, mark, Affine2D().scale(size).translate(x, y) + placing))
        else:
            path, fill, edge, width, dashed = _shape(mark)
            moved = Path(np.asarray(path.vertices) * size + (x, y), path.codes)
            layer = 3 if isinstance(mark, Dot) else 0.5 if isinstance(mark, Box) else 1
            shapes[layer].append((moved, fill, edge, width * scale * size, dashed))
    for layer, entries in shapes.items():
        paths, fills, edges, widths, dashes = zip(*entries, strict=True)
        styles = ["--" if dashed else "-" for dashed in dashes] if any(dashes) else "-"
        collection = PathCollection(
            paths,
            facecolors=fills,
            edgecolors=edges,
            linewidths=widths,
            linestyles=styles,
            zorder=layer,
        )
        collection.set_transform(transform)
        artists.append(ax.add_collection(collection, autolim=False))
    for artist in artists:
        # They all lie inside the Axes, so a layout engine need not measure them.
        artist.set_in_layout(False)
    return sorted(artists, key=Artist.get_zorder)


def _picture(ax: Axes, mark: Picture, placing: Transform) -> AxesImage:
    corners = placing.transform([(mark.x, mark.y), (mark.x + mark.width, mark.y + mark.height)])
    (left, top), (right, bottom) = corners
    image = AxesImage(
        ax, interpolation="nearest", origin="upper", extent=(left, right, bottom, top)
    )
    image.set_data(mark.pixels)
    return ax.add_image(image)


def _shape(mark: Mark) -> tuple[Path, str, str, float, bool]:
    """Its outline, fill, edge, edge width and whether the edge is dashed."""
    match mark:
        case Box(x, y, width, height, fill, radius, edge, edge_width, dashed):
            reach = (width / 2 - radius, height / 2 - radius)
            outline = _ARC_CENTRES * reach + _ARCS * radius + (x + width / 2, y + height / 2)
            return _polygons(outline[None]), fill, edge, edge_width * (edge != "none"), dashed
        case Bars(rectangles, fill):
            corners = rectangles[:, None, :2] + rectangles[:, None, 2:] * [
                (0, 0),
                (1, 0),
                (1, 1),
                (0, 1),
            ]
            return _polygons(corners), fill, "none", 0, False
        case Dot(x, y, radius, fill, edge):
            return Path.circle((x, y), radius), fill, edge, 1.2, False
        case People(x, y, across, down, pitch, colour, filled):
            places = np.indices((across, down)).reshape(2, -1).T
            vertices = (places[:, None] + np.asarray(_PERSON.vertices)).reshape(-1, 2) * pitch + (
                x,
                y,
            )
            path = Path(vertices, np.tile(np.asarray(_PERSON.codes), len(places)))
            return path, colour if filled else theme.PAPER, colour, 0.09 * pitch, False
    raise TypeError(mark)


def _polygons(corners: Array) -> Path:
    return Path.make_compound_path_from_polys(corners)
