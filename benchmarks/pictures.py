"""Raw columns to PNG, beside scikit-learn's displays. The data is simulated."""

import io
from functools import partial

import matplotlib.pyplot as plt
import numpy as np
from sklearn.metrics import ConfusionMatrixDisplay, PrecisionRecallDisplay, RocCurveDisplay
from timing import Table, measure

import cmx_viz as cmx

generator = np.random.default_rng(11)


def to_png(draw, *columns, **options):
    def run():
        draw(*columns, **options)
        plt.gcf().savefig(io.BytesIO(), format="png")
        plt.close()

    return run


def predictions(classes, rows):
    actual = generator.integers(classes, size=rows)
    guesses = generator.integers(classes, size=rows)
    return actual, np.where(generator.random(rows) < 0.8, actual, guesses)


def scores(rows):
    truth = generator.random(rows) < 0.23
    return truth, generator.normal(1.3 * truth)


def main():
    plt.switch_backend("agg")
    table = Table()
    for classes, goal in [(2, 1), (4, 1), (10, 1), (17, 1), (30, 2), (100, 10)]:
        columns = predictions(classes, 10_000)
        peer = {"scikit-learn": to_png(ConfusionMatrixDisplay.from_predictions, *columns)}
        ours = to_png(cmx.plot_matrix, *columns)
        result = table.race(f"`plot_matrix`, {classes} classes", ours, peer, goal=goal, budget=3)
    thousand = measure(to_png(cmx.plot_matrix, *predictions(1000, 50_000)))
    table.limit("`plot_matrix`, 1,000 classes", thousand.ours, "our 100", result.ours, times=3)
    for classes in (1000, 2000):
        columns = predictions(classes, 50 * classes)
        picture = {"plot_matrix": to_png(cmx.plot_matrix, *columns)}
        found = measure(lambda columns=columns: cmx.report(*columns)._repr_html_(), picture, 4)
        work = f"`report` as HTML, {classes:,} classes"
        table.limit(work, found.ours, "our `plot_matrix`", found.theirs, times=3)

    for rows, goal in [(300, 1), (1_000_000, 3)]:
        columns = scores(rows)
        for plot, display in [
            (cmx.plot_roc, RocCurveDisplay),
            (cmx.plot_pr, PrecisionRecallDisplay),
        ]:
            peer = {
                "scikit-learn": to_png(display.from_predictions, *columns, plot_chance_level=True)
            }
            work = f"`{plot.__name__}`, {rows:,} scores"
            table.race(work, to_png(plot, *columns), peer, goal=goal, budget=3)

    scored, counted = scores(1_000_000), predictions(2, 1_000_000)
    alone = {
        "plot_scores": scored,
        "plot_thresholds": scored,
        "plot_explanation": (*counted, "recall"),
        "plot_confusions": predictions(100, 1_000_000),
        **dict.fromkeys(["plot_prevalence", "plot_people", "plot_tree"], counted),
    }
    for name, columns in alone.items():
        table.race(f"`{name}`, 1M rows", to_png(getattr(cmx, name), *columns))
    for name, show in {"explain": partial(cmx.explain, metric="mcc"), "report": cmx.report}.items():
        for classes in (2, 100):
            columns = predictions(classes, 1_000_000)
            work = f"`{name}` as HTML, {classes} classes, 1M rows"
            table.race(work, lambda show=show, columns=columns: show(*columns)._repr_html_())
    table.close()


if __name__ == "__main__":
    main()
