"""The shipped letter widths. Run this file as a script to write them again."""

import json

import pytest
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.textpath import text_to_path

from cmx_viz.views.drawing import lettering


def dejavu(weight):
    return FontProperties(family=["DejaVu Sans"], weight=weight, size=100)


def runs_of_advances(weight):
    """Each run of consecutive code points, as its first one and then their advances."""
    font = get_font(findfont(dejavu(weight)))
    font.set_size(100, 72)
    known, runs = font.get_charmap(), []
    for code in sorted(known):
        if code - 1 not in known:
            runs.append([code])
        ems = font.load_char(code).linearHoriAdvance / 65536 / 100
        runs[-1].append(round(ems * lettering.UNITS_PER_EM))
    return runs


def table():
    return {weight: runs_of_advances(weight) for weight in ("normal", "bold")}


def test_the_table_is_that_of_matplotlibs_font():
    assert json.loads(lettering.ADVANCES.read_text()) == table()


@pytest.mark.parametrize("weight", ["normal", "bold"])
@pytest.mark.parametrize("text", ["Recall 60.0%", "score ≥ −0.5", "Ошибка", "κ × β"])
def test_text_is_measured_a_little_wider_than_it_is_drawn(text, weight):
    drawn, _, _ = text_to_path.get_text_width_height_descent(text, dejavu(weight), ismath=False)
    assert drawn < lettering.width(text, 100, bold=weight == "bold") < 1.12 * drawn


def test_a_letter_that_the_font_lacks_gets_a_full_square():
    assert lettering.width("猫", 10) > 10


if __name__ == "__main__":
    lettering.ADVANCES.write_text(json.dumps(table(), separators=(",", ":")) + "\n")
