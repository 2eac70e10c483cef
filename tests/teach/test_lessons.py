"""The stored notebooks. nbval checks that their outputs are current; this checks their words."""

import re

import nbformat
import pytest

import cmx_viz as cmx
from cmx_viz import examples
from cmx_viz.teach.bank import entries, from_bank
from cmx_viz.teach.lessons import lesson_files

LESSONS = {path.stem: nbformat.read(path, 4) for path in lesson_files()}
FIGURE = re.compile(r"\d+(?:[.,]\d+)+%?|\d+%|\d\d+")
# Years, a citation, times, link targets and the guesses that a learner is offered.
NOT_RESULTS = re.compile(
    r"\b(?:18|20)\d\d\b|\(7\):1211|11(?=\(7)|\*\*Time:\*\* \d+|\| \d+ \||\]\(.*?\)|`.*?`"
    r"|nearer to .*?\?"
)


def text_of(cell):
    outputs = cell.get("outputs", [])
    shown = [one.get("text") or one.get("data", {}).get("text/plain", "") for one in outputs]
    pages = [re.sub("<[^>]+>", " ", one.get("data", {}).get("text/html", "")) for one in outputs]
    return " ".join([cell.source, *shown, *pages])


def code_of(lesson):
    return "\n".join(cell.source for cell in LESSONS[lesson].cells if cell.cell_type == "code")


def pictured(lesson):
    """The figures that the prose takes from a picture, or sets for an exercise."""
    covid, other = examples.antigen(), examples.antigen("other")
    bags, screen = examples.airport().at(0.5), examples.mammography()
    return {
        "02_airport": [f"{bags.total:,}", f"{bags.tp + bags.fn}"],
        "03_medical_test": [
            *(f"{covid.total:,}", f"{covid.tp + covid.fn}", f"{covid.prevalence:.0%}"),
            *(f"{covid.ppv:.1%}", f"{covid.recall:.1%}", f"{covid.specificity:.1%}"),
            *(f"{screen.total:,}", f"{screen.tp + screen.fn}", f"{screen.tp + screen.fp}"),
            *(f"{covid.at_prevalence(other.prevalence).ppv:.1%}", f"{covid.fp + covid.tn}"),
        ],
    }.get(lesson, [])


@pytest.mark.parametrize("lesson", LESSONS)
def test_each_figure_in_the_prose_is_in_a_cell_of_its_section(lesson):
    sections = []
    for cell in LESSONS[lesson].cells:
        if cell.source.startswith("#"):
            sections.append(([], set(pictured(lesson))))
        prose, shown = sections[-1]
        if cell.cell_type == "code":
            shown.update(FIGURE.findall(text_of(cell)))
        elif not cell.source.startswith("## Remember"):
            prose += FIGURE.findall(NOT_RESULTS.sub("", cell.source))
    assert [figure for prose, shown in sections for figure in prose if figure not in shown] == []


def test_the_figures_in_the_questions_are_the_examples_own():
    finley, airport, screens = examples.finley(), examples.airport(), examples.quality_control()
    covid, cancer = examples.antigen(), examples.breast_cancer()
    half, low, prices = airport.at(0.5), airport.at(0.3), {"cost_fp": 1, "cost_fn": 100}
    best = airport.best_threshold(**prices)
    costs = [airport.at(threshold).metric("cost", **prices) for threshold in (0.5, best)]
    cheap, dear = (screens.best_threshold(cost_fp=20, cost_fn=price) for price in (60, 600))
    factory = screens.at(dear)
    small = cmx.from_counts(tp=18, fn=2, fp=1, tn=19).interval("recall")
    claims = {
        "rain-accuracy": [
            *(f"right {finley.accuracy:.1%}", f"was {finley.recall:.0%}"),
            f"scores {finley.no_information_rate:.1%}",
        ],
        "airport-lower": [f"{half.fn} to {low.fn}", f"{half.fp} to {low.fp:,}"],
        "airport-half": [
            *(f"About {best:.2f}", "{:,.0f} against the best {:,.0f}".format(*costs)),
            f"misses {airport.at(airport.best_threshold('accuracy')).fn} of",
        ],
        "airport-factory": [
            f"About {dear:.0f}': 'It ships {factory.fn} faulty screens and scraps {factory.fp}",
            f"cost of {20 * factory.fp + 600 * factory.fn:,}",
            *(f"About {cheap:.0f}", f"ships {screens.at(cheap).fn} faulty"),
        ],
        "medical-corner": [str(covid.tolist())],
        "medical-positive": [f"{covid.ppv:.1%}", f"{covid.at_prevalence(0.001).ppv:.0%} at 1 in"],
        "medical-small-study": [f"between {small.low:.0%} and {small.high:.0%}"],
        "cancer-bug-ratio": [f"= {cancer.lr_minus:.4f}", f"= {cancer.fnr / cancer.recall:.4f}"],
        "roc-auc-meaning": [f"AUC of {examples.seattle().roc_auc:.2f}"],
    }
    written = entries()
    assert [(n, c) for n, own in claims.items() for c in own if c not in str(written[n])] == []
    assert from_bank("cancer-bug-ratio").answer == pytest.approx(cancer.lr_minus)
    ten = examples.seattle("2014-05-05", "2014-05-14")
    assert from_bank("roc-pairs").answer == pytest.approx(ten.roc_auc)
    assert "accuracy" in from_bank("roc-pairs").mark(ten.at(0.5).accuracy).message


def test_one_point_of_specificity_costs_as_much_as_the_lost_sensitivity():
    covid, other = examples.antigen(), examples.antigen("other")
    first, second = (
        cmx.from_rates(sensitivity=a.recall, specificity=b.specificity, prevalence=other.prevalence)
        for a, b in ((covid, other), (other, covid))
    )
    assert first.ppv == pytest.approx(second.ppv, abs=0.005)


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lesson_opens_with_its_aims_and_closes_with_what_to_remember(lesson):
    first, *_, last = LESSONS[lesson].cells
    assert "You will learn to" in first.source
    minutes = re.search(r"\*\*Time:\*\* (\w+) minute", first.source)[1]
    if lesson != "00_start_here":
        assert 20 <= int(minutes) <= 40
        contents = "".join(cell.source for cell in LESSONS["00_start_here"].cells)
        assert re.search(rf"\({lesson}\.ipynb\) \|.*\| {minutes} \|", contents)
    assert last.source.startswith("## Remember")
    links = re.findall(r"\]\((\w+)\.ipynb\)", "".join(c.source for c in LESSONS[lesson].cells))
    assert links
    assert set(links) <= set(LESSONS)


@pytest.mark.parametrize("lesson", list(LESSONS)[1:7])
def test_a_lesson_has_a_prediction_an_explorer_and_four_checks(lesson):
    assert any("**Predict.**" in cell.source for cell in LESSONS[lesson].cells)
    assert "cmx.explore_" in code_of(lesson)
    assert code_of(lesson).count("cmx.quiz(") >= 4
    assert not re.search(r"answer=|cell=", code_of(lesson))


def test_each_question_in_the_bank_is_asked_once():
    asked = re.findall(r'cmx\.quiz\("(.+?)"\)', "\n".join(map(code_of, LESSONS)))
    assert sorted(asked) == sorted(entries())


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lesson_is_stored_to_read_well_with_no_kernel(lesson):
    assert "widgets" not in LESSONS[lesson].metadata
    cells = [cell for cell in LESSONS[lesson].cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
    for cell in cells:
        assert "import " in cell.source or len(cell.source.splitlines()) <= 4
        assert not any(o.output_type == "error" or o.get("name") == "stderr" for o in cell.outputs)
        kinds = {kind for output in cell.outputs for kind in output.get("data", {})}
        assert not any("widget" in kind for kind in kinds)
        if re.search(r"cmx\.(plot|explore)_", cell.source):
            assert "image/png" in kinds
        if "cmx.quiz(" in cell.source:
            assert "Run this cell to answer" in text_of(cell)
