"""A formula laid out for reading: in symbols, with the numbers put in, and reduced."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TypeAlias

from cmx_viz.core.metrics.formula import (
    Formula,
    Number,
    Operation,
    Parameter,
    Symbol,
    Values,
    as_proportion,
    is_operation,
)
from cmx_viz.core.metrics.metric import Metric
from cmx_viz.core.metrics.tally import CELLS
from cmx_viz.words import numbers
from cmx_viz.words.wording import in_sentence


@dataclass(frozen=True)
class Token:
    text: str
    cell: str = ""
    """The cell that it stands for, whose colour it takes."""


@dataclass(frozen=True)
class Fraction:
    top: Step
    bottom: Step


@dataclass(frozen=True)
class Root:
    inner: Step


Step: TypeAlias = tuple[Token | Fraction | Root, ...]

_SIGNS = {"+": " + ", "-": " − ", "*": " × "}
_BINDING = {"+": 1, "-": 1, "*": 2, "**": 3}


def steps(formula: Formula, values: Values) -> list[Step]:
    """The steps that lead up to the result, with none repeated."""
    found = [in_symbols(formula), with_numbers(formula, values)]
    if is_operation(formula, "/"):
        write = numbers.count if as_proportion(formula) else numbers.intermediate
        top, bottom = (Token(write(part.evaluate(values))) for part in formula.parts)
        if as_line(reduced := (Fraction((top,), (bottom,)),)) != as_line(found[-1]):
            found.append(reduced)
    return found


def in_symbols(formula: Formula) -> Step:
    def leaf(node: Formula) -> Step:
        if isinstance(node, Metric):
            return (Token(in_sentence(node.heading)),)
        return _token(node, node.sign if isinstance(node, Parameter) else node.name)  # type: ignore[attr-defined]

    return _lay_out(formula, leaf)


def with_numbers(formula: Formula, values: Values) -> Step:
    def leaf(node: Formula) -> Step:
        if isinstance(node, Metric):
            inner = with_numbers(node.formula, {**values, **node.arguments})
            return inner if len(inner) == 1 else _bracketed(inner)
        number = node.evaluate(values)
        is_cell = isinstance(node, Symbol) and node.name in CELLS
        return _token(node, numbers.count(number) if is_cell else numbers.intermediate(number))

    return _lay_out(formula, leaf)


def summed(terms: Iterable[str], most: int = 5) -> Step:
    items = list(terms)
    return (Token(" + ".join(items if len(items) <= most else [*items[:2], "…", items[-1]])),)


def as_line(step: Step) -> str:
    """The step as one line of plain text."""

    def grouped(side: Step) -> str:
        text = as_line(side)
        one_term = len(side) == 1 and (isinstance(side[0], Root) or not set(text) & set("+×/"))
        return text if one_term else f"({text})"

    pieces = []
    for item in step:
        if isinstance(item, Fraction):
            pieces.append(f"{grouped(item.top)} / {grouped(item.bottom)}")
        else:
            pieces.append(f"√({as_line(item.inner)})" if isinstance(item, Root) else item.text)
    return "".join(pieces)


def _token(node: Formula, text: str) -> Step:
    return (Token(text, node.name if isinstance(node, Symbol) and node.name in CELLS else ""),)


def _bracketed(step: Step) -> Step:
    return (Token("("), *step, Token(")"))


def _lay_out(node: Formula, leaf: Callable[[Formula], Step], binding: float = 0) -> Step:
    if isinstance(node, Number):
        return (Token(numbers.intermediate(node.value)),)
    if not isinstance(node, Operation):
        return leaf(node)
    first, last = node.parts[0], node.parts[-1]
    if node.sign == "/":
        step: Step = (Fraction(_lay_out(first, leaf), _lay_out(last, leaf)),)
        return _bracketed(step) if binding >= _BINDING["**"] else step
    if node.sign == "sqrt":
        return (Root(_lay_out(first, leaf)),)
    if node.sign == "max":
        return (
            Token("max("),
            *_lay_out(first, leaf),
            Token(", "),
            *_lay_out(last, leaf),
            Token(")"),
        )
    own = _BINDING[node.sign]
    if node.sign == "**":
        power = as_line(_lay_out(last, leaf)).translate(str.maketrans("0123456789−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"))
        step = (*_lay_out(first, leaf, own + 0.5), Token(power))
    else:
        right = _lay_out(last, leaf, own + 0.5 if node.sign == "-" else own)
        step = (*_lay_out(first, leaf, own), Token(_SIGNS[node.sign]), *right)
    return _bracketed(step) if own < binding else step
