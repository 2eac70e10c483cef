"""Every computation beside the fastest peer that does the same work, on simulated data.

    python benchmarks/computation.py [headlines] [growth] [calls] [grid] [--all]

A row of the grid shows the worst of its cells: integer, boolean and string labels, with and
without weights, at each size. --all prints every cell.
"""

import math
import sys
import tracemalloc
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import product

import numpy as np
import pandas as pd
import pycm
import rapidstats
from sklearn import metrics
from timing import Call, Result, Table, best_times, measure
from workloads import CONTAINERS, area_calls, matrix_calls, simulate, spelled

import cmx_viz as cmx

MILLION = 1_000_000
# Rows, classes where there are many, and prevalence: none is round, so none is tuned to.
GRID = ((100, 4, 0.41), (6_100, 13, 0.07), (230_000, 37, 0.22))
LARGEST = (10 * MILLION, 7, 0.13)


def size(rows: int) -> str:
    return f"{rows // MILLION}M" if rows >= MILLION else f"{rows:,}"


def headlines(table: Table) -> None:
    for rows in (200, MILLION, 10 * MILLION):
        y, p, _, _ = simulate(rows)
        table.race(
            f"Binary matrix and F1, {size(rows)} rows",
            lambda y=y, p=p: cmx.confusion_matrix(y, p).f1,
            {"rapidstats": lambda y=y, p=p: rapidstats.metrics.confusion_matrix(y, p).fbeta},
        )
    tracemalloc.start()
    cmx.confusion_matrix(y, p)
    memory = Result(tracemalloc.get_traced_memory()[1], "the input", y.nbytes + p.nbytes)
    tracemalloc.stop()
    table.add("Memory to count 10M rows", memory, goal=1, show=lambda n: f"{n / 1e6:.1f} MB")

    y, p, _, _ = simulate(MILLION, 10)
    calls = matrix_calls(y, p, None, flags=False)
    table.race("10 classes, 1M rows", calls["ours"], _only(calls, "scikit-learn"), goal=15)
    words = [pd.Series(spelled(codes, "string", 10)) for codes in (y, p)]
    calls = matrix_calls(*words, None, flags=False)
    table.race("String labels in pandas, 1M rows", calls["ours"], _only(calls, "pd.crosstab"))
    for rows in (200, MILLION):
        y, _, score, _ = simulate(rows)
        calls = area_calls(y, score, None, flags=True)
        work = f"ROC AUC and average precision, {size(rows)} rows"
        table.race(work, calls["ours"], _only(calls, "rapidstats"), goal=3)
    y, _, score, _ = simulate(10_000)
    table.race(
        "Bootstrap AUC, 10,000 rows, 1,000 resamples",
        lambda: cmx.sweep(y, score).interval(method="bootstrap", n_resamples=1000),
        {"rapidstats": lambda: rapidstats.Bootstrap(1000, seed=0).roc_auc(y, score)},
        goal=5,
        budget=2,
    )
    ids = pd.Series([f"id{row}" for row in range(100_000)])
    seconds = measure(lambda: _refused(ids)).ours
    table.limit("Refusing 100,000 ids", seconds, "one second", 1, times=1)


def _only(calls: dict[str, Call], peer: str) -> dict[str, Call]:
    return {peer: calls[peer]}


def _refused(ids: pd.Series) -> None:
    with suppress(ValueError):
        cmx.confusion_matrix(ids, ids)


def growth(table: Table) -> None:
    """Twice what n log n predicts is allowed, as 10M rows leave the caches. n² would be 100x."""
    small, large = simulate(MILLION), simulate(10 * MILLION)
    works: dict[str, Callable[..., object]] = {
        "DeLong's interval": lambda c: cmx.sweep(c.actual, c.score).interval(method="delong"),
        "DeLong's test": lambda c: cmx.compare(
            c.actual, {"a": c.score, "b": c.weight}, metric="roc_auc", method="delong"
        ),
        "best_threshold": lambda c: cmx.sweep(c.actual, c.score).best_threshold("f1"),
    }
    allowed = 2 * 10 * math.log(1e7) / math.log(1e6)
    for name, work in works.items():
        times = best_times({"1M": lambda w=work: w(small), "10M": lambda w=work: w(large)}, 12)
        table.limit(f"{name}, 10M rows", times["10M"], "our 1M rows", times["1M"], allowed)


def calls(table: Table) -> None:
    """The other public calls, from raw columns wherever a peer would start from them."""
    y, p, score, other = simulate(370_000, 2, 0.18)
    many = simulate(83_000, 23)
    shares = np.random.default_rng(0).dirichlet(np.ones(23), 83_000)
    few = simulate(3_700)
    binary, wide = cmx.confusion_matrix(y, p), cmx.confusion_matrix(many.actual, many.predicted)
    sw, counts = cmx.sweep(y, score), wide.tolist()
    table.race(
        "binary_classification_report, 370,000 rows",
        lambda: cmx.binary_classification_report(y, p),
        {"rapidstats": lambda: rapidstats.metrics.confusion_matrix(y, p)},
    )
    table.race(
        "Macro F1, 23 classes, 83,000 rows",
        lambda: cmx.confusion_matrix(*many[:2]).metric("f1", average="macro"),
        {"scikit-learn": lambda: metrics.f1_score(*many[:2], average="macro")},
    )
    table.race(
        "from_table and kappa, 23 classes",
        lambda: cmx.from_table(counts).kappa,
        {"pycm": lambda: pycm.ConfusionMatrix(matrix=counts).Kappa},
    )
    table.race(
        "One-vs-rest AUC, 23 classes, 83,000 rows",
        lambda: cmx.sweep(many.actual, shares).roc_auc,
        {"scikit-learn": lambda: metrics.roc_auc_score(many.actual, shares, multi_class="ovr")},
    )
    columns = ("tp", "fn", "fp", "tn", "tpr", "tnr", "fpr", "precision", "fbeta")
    at_thresholds = rapidstats.metrics.confusion_matrix_at_thresholds
    table.race(
        "sweep.to_frame, 370,000 rows",
        lambda: cmx.sweep(y, score).to_frame(),
        {"rapidstats": lambda: at_thresholds(y, score, metrics=columns)},
    )

    def best_f1() -> object:
        precision, recall, thresholds = metrics.precision_recall_curve(y, score)
        return thresholds[np.nanargmax(precision * recall / (precision + recall))]

    table.race(
        "best_threshold by F1, 370,000 rows",
        lambda: cmx.sweep(y, score).best_threshold("f1"),
        {
            "scikit-learn": best_f1,
            "rapidstats": lambda: at_thresholds(y, score, metrics=["fbeta"])["value"].arg_max(),
        },
    )
    bootstrap = rapidstats.Bootstrap(1000, seed=0)
    table.race(
        "Bootstrap average precision, 3,700 rows",
        lambda: cmx.sweep(few.actual, few.score).interval(
            "average_precision", method="bootstrap", n_resamples=1000
        ),
        {"rapidstats": lambda: bootstrap.average_precision(few.actual, few.score)},
    )
    table.race(
        "Interval of MCC, 3,700 rows",
        lambda: cmx.confusion_matrix(few.actual, few.predicted).interval("mcc"),
        {"rapidstats": lambda: bootstrap.confusion_matrix(few.actual, few.predicted)},
    )
    alone: dict[str, Call] = {
        "compare scores, 370,000 rows": lambda: cmx.compare(y, {"a": score, "b": other}),
        "compare predictions, 370,000 rows": lambda: cmx.compare(y, {"a": p, "b": score > 1}),
        "Default interval of AUC, 370,000 rows": lambda: cmx.sweep(y, score).interval(),
        "Interval of macro F1, 23 classes": lambda: cmx.from_table(counts).interval(
            "f1", average="macro"
        ),
        "from_counts, from_rates, at_prevalence, sweep.at, Wilson": lambda: (
            cmx.from_counts(tp=3, fn=2, fp=1, tn=4),
            cmx.from_rates(sensitivity=0.9, specificity=0.9, prevalence=0.1),
            binary.at_prevalence(0.01),
            sw.at(0.5).interval("recall"),
        ),
        "Sum, zoom, merge, order, one_vs_rest, top_confusions": lambda: (
            (wide + wide).zoom([1, 2]),
            wide.merge({"low": [0, 1]}),
            wide.order_by_similarity(),
            wide.one_vs_rest(3),
            wide.top_confusions(),
        ),
    }
    for work, call in alone.items():
        table.race(work, call)


def grid(table: Table) -> None:
    for work in ("2 classes", "Many classes", "Both areas"):
        groups: dict[str, dict[str, Result]] = defaultdict(dict)
        for container in CONTAINERS:
            for rows, cell, result in _cells(work, container):
                # At 100 rows the time is all overhead, so one row speaks for every container.
                groups[container if rows > 100 else ""][f"{container}: {cell}"] = result
        for results in groups.values():
            worst = min(results.items(), key=lambda item: item[1].ratio)
            for cell, result in results.items() if "--all" in sys.argv else [worst]:
                table.add(f"{work}, {cell}", result)


def _cells(work: str, container: str) -> Iterator[tuple[int, str, Result]]:
    wrap = CONTAINERS[container]
    kinds = ("int", "string") if work == "Many classes" else ("int", "bool", "string")
    for kind, weighted in product(kinds, (False, True)):
        # Peers are slow at 10M rows, so that size is run for integers, and weighted only for flags.
        goes_large = kind == "int" and (not weighted or work == "2 classes")
        contenders = None
        for rows, many, prevalence in (*GRID, LARGEST) if goes_large else GRID:
            classes = many if work == "Many classes" else 2
            cases = simulate(rows, classes, prevalence)
            actual = wrap(spelled(cases.actual, kind, classes))
            weight = wrap(cases.weight) if weighted else None
            flags = classes == 2 and kind != "string"
            if work == "Both areas":
                found = area_calls(actual, wrap(cases.score), weight, flags)
            else:
                found = matrix_calls(
                    actual, wrap(spelled(cases.predicted, kind, classes)), weight, flags
                )
            contenders = contenders or [name for name, call in found.items() if _works(call)]
            times = best_times({name: found[name] for name in contenders}, 0.08 * len(contenders))
            ours = times.pop("ours")
            peer = min(times, key=times.__getitem__)
            # A peer that is far behind at this size is not run at the next.
            lag = 1 if rows > 100_000 else 5 if rows > 1000 else math.inf
            contenders = ["ours", *(name for name in times if times[name] <= lag * times[peer])]
            cell = f"{size(rows)} {kind}{', weighted' * weighted}"
            yield rows, cell, Result(ours, peer, times[peer])


def _works(call: Call) -> bool:
    """Not every peer takes every container."""
    try:
        call()
    except (TypeError, ValueError, pycm.pycmVectorError):
        return False
    return True


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    parts = {part.__name__: part for part in (headlines, growth, calls, grid)}
    results = Table()
    for name in [name for name in sys.argv if name in parts] or parts:
        parts[name](results)
    results.close()
