"""Evaluates the arithmetic of a `calculate` step, exactly, on numbers as apps write them."""

import ast
import operator
from collections.abc import Callable
from decimal import ROUND_HALF_UP, Decimal

from trodden_core.beside.filling import Fill
from trodden_core.text import shorten, templates
from trodden_core.text.quantities import quantity

_OPERATORS: dict[type, Callable[..., Decimal]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.USub: operator.neg,
}
_MOST_PLACES = 10
_FORM = "use numbers, ${values}, + - * / // %, brackets, round(x, places), min, max and abs"


def _round(number: Decimal, places: Decimal = Decimal(0)) -> Decimal:
    return number.quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP)


_FUNCTIONS: dict[str, Callable[..., Decimal]] = {
    "round": _round,
    "min": min,
    "max": max,
    "abs": abs,
}


def calculate(template: str, fill: Fill) -> str:
    """Raises `ValueError`. A value is one number, and never a part of the expression."""
    numbers = {}
    for at, name in enumerate(dict.fromkeys(templates.names(template))):
        written = templates.placeholder(name)
        if (found := quantity(value := fill(written))) is None:
            raise ValueError(f'{written} is "{shorten(value, 40)}", which is no number')
        numbers[f"_{at}"], template = found.amount, template.replace(written, f" _{at} ")
    source = template.strip()
    try:
        result = _evaluate(ast.parse(source, mode="eval").body, source, numbers)
        if int(result.as_tuple().exponent) < -_MOST_PLACES:
            result = _round(result, Decimal(_MOST_PLACES))
    except (SyntaxError, KeyError, TypeError, RecursionError):
        raise ValueError(f"this is no arithmetic; {_FORM}") from None
    except ArithmeticError as error:
        raise ValueError("it divides by zero, or a number is too large") from error
    if result.adjusted() > 27:
        raise ValueError("the result is too large")
    return f"{result + 0:f}"


def arithmetic_problem(template: str) -> str | None:
    try:
        calculate(template, lambda _: "1")
    except ValueError as error:
        made_up = templates.names(template) and isinstance(error.__cause__, ArithmeticError)
        return None if made_up else str(error)
    return None


def _evaluate(node: ast.expr, source: str, numbers: dict[str, Decimal]) -> Decimal:
    def each(*parts: ast.expr) -> list[Decimal]:
        return [_evaluate(part, source, numbers) for part in parts]

    match node:
        case ast.Constant(value=int() | float()):
            return Decimal(ast.get_source_segment(source, node) or "")
        case ast.Name(id=name):
            return numbers[name]
        case ast.BinOp(left, sign, right):
            return _OPERATORS[type(sign)](*each(left, right))
        case ast.UnaryOp(unary, operand):
            return _OPERATORS[type(unary)](*each(operand))
        case ast.Call(ast.Name(id=name), arguments, []):
            return _FUNCTIONS[name](*each(*arguments))
    raise SyntaxError
