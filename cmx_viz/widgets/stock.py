"""The stock ipywidgets widget for each kind of control."""

from collections.abc import Callable, Sequence
from typing import Any

import ipywidgets as w

from cmx_viz.explorers.base import controls
from cmx_viz.explorers.base.controls import Control, Face, SwitchTable

WHOLE_LABEL = {"description_width": "initial"}
_WIDE = {"flex": "1 1 260px", "width": "auto", "min_width": "260px"}
_TWO_TO_A_LINE = {"flex": "1 1 46%", "width": "auto", "min_width": "330px"}


def widget_for(control: Control, face: Face) -> w.Widget:
    """Make a control's widget, showing this face."""
    label = plain(control.label, otherwise=control.setting.upper())
    look = {"description": label, "style": WHOLE_LABEL, "value": face.value}
    match control:
        case controls.Slider(low=low, high=high, step=step, readout=readout):
            kind = w.FloatLogSlider if isinstance(control, controls.LogSlider) else w.FloatSlider
            look |= {"readout": bool(readout), "readout_format": readout or ".2f"}
            return kind(min=low, max=high, step=step, layout=_WIDE, **look)
        case controls.Count():
            look["style"] = {"description_width": "150px"}
            return w.IntSlider(max=face.high, readout_format="d", layout=_TWO_TO_A_LINE, **look)
        case controls.Stops():
            return w.SelectionSlider(options=face.options, layout=_WIDE, **look)
        case controls.Amount():
            return w.BoundedFloatText(min=0, max=1e300, step=1, layout={"width": "150px"}, **look)
        case controls.Menu(width=width):
            return w.Dropdown(options=face.options, layout={"width": f"{width}px"}, **look)
        case controls.Checkbox():
            return w.Checkbox(indent=False, layout={"width": "200px"}, **look)
        case controls.Switch():
            narrow = {"width": "68px", "padding": "0 2px"}
            return w.ToggleButton(
                face.value, tooltip=control.label, layout=narrow, **_switch_look(face)
            )
    raise TypeError(f"No widget shows a {type(control).__name__}.")


def show_face(widget: w.Widget, face: Face, *, is_held: bool) -> None:
    """Bring a widget up to date. One that the reader holds keeps its value."""
    if face.options is not None and face.options != widget.options:
        widget.options = face.options
    if face.high is not None:
        widget.max = face.high
    if face.caption is not None:
        for trait, value in _switch_look(face).items():
            setattr(widget, trait, value)
    if not is_held:
        widget.value = face.value


def switch_table(table: SwitchTable, columns: Sequence[Sequence[w.Widget]]) -> list[w.Widget]:
    """Put the titles, and then each column of switches under its heading, in a box of its own."""
    centred = w.Layout(justify_content="center", height="22px")
    boxes = [w.VBox([w.Label("", layout=centred), *map(w.Label, table.titles)])]
    for at, (heading, switches) in enumerate(zip(table.headings, columns, strict=True)):
        label = w.Label(plain(heading, otherwise=str(at + 1)), layout=centred)
        boxes.append(w.VBox([label, *switches]))
    return boxes


def plain(text: str, otherwise: str) -> str:
    """Give the text for a label, unless ipywidgets would let MathJax typeset it."""
    return otherwise if "$" in text or "\\" in text else text


def button(label: str, action: Callable[[], object], **options: Any) -> w.Button:
    look = {"layout": {"width": "auto", "flex": "none"}, **options}
    widget = w.Button(description=label, **look)
    widget.on_click(lambda _: action())
    return widget


def row(widgets: Sequence[w.Widget]) -> w.HBox:
    """Put widgets side by side, wrapping on a narrow screen."""
    return w.HBox(widgets, layout={"flex_flow": "row wrap", "align_items": "center"})


def _switch_look(face: Face) -> dict[str, Any]:
    return {"description": face.caption, "button_style": "primary" if face.value else ""}
