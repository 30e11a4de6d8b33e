"""The ways to answer each question without us. Each gets the frame in its own library, made beforehand."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import duckdb
import numpy as np
import polars as pl
import polars_intervals
import staircase
from numpy.typing import NDArray

Column = NDArray[np.int64]


@dataclass(frozen=True)
class Question:
    """`view` is "peak", "p95" or "runs". Its answer is one number: a count of visits, or of runs."""

    view: str = "peak"
    weight: str | None = None
    by: str | None = None


def with_numpy(frame: pl.DataFrame, question: Question) -> int:
    starts = frame["start"].to_physical().to_numpy()
    ends = frame["end"].to_physical().to_numpy()
    if question.by:
        # Each group is moved to a stretch of the line of its own.
        shift = frame[question.by].to_numpy() << 42
        return deepest(starts + shift, ends + shift)
    if question.weight:
        return heaviest(starts, ends, frame[question.weight].to_numpy())
    if question.view == "peak":
        return deepest(starts, ends)

    # The lowest bit marks a start, so that one sort orders all the changes.
    changes = np.sort(np.append(starts << 1 | 1, ends << 1))
    counts = (2 * (changes[:-1] & 1) - 1).cumsum()
    lengths = np.diff(changes >> 1)
    if question.view == "p95":
        reached = np.bincount(counts, lengths).cumsum()
        return int(reached.searchsorted(0.95 * reached[-1]))
    return len(runs_of(changes >> 1, counts, lengths))


def deepest(starts: Column, ends: Column) -> int:
    ended = np.sort(ends).searchsorted(np.sort(starts), "right")
    return int(np.max(np.arange(starts.size) - ended)) + 1


def heaviest(starts: Column, ends: Column, weights: Column) -> int:
    by_start, by_end = starts.argsort(kind="stable"), ends.argsort(kind="stable")
    ended = ends[by_end].searchsorted(starts[by_start], "right")
    return int(np.max(weights[by_start].cumsum() - np.append(0, weights[by_end].cumsum())[ended]))


def runs_of(places: Column, counts: Column, lengths: Column) -> pl.DataFrame:
    lasting = np.flatnonzero(lengths)
    steps = lasting[np.diff(counts[lasting], prepend=0) != 0]
    starts, visits = places[steps], counts[steps]
    runs = pl.DataFrame({"start": starts, "end": np.append(starts[1:], places[-1]), "visits": visits})
    return runs.filter(pl.col("visits") > 0)


def with_polars_intervals(frame: pl.DataFrame, question: Question) -> int:
    profile = polars_intervals.coverage_profile(frame, weight=question.weight, by=question.by)
    if question.view == "runs":
        return len(profile)
    if question.view == "peak":
        return int(profile["load"].max())
    lengths = (profile["end"] - profile["start"]).to_physical().to_numpy()
    window = profile["end"].to_physical()[-1] - profile["start"].to_physical()[0]
    reached = np.bincount(profile["load"].cast(pl.Int64), lengths).cumsum() + window - lengths.sum()
    return int(reached.searchsorted(0.95 * window))


def with_staircase(frame: Any, question: Question) -> int:
    if question.by:
        return max(with_staircase(group, Question()) for _, group in frame.groupby(question.by))
    stairs = staircase.Stairs(frame, start="start", end="end", value=question.weight)
    if question.view == "runs":
        return int((stairs.step_values > 0).sum())
    return int(stairs.max() if question.view == "peak" else stairs.percentile(95))


def with_duckdb(connection: duckdb.DuckDBPyConnection, question: Question) -> int:
    weight = question.weight or "1"
    group = question.by or "0"
    steps = f"""
        WITH changes AS (
            SELECT {group} AS part, epoch_ms(start::TIMESTAMP) AS place, {weight} AS change FROM jobs
            UNION ALL SELECT {group}, epoch_ms("end"::TIMESTAMP), -{weight} FROM jobs
        ), steps AS (
            SELECT place, sum(sum(change)) OVER (PARTITION BY part ORDER BY place) AS visits
            FROM changes GROUP BY part, place HAVING sum(change) != 0
        )"""
    answers = {
        "peak": "SELECT max(visits) FROM steps",
        "runs": "SELECT place, lead(place) OVER (ORDER BY place), visits FROM steps QUALIFY visits > 0",
        "p95": """
            , runs AS (SELECT visits, lead(place) OVER (ORDER BY place) - place AS length FROM steps)
            , shares AS (
                SELECT visits, sum(sum(length)) OVER (ORDER BY visits) / sum(sum(length)) OVER () AS share
                FROM runs GROUP BY visits
            )
            SELECT min(visits) FROM shares WHERE share >= 0.95""",
    }
    answer = connection.sql(steps + answers[question.view]).pl()
    return len(answer) if question.view == "runs" else int(answer.item())


def peers_for(frame: pl.DataFrame) -> dict[str, Callable[[Question], int]]:
    connection = duckdb.connect()
    connection.sql("SET enable_progress_bar = false")
    connection.from_arrow(frame.to_arrow()).create("jobs")
    return {
        "numpy": partial(with_numpy, frame),
        "polars-intervals": partial(with_polars_intervals, frame),
        "DuckDB": partial(with_duckdb, connection),
        "staircase": partial(with_staircase, frame.to_pandas()),
    }
