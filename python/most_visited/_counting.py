"""The functions that count. Their keywords are the command's flags, with underscores."""

import os
from collections.abc import Iterable, Mapping, Sequence
from datetime import timedelta, tzinfo
from typing import Any, Literal

from . import _core, _inputs
from ._counts import Counts
from ._outputs import Library, Output
from ._values import settings

Column = str | int
Conditions = Mapping[Any, Any] | str | Sequence[str]


def most_visited(n: int, sprints: Iterable[int]) -> int:
    """The lowest position that a runner visits most, on a track with the positions 1 to `n`.

    >>> most_visited(5, [2, 4, 1, 3])
    2
    """
    try:
        values = sprints.tolist() if hasattr(sprints, "tolist") else list(sprints)
        return _core.lowest_most_visited(n, values)
    except (OverflowError, TypeError) as error:
        raise _core.Error(f"n and the sprints must be whole numbers from 1 to 4294967295 ({error})") from None


def spans(
    data: Any,
    *,
    start: Column | None = None,
    end: Column | None = None,
    duration: Column | float | timedelta | None = None,
    unit: Literal["ns", "us", "ms", "s", "min", "h", "d"] | None = None,
    weight: Column | None = None,
    distinct: Column | None = None,
    inclusive: bool = False,
    overnight: bool = False,
    open_end: Any = None,
    bed: bool = False,
    split: bool = False,
    genome: str | os.PathLike[str] | None = None,
    by: Column | Sequence[Column] | None = None,
    where: Conditions | None = None,
    match: Conditions | None = None,
    window: tuple[Any, Any] | None = None,
    hours: str | Sequence[str] | None = None,
    tz: str | tzinfo | None = None,
    time_format: str | None = None,
    epoch: Literal["s", "ms", "us", "ns", "excel"] | None = None,
    decimal: Literal["point", "comma"] | None = None,
    sheet: str | None = None,
    skip_bad: bool = False,
    returns: Library | None = None,
) -> Counts:
    """Counts rows that each have a start, and an end or a duration.

    `data` is a pandas, polars or Dask frame, a `LazyFrame`, an Arrow stream, a dict of arrays, or paths.
    `where` and `match` map a column to a value or a list of them, or are text such as "state!=failed".

    >>> stays = {"ward": ["a", "a", "b"], "start": [1, 3, 2], "end": [5, 4, 9]}
    >>> spans(stays, by="ward", window=(None, 8)).peak().to_pydict()
    {'ward': ['a', 'b'], 'start': [3, 2], 'end': [4, 8], 'visits': [2, 1]}
    """
    return _count("spans", **locals())


def events(
    data: Any,
    *,
    column: Column | None = None,
    open: Conditions | None = None,
    close: Conditions | None = None,
    change: Column | None = None,
    id: Column | None = None,
    weight: Column | None = None,
    by: Column | Sequence[Column] | None = None,
    where: Conditions | None = None,
    match: Conditions | None = None,
    window: tuple[Any, Any] | None = None,
    hours: str | Sequence[str] | None = None,
    tz: str | tzinfo | None = None,
    time_format: str | None = None,
    epoch: Literal["s", "ms", "us", "ns", "excel"] | None = None,
    decimal: Literal["point", "comma"] | None = None,
    sheet: str | None = None,
    skip_bad: bool = False,
    returns: Library | None = None,
) -> Counts:
    """Counts rows that each open or close something. It takes the data that `spans` does.

    >>> log = {"at": [1, 2, 4], "action": ["in", "in", "out"]}
    >>> events(log, open={"action": "in"}, close={"action": "out"}).peak().to_pylist()
    [{'start': 2, 'end': 4, 'visits': 2}]
    """
    return _count("events", **locals())


def route(
    data: Any,
    *,
    column: Column | None = None,
    turns: bool = False,
    by: Column | Sequence[Column] | None = None,
    where: Conditions | None = None,
    match: Conditions | None = None,
    window: tuple[Any, Any] | None = None,
    hours: str | Sequence[str] | None = None,
    tz: str | tzinfo | None = None,
    time_format: str | None = None,
    epoch: Literal["s", "ms", "us", "ns", "excel"] | None = None,
    decimal: Literal["point", "comma"] | None = None,
    sheet: str | None = None,
    skip_bad: bool = False,
    returns: Library | None = None,
) -> Counts:
    """Counts the legs between positions in travel order. Besides what `spans` takes, it takes a bare sequence.

    >>> route([2, 4, 1, 3]).peak().to_pylist()
    [{'start': 2, 'end': 3, 'visits': 3}]
    """
    return _count("route", **locals())


def _count(rows: str, data: Any, returns: Library | None, genome: Any = None, **keywords: Any) -> Counts:
    if _inputs.is_a(data, "dask.dataframe", "DataFrame", "Series"):
        from . import _dask

        return _dask.count(rows, data, returns, {**keywords, "genome": genome})

    output = Output.like(data, returns)
    if rows == "route" and _inputs.is_bare(data):
        data = {"position": data}
    sizes = None if genome is None else _inputs.source(genome)
    core = _core.Counts(rows, _inputs.sources(data), settings(keywords), sizes)
    return Counts(core, output, core.notes(), has_rows=True)
