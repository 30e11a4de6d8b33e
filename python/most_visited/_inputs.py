"""Describes a frame to the engine: its first rows, and a way to fetch the columns that turn out to be needed.

No library is imported here unless the caller's data comes from it, or pyarrow is needed to convert it.
"""

import os
import sys
from collections.abc import Iterator, Mapping, Sequence
from datetime import date, time, timedelta
from itertools import chain
from numbers import Number
from typing import Any

from ._core import Error, Source

HEAD_ROWS = 1000
# Converting holds the GIL, so it is done a slice at a time.
SLICE_ROWS = 1 << 18


def is_a(data: object, library: str, *classes: str) -> bool:
    module = sys.modules.get(library)
    return module is not None and isinstance(data, tuple(getattr(module, name) for name in classes))


def is_path(data: object) -> bool:
    return isinstance(data, str | os.PathLike)


def sources(data: Any) -> list[Source]:
    if isinstance(data, list | tuple) and all(is_path(each) for each in data):
        return [Source.path(path) for path in data]
    return [source(data)]


def source(data: Any, name: str = "frame") -> Source:
    if is_path(data):
        return Source.path(data)
    if is_a(data, "polars", "DataFrame", "LazyFrame"):
        return _of_polars(data, name)
    if is_a(data, "pandas", "DataFrame"):
        return _of_columns([(str(label), column) for label, column in data.items()], name)
    if isinstance(data, Mapping):
        return _of_columns([(str(label), column) for label, column in data.items()], name)
    if hasattr(data, "__arrow_c_stream__") and not is_bare(data):
        return _of_stream(data, name)
    raise Error(
        f"this {type(data).__name__} is no table; give a frame, a dict of arrays, an Arrow stream or paths"
    )


def is_bare(data: Any) -> bool:
    """Whether it is one column of values, rather than a table or paths."""
    if isinstance(data, list | tuple | range):
        return len(data) == 0 or not all(_is_file_name(each) for each in data)
    return (
        is_a(data, "polars", "Series")
        or is_a(data, "pyarrow", "Array", "ChunkedArray")
        or (getattr(data, "ndim", None) == 1 and not hasattr(data, "npartitions"))
    )


def _is_file_name(value: object) -> bool:
    """Dates and numbers may be text too, but end in a digit or a zone, where a name has its ending."""
    if not isinstance(value, str):
        return is_path(value)
    return os.path.exists(value) or os.path.splitext(value)[1][1:].isalpha()


def _of_polars(frame: Any, name: str) -> Source:
    import polars as pl

    schema = frame.collect_schema()
    names = schema.names()

    def exported(column: str, is_needed: bool) -> Any:
        dtype = schema[column]
        # An expression would take a name such as `^a$` for a pattern.
        values = pl.nth(names.index(column))
        if dtype == pl.Object and is_needed:
            raise Error(f"column {column!r} holds Python objects; convert it to numbers, times or text")
        if dtype == pl.Null or (not is_needed and (dtype == pl.Object or dtype.is_nested())):
            return pl.repeat(None, pl.len(), dtype=pl.String).alias(column)
        # Arrow has no such integers.
        return values.cast(pl.String) if str(dtype).endswith("Int128") else values

    def read(columns: list[int]) -> Iterator[object]:
        needed = frame.select(exported(names[column], True) for column in columns)
        # Exporting a whole frame would first copy its chunks into one.
        yield from (
            needed.collect_batches() if isinstance(needed, pl.LazyFrame) else needed.iter_slices(SLICE_ROWS)
        )

    head = frame.head(HEAD_ROWS).select(exported(column, False) for column in names)
    return Source.frame((head.collect() if isinstance(head, pl.LazyFrame) else head).rechunk(), read, name)


def _of_columns(columns: Sequence[tuple[str, Any]], name: str) -> Source:
    import pyarrow as pa

    if not all(hasattr(values, "__len__") and not isinstance(values, str) for _, values in columns):
        raise Error("each value of the dict must be a list or an array")
    lengths = {len(values) for _, values in columns}
    if len(lengths) > 1:
        raise Error(f"the columns differ in length, from {min(lengths)} to {max(lengths)}")

    def table(indexes: Sequence[int], rows: slice, is_needed: bool) -> Any:
        arrays = [_converted(getattr(columns[i][1], "iloc", columns[i][1])[rows], is_needed) for i in indexes]
        return pa.table(arrays, names=[columns[index][0] for index in indexes])

    def read(indexes: list[int]) -> Iterator[object]:
        for first in range(0, max(lengths), SLICE_ROWS):
            yield table(indexes, slice(first, first + SLICE_ROWS), True)

    return Source.frame(table(range(len(columns)), slice(HEAD_ROWS), False).combine_chunks(), read, name)


def _converted(values: Any, is_needed: bool) -> Any:
    """Values of mixed or unknown types become text, so that the engine judges each in its own row."""
    import pyarrow as pa

    if isinstance(values, pa.Array | pa.ChunkedArray):
        return values
    if is_a(values, "polars", "Series"):
        return values.to_arrow()
    if str(getattr(values, "dtype", "")).startswith("period"):
        # Arrow would give the ordinal numbers of the periods.
        values = values.dt.to_timestamp()
    try:
        return pa.array(values, from_pandas=True)
    except (pa.ArrowException, TypeError, ValueError, OverflowError):
        return pa.array([_cell(value, is_needed) for value in values], pa.string())


def _cell(value: Any, is_needed: bool) -> str | None:
    is_plain = isinstance(value, str | Number | date | time | timedelta)
    if value is None or not (is_plain or is_needed):
        return None
    cell = str(value)
    return None if cell in ("nan", "NaT", "<NA>") and not isinstance(value, str) else cell


def _of_stream(data: Any, name: str) -> Source:
    import pyarrow as pa

    reader = pa.RecordBatchReader.from_stream(data)
    first_batches: list[Any] = []
    for batch in reader:
        first_batches.append(batch)
        if sum(map(len, first_batches)) >= HEAD_ROWS:
            break
    head = pa.Table.from_batches(first_batches, reader.schema).slice(0, HEAD_ROWS).combine_chunks()
    unread = [chain(first_batches, reader)]

    def read(columns: list[int]) -> Iterator[object]:
        # The first reading goes on with the stream that gave the head. A later one asks for a new stream.
        for batch in unread.pop() if unread else pa.RecordBatchReader.from_stream(data):
            yield batch.select(columns)

    return Source.frame(head, read, name)
