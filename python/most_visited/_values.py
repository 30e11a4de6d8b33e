"""Writes Python's own values as the text that the engine reads."""

import re
from collections.abc import Iterable, Iterator, Mapping
from datetime import date, time, timedelta
from decimal import Decimal
from typing import Any, NamedTuple

from ._core import Error

SWITCHES = ("inclusive", "overnight", "bed", "split", "turns", "skip_bad")
CONDITIONS = ("where", "match", "open", "close")
REPEATABLE = ("by", "hours", "open_end")


class Setting(NamedTuple):
    name: str
    value: str = ""
    column: str | None = None


def settings(keywords: Mapping[str, Any]) -> list[Setting]:
    found: list[Setting] = []
    for name, value in keywords.items():
        if value is None:
            continue
        if name in SWITCHES:
            found.extend([Setting(name)] if value else [])
        elif name in CONDITIONS:
            found.extend(_conditions(name, value))
        elif name in REPEATABLE:
            found.extend(Setting(name, text(each)) for each in listed(value))
        elif name == "window":
            found.extend(_window(value))
        elif isinstance(value, list | tuple):
            raise Error(f'{name}= takes one value; to join or add two columns, write "a+b"')
        else:
            found.append(Setting(name, length(value) if name == "duration" else text(value)))
    return found


def _conditions(name: str, given: Any) -> Iterator[Setting]:
    if not isinstance(given, Mapping):
        yield from (Setting(name, text(condition)) for condition in listed(given))
        return
    for column, wanted in given.items():
        values = listed(wanted)
        if not values:
            raise Error(f"{name}= has no value for {column!r}; give at least one")
        yield from (Setting(name, text(value), str(column)) for value in values)


def _window(window: Any) -> Iterator[Setting]:
    bounds = listed(window)
    if len(bounds) != 2:
        raise Error("window= takes a start and an end, either of which may be None")
    for name, bound in zip(("from", "to"), bounds, strict=True):
        if bound is not None:
            yield Setting(name, text(bound))


def listed(values: Any) -> list[Any]:
    """One value stands for a list of it."""
    if hasattr(values, "to_pylist"):
        return list(values.to_pylist())
    if isinstance(values, Iterable) and not isinstance(values, str | bytes):
        return list(values)
    return [values]


def text(value: Any) -> str:
    """A position, a cell's value or a name. A length of time stands for the clock time so long after midnight."""
    if value is None:
        return ""
    if isinstance(value, re.Pattern):
        return str(value.pattern)
    if isinstance(value, date | time):
        return value.isoformat()
    if (seconds := _seconds(value)) is not None:
        minutes, rest = divmod(seconds, 60)
        return f"{minutes // 60}:{minutes % 60:02}:{rest:012.9f}"
    if str(value) in ("True", "False") and not isinstance(value, str):
        return str(value).lower()
    return str(value)


def length(value: Any) -> str:
    """A width or a duration."""
    seconds = _seconds(value)
    return text(value) if seconds is None else f"{seconds.normalize():f}s"


def _seconds(value: Any) -> Decimal | None:
    if isinstance(value, timedelta):
        # Those of pandas also have nanoseconds.
        nanoseconds = value // timedelta(microseconds=1) * 1000 + getattr(value, "nanoseconds", 0)
    elif type(value).__name__ == "timedelta64":
        nanoseconds = int(value.astype("timedelta64[ns]").astype("int64"))
    else:
        return None
    return Decimal(nanoseconds).scaleb(-9)
