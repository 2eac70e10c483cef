"""The page of each kind of value."""

from cmx_viz.core.evaluation.comparison import Comparison
from cmx_viz.core.matrix.confusions import Confusions
from cmx_viz.core.matrix.matrix import ConfusionMatrix
from cmx_viz.core.metrics.metric import find_metric
from cmx_viz.core.scores.sweep import Sweep
from cmx_viz.core.stats.interval import Interval
from cmx_viz.words import numbers, uncertainty
from cmx_viz.words.comparison import comparison_page
from cmx_viz.words.explanation import answer
from cmx_viz.words.page import MOST_CLASSES_IN_FULL, Page, Table
from cmx_viz.words.report import Report, headline
from cmx_viz.words.sweeps import sweep_page
from cmx_viz.words.wording import remarks


def page_of(value: object) -> Page:
    match value:
        case ConfusionMatrix() if len(value) <= MOST_CLASSES_IN_FULL:
            return Page(title=headline(value), matrix=value, notes=remarks(value))
        case ConfusionMatrix():
            notes = ["cmx.plot_matrix(cm) draws every cell.", *remarks(value)]
            if not value.has_class_sizes:
                return Page(title=headline(value), notes=notes)
            return Page(
                title=headline(value),
                tables=[_confusions_table(value.top_confusions(10))],
                sentences=[answer(value, find_metric("accuracy"))] if value.source is None else [],
                notes=notes,
            )
        case Confusions():
            return Page(tables=[_confusions_table(value)], notes=remarks(value.matrix))
        case Sweep():
            return sweep_page(value)
        case Report():
            return value.page()
        case Comparison():
            return comparison_page(value)
        case Interval():
            return Page(sentences=[uncertainty.describe(value)])
    raise TypeError(f"There is no display for {type(value).__name__}.")


def confusion_rows(confusions: Confusions) -> list[list[str]]:
    """Actual, predicted, count and share, as they are shown."""
    names, called = confusions.matrix.classes.names, confusions.matrix.classes.predicted_names
    return [
        [names[row], called[column], numbers.count(one.count), numbers.percent(one.share)]
        for row, column, one in zip(*confusions.cells[:2], confusions, strict=True)
    ]


def _confusions_table(confusions: Confusions) -> Table:
    header = ["Actual", "Predicted", "Count", "Share of the actual class"]
    caption = "The largest errors" if len(confusions) else "There are no errors"
    return Table(header, confusion_rows(confusions), names=2, caption=caption)
