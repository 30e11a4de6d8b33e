"""The counts, and the questions that they answer."""

import sys
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import timedelta
from decimal import Decimal
from typing import Any, Literal

from . import _core, _inputs
from ._chart import Chart
from ._outputs import Output
from ._values import length, listed, text

Amount = int | float | Decimal | str
Width = Amount | timedelta
Cycle = Literal["hour", "weekday", "weekday-hour"]
Note = tuple[str, bool]

GROUPS_SHOWN = 10


class DataWarning(UserWarning):
    """Rows were passed over, or an answer may mislead."""


@dataclass(frozen=True)
class Asked:
    view: str
    values: Sequence[str] = ()
    every: str | None = None
    capacity: str | None = None
    zeros: bool = False
    regions: _core.Source | None = None


class Counts:
    """The visits at every position, for each group. `spans`, `events` and `route` make it.

    Each answer is a frame: the columns of the groups, and then those that its method names. The examples
    of the methods go on from this one:

    >>> import most_visited as mv
    >>> counts = mv.spans({"start": [0, 2, 8], "end": [6, 4, 10]})
    >>> counts
    Peak: 2 from 2 to 4
    """

    notes: list[str]
    """What was chosen, passed over or found odd, in the input and in the answers so far."""

    def __init__(self, core: _core.Counts, output: Output, notes: Iterable[Note], has_rows: bool) -> None:
        self._core = core
        self._output = output
        self._has_rows = has_rows
        self.notes = []
        self._add_notes(notes)

    def peak(self, every: Width | None = None) -> Any:
        """`start`, `end`, `visits`: the lowest run with the most visits, of each group or of each bucket.

        >>> counts.peak(every=5).to_pydict()
        {'start': [2, 5], 'end': [4, 6], 'visits': [2, 1]}
        """
        return self._frame(Asked("peak", every=_optional(every)))

    def ties(self) -> Any:
        """`start`, `end`, `visits`: every run with the most visits of its group."""
        return self._frame(Asked("ties"))

    def runs(self, zeros: bool = False) -> Any:
        """`start`, `end`, `visits`: every run of equal visits; with `zeros`, also those with none.

        >>> counts.runs(zeros=True)["visits"].to_pylist()
        [1, 2, 1, 0, 1]
        """
        return self._frame(Asked("runs", zeros=bool(zeros)))

    def at_least(self, n: Amount) -> Any:
        """`start`, `end`, `visits`: every unbroken stretch with at least `n` visits, and its highest count."""
        return self._frame(Asked("at_least", [text(n)]))

    def at_most(self, n: Amount) -> Any:
        """`start`, `end`, `visits`: every unbroken stretch with at most `n` visits, and its lowest count.

        >>> counts.at_most(0).to_pylist()
        [{'start': 6, 'end': 8, 'visits': 0}]
        """
        return self._frame(Asked("at_most", [text(n)]))

    def every(self, width: Width, zeros: bool = False) -> Any:
        """`start`, `end`, `visits`: the highest count in each bucket of a width, such as 100, "15m" or "1mo"."""
        return self._frame(Asked("every", [length(width)], zeros=bool(zeros)))

    def summary(self, every: Width | None = None, capacity: Amount | None = None, regions: Any = None) -> Any:
        """`start`, `end`, `mean`, `min`, `p50`, `p90`, `p95`, `p99`, `max`: of the window, or of each bucket.

        `regions` is a table or a file of spans, each of which gets a row instead. `capacity` adds
        `utilisation` and `share_over`.

        >>> counts.summary(capacity=1).select(["mean", "p95", "share_over"]).to_pylist()
        [{'mean': 1.0, 'p95': 2, 'share_over': 0.2}]
        """
        source = None if regions is None else _inputs.source(regions, "regions=")
        return self._frame(
            Asked("summary", every=_optional(every), capacity=_optional(capacity), regions=source)
        )

    def cycle(self, kind: Cycle, capacity: Amount | None = None) -> Any:
        """`weekday`, `hour` or both, and then the statistics of `summary`, by local time."""
        return self._frame(Asked("cycle", [text(kind)], capacity=_optional(capacity)))

    def histogram(self) -> Any:
        """`visits`, `length`, `share`, `share_at_least`: how much of the window has each count."""
        return self._frame(Asked("histogram"))

    def at(self, positions: Any, every: Width | None = None) -> Any:
        """`at`, `visits`: the count at one or more positions, in ascending order.

        On a calendar, a clock time stands for that time on each day. With `every`, "start" and "end" stand
        for each bucket's first and last position.

        >>> counts.at([7, 2]).to_pydict()
        {'at': [2, 7], 'visits': [2, 0]}
        """
        return self._frame(Asked("at", [text(position) for position in listed(positions)], _optional(every)))

    def visits_at_start(self) -> Any:
        """A column with the visits of each span's group at its start, which reads the input again.

        It is null for a row that was not counted, or that starts where `window` or `hours` leave off.

        >>> counts.visits_at_start().to_pylist()
        [1, 2, 1]
        """
        if not self._has_rows:
            raise _core.Error(
                "visits_at_start() needs the rows, and those of a Dask frame stay on its workers"
            )
        table, notes = self._core.table(Asked("visits_at_start"))
        self._add_notes(notes)
        return self._output.column(table)

    def chart(
        self,
        kind: Cycle | Literal["summary", "histogram"] | None = None,
        *,
        title: str | None = None,
        label: str | None = None,
        capacity: Amount | None = None,
    ) -> Chart:
        """The visits along the line, or the picture of a summary, a histogram or a cycle."""
        limit = _optional(capacity)
        if kind is None:
            asked = Asked("peak" if limit is None else "summary", capacity=limit)
        elif kind in ("summary", "histogram"):
            asked = Asked(kind, capacity=limit)
        elif kind in ("hour", "weekday", "weekday-hour"):
            asked = Asked("cycle", [kind], capacity=limit)
        else:
            raise _core.Error(
                f'{kind!r} is no chart; give "summary", "histogram", "hour", "weekday" or "weekday-hour"'
            )
        svg, notes = self._core.svg(asked, _optional(title), _optional(label))
        self._add_notes(notes)
        return Chart(svg)

    def __repr__(self) -> str:
        peaks, _ = self._core.strings(Asked("peak"))
        lines = [_peak_in_words(row) for row in peaks[:GROUPS_SHOWN]] or ["Nothing is visited"]
        if len(peaks) > GROUPS_SHOWN:
            lines.append(f"… and {len(peaks) - GROUPS_SHOWN} more; peak() gives all")
        return "\n".join(lines + [f"note: {note}" for note in self.notes])

    def _frame(self, asked: Asked) -> Any:
        table, notes = self._core.table(asked)
        self._add_notes(notes)
        return self._output.frame(table)

    def _add_notes(self, notes: Iterable[Note]) -> None:
        for note, is_warning in notes:
            if note not in self.notes:
                self.notes.append(note)
            if is_warning:
                warnings.warn(note, DataWarning, stacklevel=_depth_of_caller())


def _optional(value: Any) -> str | None:
    return None if value is None else length(value)


def _peak_in_words(row: list[str]) -> str:
    *group, start, end, visits = row
    name = f" of {' / '.join(group)!r}" if group else ""
    return f"Peak{name}: {visits} from {start} " + (f"to {end}" if end else "on")


def _depth_of_caller() -> int:
    """A warning should point at the first line outside this package."""
    depth = 1
    while sys._getframe(depth).f_globals.get("__package__") == __package__:
        depth += 1
    return depth
