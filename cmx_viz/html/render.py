"""Values as HTML.

Styles are inline because JupyterLab drops style sheets from a notebook that is not yet trusted.
Text outside the cells takes the page's own colour, so it reads in light and dark themes.
"""

from cmx_viz.core.scores.sweep import Sweep
from cmx_viz.html.markup import render
from cmx_viz.html.svg import as_svg
from cmx_viz.views.matrix.view import MatrixView
from cmx_viz.views.thumbnails import curve_thumbnails
from cmx_viz.words.explanation import Explanation
from cmx_viz.words.matrices import page_of
from cmx_viz.words.page import MOST_CLASSES_IN_FULL
from cmx_viz.words.wording import remarks


def as_html(value: object) -> str:
    if isinstance(value, Explanation):
        matrix = value.matrix
        view = MatrixView(matrix, lit=value.lit) if len(matrix) <= MOST_CLASSES_IN_FULL else None
        return render("explanation.html", found=value, view=view, notes=remarks(matrix))
    page = page_of(value)
    view = None if page.matrix is None else MatrixView(page.matrix, page.layout)
    has_curves = isinstance(value, Sweep) and value.pos_label is not None
    picture = as_svg(curve_thumbnails(value)) if isinstance(value, Sweep) and has_curves else ""
    return render("page.html", page=page, view=view, picture=picture)
