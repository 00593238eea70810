"""Decimal arithmetic for SQLite, whose own is binary, divides whole numbers to a whole, and counts any text as 0."""

import operator
import sqlite3
from collections.abc import Callable
from decimal import ROUND_HALF_UP, Context, Decimal, InvalidOperation
from functools import partial
from typing import Any

from sqlglot import exp

from tools.data.jobs import Value

_OPERATORS: dict[type[exp.Expr], Callable[[Decimal, Decimal], Decimal | None]] = {
    exp.Add: operator.add,
    exp.Sub: operator.sub,
    exp.Mul: operator.mul,
    exp.Div: lambda left, right: left / right if right else None,
    exp.Mod: lambda left, right: left % right if right else None,
}


def rewrite(query: exp.Expr) -> exp.Expr:
    """Put a function in the place of each operator. A column of the answer keeps the name that it would have had."""
    for select in query.find_all(exp.Select):
        for shown in select.expressions:
            if not shown.alias and not isinstance(shown, exp.Column | exp.Star):
                name = shown.sql("sqlite", comments=False).replace('"', "")
                shown.replace(alias := exp.Alias(alias=exp.to_identifier(name, quoted=True)))
                alias.set("this", shown)
    for node in reversed(list(query.find_all(*_OPERATORS))):
        node.replace(exp.Anonymous(this=f"exact_{node.key}", expressions=[node.this, node.expression]))
    return query


class Arithmetic:
    """SQLite hides a function's exception, so the text that was no number is kept here."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self.stray: str | None = None
        for kind, function in _OPERATORS.items():
            db.create_function(f"exact_{kind.key}", 2, partial(self._apply, function), deterministic=True)
        for count in 1, 2:
            db.create_function("round", count, partial(self._apply, _round), deterministic=True)
        for name in "sum", "total", "avg":
            aggregate: Any = partial(_Sum, name, self._number)
            db.create_window_function(name, 1, aggregate)

    def _number(self, value: Value) -> Decimal:
        try:
            if (number := Decimal(str(value))).is_finite():
                return number
        except InvalidOperation:
            pass
        self.stray = str(value)
        raise ValueError(value)

    def _apply(self, function: Callable[..., Decimal | None], *values: Value) -> Value:
        return None if None in values else stored(function(*map(self._number, values)))


class _Sum:
    def __init__(self, name: str, number: Callable[[Value], Decimal]) -> None:
        self._name, self._number, self._sum, self._count = name, number, Decimal(), 0

    def step(self, value: Value, sign: int = 1) -> None:
        if value is not None:
            self._sum += sign * self._number(value)
            self._count += sign

    def inverse(self, value: Value) -> None:
        self.step(value, -1)

    def value(self) -> Value:
        if not self._count:
            return 0 if self._name == "total" else None
        return stored(self._sum / self._count if self._name == "avg" else self._sum)

    finalize = value


def _round(number: Decimal, places: Decimal = Decimal()) -> Decimal:
    return number.quantize(Decimal(1).scaleb(-min(int(places), 30)), ROUND_HALF_UP, Context(prec=400))


def stored(number: Decimal | None) -> Value:
    """A float gives back any decimal of up to 15 digits."""
    if number is None:
        return None
    return int(number) if abs(number) < 2**63 and number == int(number) else float(number)
