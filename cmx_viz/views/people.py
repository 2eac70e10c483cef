"""A crowd of whole people, as icons and as a natural-frequency tree."""

import math

import numpy as np

from cmx_viz.core.matrix.matrix import ConfusionMatrix
from cmx_viz.core.metrics.tally import CELLS
from cmx_viz.views.drawing import lettering, theme
from cmx_viz.views.drawing.scene import Bars, Box, Caption, Line, People, Scene
from cmx_viz.words import numbers
from cmx_viz.words.wording import outcome_label, wording

WIDTH = 340
_MOST_ICONS = 10_000
_MAGNIFIED = 40


def people_scene(crowd: ConfusionMatrix) -> Scene:
    """Solid icons were flagged and hollow ones were not, so colour is not the only cue."""
    cells, story, total = crowd.cells(), wording(crowd), int(crowd.total)
    heading = f"{numbers.count(total)} {story.cases}. Solid: {story.flagged}."
    scene = Scene(WIDTH, 0, f"{heading} " + ", ".join(f"{n} {c:,}" for n, c in cells.items()))
    scene.add(
        Caption(
            4,
            9,
            heading,
            lettering.fitted(heading, WIDTH - 8, 10, bold=True),
            bold=True,
            align="left",
        )
    )
    if cells["TP"] + cells["FN"] > total / 2:
        # The smaller class leads, so that the magnified strip shows more than one outcome.
        cells = dict(reversed(cells.items()))
    y, bottom = 20.0, 154.0
    if total > 1000:
        # A rare outcome is a speck in a large crowd, so the front of the queue is shown again.
        y = (
            lettering.paragraph(
                scene,
                f"The first {_MAGNIFIED}, magnified, and then all of them:",
                (4, y - 2, WIDTH),
                8,
                theme.SOFT_INK,
            )
            - 2
        )
        y = _add_crowd(scene, cells, _MAGNIFIED, _MAGNIFIED, y, 10) + 4
    across = max(1, math.ceil(math.sqrt(total * (WIDTH - 8) / (bottom - y))))
    # Rows of a round number of people are easier to count.
    _add_crowd(scene, cells, total, {100: 20, 1000: 50}.get(total, across), y, bottom - y)
    for at, name in enumerate(CELLS):
        left, top = 4 + at % 2 * WIDTH / 2, bottom + 5 + at // 2 * 17
        text = outcome_label(story, name, cells[name])
        text = lettering.clipped(text, 1.3 * (WIDTH / 2 - 22), 9.5)
        size = lettering.fitted(text, WIDTH / 2 - 22, 9.5)
        scene.add(
            People(left, top, 1, 1, 14, theme.OUTCOME_COLOURS[name], name[1] == "P"),
            Caption(left + 16, top + 7, text, size, align="left", role=name),
        )
    scene.height = bottom + 42
    return scene


def _add_crowd(
    scene: Scene, cells: dict[str, float], shown: int, across: int, top: float, room: float
) -> float:
    rows = max(1, math.ceil(shown / across))
    pitch = min((WIDTH - 8) / across, room / rows)
    start = 0
    for name, count in cells.items():
        end = min(start + int(count), shown)
        colour, flagged = theme.OUTCOME_COLOURS[name], name[1] == "P"
        for row, column, width, height in _blocks(start, end, across):
            x, y = 4 + column * pitch, top + row * pitch
            if shown <= _MOST_ICONS:
                scene.add(People(x, y, width, height, pitch, colour, flagged))
            else:
                area = np.array([[x, y, width * pitch, height * pitch]])
                scene.add(Bars(area, colour if flagged else theme.pale(colour)))
        start = end
    return top + rows * pitch


def _blocks(start: int, end: int, across: int) -> list[tuple[int, int, int, int]]:
    """A run of places as at most three rectangles: row, column, width and height."""
    blocks = []
    while start < end:
        row, column = divmod(start, across)
        width = min(across - column, end - start)
        height = (end - start) // across if width == across else 1
        blocks.append((row, column, width, height))
        start += width * height
    return blocks


def tree_scene(crowd: ConfusionMatrix, exact: ConfusionMatrix) -> Scene:
    """The branches carry the exact rates, which rounding to whole people would blur."""
    cells, story, amounts = crowd.cells(), wording(crowd), exact.cells()
    scene = Scene(WIDTH, 196, "A tree that splits the crowd by actual class, then by result")
    leaf = (WIDTH - 8) / 4

    def node(
        x: float, top: float, size: tuple[float, float], count: float, words: str, name: str = ""
    ) -> None:
        width, height = size
        fill = theme.OUTCOME_COLOURS.get(name, "#e9ecef")
        ink, amount = theme.ink_on(fill), numbers.count(count)
        tag_room = 12 if name else 0
        words = lettering.clipped(words, width - 6, 8.5, int((height - 22 - tag_room) // 10.6))
        y = top + 12 + tag_room
        scene.add(
            Box(x - width / 2, top, width, height, fill, 4),
            Caption(
                x,
                y,
                amount,
                lettering.fitted(amount, width - 6, 13, bold=True),
                ink,
                bold=True,
                role=name,
            ),
            Caption(x, (y + 8 + top + height) / 2 - 1, words, 8.5, ink),
        )
        if name:
            scene.add(Caption(x, top + 9, name, 8, ink, bold=True))

    def branch(
        start: tuple[float, float], end: tuple[float, float], part: float, whole: float
    ) -> None:
        side = 1 if end[0] > start[0] else -1
        share = numbers.spoken(part / whole, "share") if whole else numbers.DASH
        middle = (start[1] + end[1]) / 2 - 2
        scene.add(
            Line([start, (start[0], middle - 4), (end[0], middle - 4), end], theme.RULE, 1.2),
            Caption(
                end[0] + 4 * side,
                middle + 6,
                share,
                8,
                theme.SOFT_INK,
                align="left" if side > 0 else "right",
            ),
        )

    node(WIDTH / 2, 2, (130, 34), crowd.total, story.cases)
    for at, (words, names) in enumerate(
        [(story.positives, CELLS[:2]), (story.negatives, CELLS[2:])]
    ):
        x, size = 4 + leaf * (1 + 2 * at), sum(cells[name] for name in names)
        amount = sum(amounts[name] for name in names)
        branch((WIDTH / 2, 36), (x, 64), amount, exact.total)
        node(x, 64, (2 * leaf - 12, 36), size, words)
        for side, name in zip((-0.5, 0.5), names, strict=True):
            branch((x, 100), (x + side * leaf, 128), amounts[name], amount)
            node(
                x + side * leaf,
                128,
                (leaf - 5, 62),
                cells[name],
                story.flagged if name[1] == "P" else story.cleared,
                name,
            )
    return scene
