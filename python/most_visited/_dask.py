"""Counts each partition of a Dask frame on a worker, and merges the counts in a tree.

What travels is a *digest*: weighted spans that count as a partition does, and are no more than its distinct ends.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import dask
import pyarrow as pa

from . import _core, _inputs
from ._counts import Asked, Counts, Note
from ._outputs import Library, Output
from ._values import Setting, settings

MERGED_AT_ONCE = 8
# A window needs all the rows, so it applies only to the last count.
WINDOW = ("from", "to", "hours")
SPELLINGS = ("time_format", "epoch", "decimal", "tz")
REFUSALS = {
    "events": "a close depends on all the earlier events, which other partitions may hold",
    "route": "a leg may join two partitions",
}


@dataclass
class Part:
    digest: Any
    # Each note, with the numbers of the partitions that gave it.
    notes: dict[Note, list[int]]
    position_column: str | None


def count(rows: str, frame: Any, returns: Library | None, keywords: dict[str, Any]) -> Counts:
    if rows in REFUSALS:
        raise _core.Error(
            f"{rows}() cannot merge the parts of a Dask frame: {REFUSALS[rows]}; compute() it first"
        )
    if keywords.pop("genome") or keywords["bed"]:
        raise _core.Error(
            "bed= and genome= are not for a Dask frame; name its columns with by=, start= and end="
        )
    output = Output.like(frame._meta, returns)
    given = settings(keywords)
    if keywords["distinct"] is not None:
        # Once all the rows of a value are in one partition, the counts of the partitions add up.
        frame = frame.shuffle(_label(frame, keywords["distinct"]))

    own = [setting for setting in given if setting.name not in WINDOW]
    rule_for_ends = [setting for setting in given if setting.name == "inclusive"]
    # Dask would search a list for tasks, and take its settings apart.
    count_partition = dask.delayed(lambda partition, number: _count_partition(partition, number, own))
    merge = dask.delayed(lambda *parts: _merge(parts, rule_for_ends))
    parts = [count_partition(partition, number) for number, partition in enumerate(frame.to_delayed())]
    while len(parts) > 1:
        parts = [
            merge(*parts[first : first + MERGED_AT_ONCE]) for first in range(0, len(parts), MERGED_AT_ONCE)
        ]
    whole: Part = parts[0].compute()

    last = [setting for setting in given if setting.name in (*WINDOW, *SPELLINGS, "inclusive")]
    like = None
    if whole.position_column is not None:
        like = pa.Table.from_pandas(frame._meta[[_label(frame, whole.position_column)]], preserve_index=False)
    core = _count_digests([whole.digest], last, like)
    return Counts(core, output, _worded(whole.notes, frame.npartitions), has_rows=False)


def _label(frame: Any, name: Any) -> Any:
    for label in frame.columns:
        if str(label).strip().lower() == str(name).strip().lower():
            return label
    raise _core.Error(f"the Dask frame has no column called {name!r}")


def _count_partition(partition: Any, number: int, own: Sequence[Setting]) -> Part:
    try:
        core = _core.Counts("spans", [_inputs.source(partition)], own)
    except _core.Error as error:
        raise _core.Error(f"partition {number}: {error}") from None
    # That one partition is empty is no news.
    notes = {note: [number] for note in core.notes()} if len(partition) else {}
    return Part(_digest(core), notes, core.position_column())


def _merge(parts: Sequence[Part], rule_for_ends: Sequence[Setting]) -> Part:
    notes: dict[Note, list[int]] = {}
    for part in parts:
        for note, numbers in part.notes.items():
            notes.setdefault(note, []).extend(numbers)
    filled = [part for part in parts if len(part.digest)] or [parts[0]]
    if len({part.position_column for part in filled}) > 1:
        raise _core.Error(
            "the partitions differ in which columns look like spans; name them with start= and end="
        )
    core = _count_digests([part.digest for part in filled], rule_for_ends)
    return Part(_digest(core), notes, filled[0].position_column)


def _digest(core: _core.Counts) -> Any:
    table, _ = core.table(Asked("digest"))
    return pa.table(table)


def _count_digests(digests: Sequence[Any], more: Sequence[Setting], like: Any = None) -> _core.Counts:
    *groups, start, end, weight = digests[0].column_names
    own = [Setting("start", start), Setting("end", end), Setting("weight", weight)]
    own += [Setting("by", group) for group in groups]
    return _core.Counts("spans", [_inputs.source(digest) for digest in digests], [*own, *more], like=like)


def _worded(notes: dict[Note, list[int]], partitions: int) -> list[Note]:
    worded = []
    for (text, is_warning), numbers in notes.items():
        if len(numbers) == partitions:
            place = "each partition"
        else:
            place = f"partition {numbers[0]}" + (f" and {len(numbers) - 1} more" if numbers[1:] else "")
        worded.append((f"{place}: {text}", is_warning))
    return worded
