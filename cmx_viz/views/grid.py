"""A matrix with numbers in its cells."""

import math
from typing import NamedTuple

from cmx_viz.views import lettering, theme
from cmx_viz.views.axes import Names, add_scales, add_small_print, grid_frame
from cmx_viz.views.matrix import MOST_WITH_ROOM, Cell, Margin, MatrixView
from cmx_viz.views.scene import Box, Frame, Label, Scene

MOST_CLASSES = 32
_MOST_NUMBERS = 200


class Detail(NamedTuple):
    tags: bool = True
    words: bool = True
    shares: bool = True
    margins: bool = True
    tight: bool = False
    """Use the smallest cells, however few the classes."""
    tray: tuple[float, float] = (0, 0)
    """Room to leave at the bottom of each cell, for the caller to fill."""


FULL = Detail()
NO_MARGINS = Detail(margins=False)
COUNTS = Detail(words=False, shares=False, margins=False)
BARE = Detail(False, False, False, False)
TIGHT = BARE._replace(tight=True)


class Look(NamedTuple):
    """Sizes that suit up to so many classes."""

    classes: int
    width: float
    height: float
    main: float
    minor: float
    name: float
    name_lines: int
    gap: float


_LOOKS = (
    Look(2, 84, 54, 20, 8.5, 10.5, 4, 3),
    Look(MOST_WITH_ROOM, 52, 42, 13, 8.5, 10, 4, 2.5),
    Look(12, 34, 30, 9.5, 7.5, 9, 3, 1.5),
    Look(MOST_CLASSES, 17, 16, 8, 0, 8.5, 1, 1),
)


class Drawn(NamedTuple):
    scene: Scene
    grid: Frame


def grid_scene(view: MatrixView, detail: Detail = FULL, widest: str = "") -> Drawn:
    """``widest`` is a count to leave room for, so that a live view keeps its shape."""
    size = len(view.matrix)
    look = _LOOKS[-1] if detail.tight else next(look for look in _LOOKS if size <= look.classes)
    if not look.minor:
        detail = BARE
    stacks, omitted = _stacks(view, look, detail)
    labels = [label for stack in stacks.values() for label in stack]
    texts = {(label.text, label.size, label.bold) for label in labels} | {(widest, look.main, True)}
    if detail.margins:
        texts |= {
            text
            for margin in view.margins[1]
            for text in _margin_lines(margin, look, size <= 2, widest)
        }
    width = max(
        look.width, detail.tray[0], *(lettering.width(*text) + 3 * look.gap + 1 for text in texts)
    )
    tagged = 12 * (detail.tags and view.matrix.pos_label is not None)
    tallest = max((_stack_height(stack) for stack in stacks.values()), default=0)
    height = max(look.height, tallest + tagged + 4 * look.gap) + detail.tray[1]

    names = _names(view, look, width)
    thickest = max(lettering.height(name, names.size) for name in names.rows) + 3
    height = max(height, thickest, min(0.72 * width, 2 * look.height))
    width = width if names.upright else max(width, thickest)
    grid = grid_frame(names, size, size * width, size * height)
    scene = Scene(grid.left + grid.width + 4, grid.top + grid.height + 4, view.description)
    names.write(scene, grid, view.arranged.titles)
    for row, cells in enumerate(view.cells):
        for column, cell in enumerate(cells):
            x, y = grid.x(column), grid.y(row)
            box = Box(
                x - (width - look.gap) / 2,
                y - (height - look.gap) / 2,
                width - look.gap,
                height - look.gap,
                cell.fill,
                1.5 * look.gap * (size <= 12),
            )
            scene.add(_outlined(box, cell))
            if tagged:
                scene.add(Label(box.x + 6, box.y + 9.5, cell.tag, 8.5, cell.ink, True, "left"))
            _add_stack(
                scene,
                stacks.get((row, column), []),
                x,
                y + (tagged - detail.tray[1]) / 2 - bool(tagged),
            )
    if detail.margins:
        _add_margins(scene, view, grid, look, widest)
    if detail != BARE or not look.minor:
        if view.scales[1].top < 1 or size > 6:
            # The margin already gives each diagonal cell's share.
            add_scales(scene, view.scales[detail.margins and not view.normalize :], grid.left)
        elif size > 2 or view.normalize or view.matrix.pos_label is None:
            add_small_print(
                scene,
                [f"Shaded by share of {'' if view.share_of == 'all' else 'the '}{view.share_of}."],
            )
    add_small_print(
        scene, [f"{omitted:,} smaller cells are shaded but not numbered."] * bool(omitted)
    )
    return Drawn(scene, grid)


def _outlined(box: Box, cell: Cell) -> Box:
    if not cell.outline:
        return box
    inner = Box(box.x + 1, box.y + 1, box.width - 2, box.height - 2, box.fill, box.radius)
    return inner._replace(edge=theme.INK, dashed=cell.outline == "dashed")


def _stacks(
    view: MatrixView, look: Look, detail: Detail
) -> tuple[dict[tuple[int, int], list[Label]], int]:
    """The lines of text in each cell that has any, and how many cells go without."""
    roomy = look.classes <= MOST_WITH_ROOM
    cells = {
        (row, column): cell
        for row, cells in enumerate(view.cells)
        for column, cell in enumerate(cells)
        if roomy or cell.share > 0 or (row == column and math.isnan(cell.share))
    }
    # Text is what makes a heatmap slow and crowded, so the largest cells have it first.
    ranked = sorted(cells, key=lambda place: (place[0] != place[1], -cells[place].share))
    stacks = {}
    for row, column in ranked[:_MOST_NUMBERS]:
        cell = cells[row, column]
        main = cell.main if roomy or cell.share > 0 else "–"
        stack = [Label(0, 0, main, look.main, cell.ink, roomy or row == column, role=cell.tag[:2])]
        if detail.words and cell.words:
            stack.append(Label(0, 0, lettering.clipped(cell.words, 100, 9, 3), 9, cell.ink))
        in_margin = row == column and detail.margins and not view.normalize
        if detail.shares and (roomy or (cell.share >= view.least_share_written and not in_margin)):
            stack.append(Label(0, 0, cell.minor, look.minor, cell.ink))
        stacks[row, column] = stack
    return stacks, len(ranked) - len(stacks)


def _stack_height(stack: list[Label]) -> float:
    return sum(lettering.height(label.text, label.size) for label in stack)


def _add_stack(scene: Scene, stack: list[Label], x: float, middle: float) -> None:
    y = middle - _stack_height(stack) / 2
    for label in stack:
        tall = lettering.height(label.text, label.size)
        scene.add(label._replace(x=x, y=y + tall / 2))
        y += tall


def _names(view: MatrixView, look: Look, cell_width: float) -> Names:
    names, size = view.arranged.names, look.name
    short = max(lettering.width(name, size) for name in names) < 150 and look.classes <= 2
    rows = lettering.distinct(names, 82 if short else 135, size, look.name_lines)
    room = cell_width - 4
    columns = [lettering.wrap(name, room, size) for name in names if len(name) < 100]
    words_fit = all(lettering.width(word, size) <= room for name in names for word in name.split())
    fits = len(columns) == len(names) and all(name.count("\n") < 3 for name in columns)
    if look.classes <= 2:
        columns = lettering.distinct(names, room, size, 6)
    upright = look.classes <= 2 or (words_fit and fits)
    return Names(range(len(names)), rows, columns if upright else rows, size, upright)


def _margin_lines(
    margin: Margin, look: Look, in_full: bool, widest: str = ""
) -> list[tuple[str, float, bool]]:
    value = (margin.value, min(look.main, 11) - (look.classes > 6), in_full)
    detail = f"{widest} of {widest}" if widest else margin.detail
    return [(margin.title, 8.5, False), value, (detail, 8, False)] if in_full else [value]


def _add_margins(scene: Scene, view: MatrixView, grid: Frame, look: Look, widest: str) -> None:
    beside, under, corner = view.margins
    in_full = len(view.matrix) <= 2
    sized = [*beside, corner, Margin("Specificity", "undefined" if widest else "", "")]
    width = 10 + max(
        lettering.width(*line)
        for m in sized
        for line in _margin_lines(m, look, True, widest)[: 2 + in_full]
    )
    x, y = grid.left + grid.width + width / 2, grid.top + grid.height + (21 if in_full else 14)

    def write(margin: Margin, x: float, y: float, lines: slice) -> None:
        stack = [
            Label(
                0,
                0,
                text,
                size,
                theme.INK if at == 1 else theme.SOFT_INK,
                bold,
                role=margin.title * (at == 1),
            )
            for at, (text, size, bold) in enumerate(_margin_lines(margin, look, True))
        ]
        _add_stack(
            scene,
            [label._replace(bold=label.bold and in_full) for label in stack[lines] if label.text],
            x,
            y,
        )

    lines = slice(3) if in_full else slice(1, 2)
    for at, (right, below) in enumerate(zip(beside, under, strict=True)):
        write(right, x, grid.y(at), lines)
        write(below, grid.x(at), y, lines)
    write(corner, x, y, slice(2 + in_full))
    if not in_full:
        write(beside[0], x, grid.top - 8, slice(1))
        scene.add(Label(grid.left - 6, y, under[0].title, 8.5, theme.SOFT_INK, align="right"))
    scene.width, scene.height = x + width / 2, y + (21 if in_full else 14)
