"""What every live display shares: a still picture for saved notebooks, and tidying up."""

from collections.abc import Iterator
from typing import Any

import ipywidgets
from IPython import get_ipython
from IPython.display import display

_VIEW = "application/vnd.jupyter.widget-view+json"

# For each notebook cell, its latest run and what that run made.
_made_by_cell: dict[str, tuple[int, list["Live"]]] = {}


class Live:
    """A widget that also leaves something to see where no kernel is running."""

    def __init__(self, widget: ipywidgets.Widget) -> None:
        self.widget = widget
        _replace_earlier_run(self)

    def without_kernel(self) -> dict[str, Any]:
        """The MIME bundle that GitHub and nbviewer show. It needs "text/plain" at least."""
        raise NotImplementedError

    def close(self) -> None:
        """Free the widgets. Running the same cell again does this by itself."""
        for widget in list(_family(self.widget)):
            widget.unobserve_all()
            widget.close()

    def _ipython_display_(self) -> None:
        # ipywidgets 7 ignores a _repr_mimebundle_, so the bundle is sent by hand.
        bundle = self.without_kernel()
        if self.widget.comm is not None:
            bundle[_VIEW] = {
                "version_major": 2,
                "version_minor": 0,
                "model_id": self.widget.model_id,
            }
        display(bundle, raw=True)


def _family(widget: ipywidgets.Widget) -> Iterator[ipywidgets.Widget]:
    yield widget
    for part in (
        getattr(widget, "layout", None),
        getattr(widget, "style", None),
        *getattr(widget, "children", ()),
    ):
        if isinstance(part, ipywidgets.Widget):
            yield from _family(part)


def _replace_earlier_run(live: Live) -> None:
    """Close what an earlier run of this cell made, since ipywidgets keeps widgets for ever."""
    if (shell := get_ipython()) is None:
        return
    request = shell.get_parent() if hasattr(shell, "get_parent") else {}
    if request and request["header"]["msg_type"] != "execute_request":
        return
    cell = request.get("metadata", {}).get("cellId") or shell.user_ns.get("In", [""])[-1]
    run, made = _made_by_cell.get(cell, (-1, []))
    if run != shell.execution_count:
        for earlier in made:
            earlier.close()
        made = []
    _made_by_cell[cell] = shell.execution_count, [*made, live]
