"""A page as Markdown or LaTeX, with the user's text kept as text."""

import re

from cmx_viz.words.arrangement import counts_table
from cmx_viz.words.page import Page, Table

_LATEX = str.maketrans(
    {
        **{sign: f"\\{sign}" for sign in "&%$#_{}"},
        **{sign: f"{{{sign}}}" for sign in "[]*`"},
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "“": "``",
        "”": "''",
        "–": "--",
        "−": "$-$",
        "∞": r"$\infty$",
        "≥": r"$\geq$",
        "≤": r"$\leq$",
    }
)


def tables_of(page: Page) -> list[Table]:
    counts = [] if page.matrix is None else [counts_table(page.matrix, page.layout)]
    return [*counts, *page.tables]


def as_markdown(page: Page) -> str:
    def text(raw: str) -> str:
        return re.sub(r"([\\`*_\[\]<>|$&~#])", r"\\\1", " ".join(raw.split()))

    blocks = [f"**{text(page.title)}**"]
    for table in tables_of(page):
        rule = [":--" if at < table.names else "--:" for at in range(len(table.header))]
        rows = [map(text, table.header), rule, *(map(text, row) for row in table.rows)]
        blocks += [text(table.caption), "\n".join(f"| {' | '.join(row)} |" for row in rows)]
    return "\n\n".join(filter(None, [*blocks, *map(text, [*page.sentences, *page.notes])])) + "\n"


def as_latex(page: Page) -> str:
    def text(raw: str) -> str:
        return re.sub("-(?=-)", "-{}", " ".join(raw.split())).translate(_LATEX)

    blocks = [text(page.title)]
    for table in tables_of(page):
        columns = "l" * table.names + "r" * (len(table.header) - table.names)
        header, *rows = (" & ".join(map(text, row)) + r" \\" for row in [table.header, *table.rows])
        lines = [rf"\begin{{tabular}}{{{columns}}}", r"\hline", header, r"\hline", *rows, r"\hline"]
        blocks += [text(table.caption), "\n".join([*lines, r"\end{tabular}"])]
    return "\n\n".join(filter(None, [*blocks, *map(text, [*page.sentences, *page.notes])])) + "\n"
