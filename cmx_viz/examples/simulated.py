"""Simulated data, seeded so that everyone sees the same figures."""

from pathlib import Path

import numpy as np

from cmx_viz.core.base.messages import check_number, check_whole
from cmx_viz.core.base.story import Story
from cmx_viz.core.base.types import Array
from cmx_viz.core.scores.sweep import Sweep, sweep

AIRPORT = Story(
    case="bag",
    positives="bags with a weapon",
    negatives="harmless bags",
    flagged="searched",
    cleared="let through",
    tp="weapon caught",
    fn="weapon missed",
    fp="keys and coins",
    tn="bag cleared",
    score="scanner score",
    source="Simulated data.",
)

# The strokes of each digit on a seven-segment display, clockwise from the top, then the middle.
_DIGITS = ("abcdef", "bc", "abdeg", "abcdg", "bcfg", "acdfg", "acdefg", "abc", "abcdefg", "abcdfg")
_STROKES: dict[str, tuple[int | slice, int | slice]] = {
    "a": np.s_[1, 2:7],
    "b": np.s_[1:5, 6],
    "c": np.s_[4:8, 6],
    "d": np.s_[7, 2:7],
    "e": np.s_[4:8, 2],
    "f": np.s_[1:5, 2],
    "g": np.s_[4, 2:7],
}


def airport(*, weapons: int = 200) -> Sweep:
    """Simulated scanner scores of 10,000 bags. 200 hold a weapon, far more than in real life.

    Parameters
    ----------
    weapons : int
        How many of the bags hold a weapon.

    Returns
    -------
    Sweep
        With a weapon as the positive class.

    Examples
    --------
    >>> cmx.examples.airport(weapons=20).at(0.5).prevalence
    0.002
    """
    check_number("weapons", check_whole("weapons", weapons), 1, 9_999)
    generator = np.random.default_rng(2)
    has_weapon = np.arange(10_000) < weapons
    evidence = generator.normal(np.where(has_weapon, 0.8, -1.4), 0.95)
    scores = np.round(1 / (1 + np.exp(-evidence)), 3)
    names = ["Harmless", "Weapon"]
    return sweep(has_weapon, scores, display_labels=names, story=AIRPORT)


def quality_control() -> Sweep:
    """Simulated defect scores, from 0 to 100, of 2,000 phone screens. 160 are faulty.

    Returns
    -------
    Sweep
        With a fault as the positive class.
    """
    story = Story(
        case="screen",
        positives="faulty screens",
        negatives="good screens",
        flagged="rejected",
        cleared="shipped",
        tp="fault caught",
        fn="fault shipped",
        fp="good one scrapped",
        tn="good one shipped",
        score="defect score",
        source="Simulated data.",
    )
    is_faulty = np.arange(2000) < 160
    scores = np.random.default_rng(5).normal(np.where(is_faulty, 62, 36), 12).round().clip(0, 100)
    return sweep(is_faulty, scores, display_labels=["Good", "Faulty"], story=story)


def sample_sheet() -> Path:
    """The path of a simulated CSV file: 400 customers, who left, and two models' scores.

    Returns
    -------
    pathlib.Path
        To give to ``pd.read_csv``.
    """
    return Path(__file__).parent / "data" / "simulated_customers.csv"


def smudged_digits() -> tuple[Array, Array, Array]:
    """Simulated: 1,000 smudged display digits, how a pattern matcher read them, and the images.

    Returns
    -------
    tuple of numpy.ndarray
        The actual digits, the predicted digits and the images.
    """
    generator = np.random.default_rng(0)
    actual = np.arange(1000) % 10
    clean, images = np.zeros((10, 9, 9)), np.zeros((len(actual), 9, 9))
    for name, stroke in _STROKES.items():
        lit = np.array([name in strokes for strokes in _DIGITS])
        clean[:, *stroke] = np.maximum(clean[:, *stroke], lit[:, None])
        strength = np.clip(generator.normal(np.where(lit[actual], 0.9, 0.05), 0.26), 0, 1)
        images[:, *stroke] = np.maximum(images[:, *stroke], strength[:, None])
    images = np.clip(images + generator.normal(0, 0.07, images.shape), 0, 1)
    predicted = ((images[:, None] - clean) ** 2).sum(axis=(2, 3)).argmin(axis=1)
    return actual, predicted, images
