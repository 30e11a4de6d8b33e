"""Prints where the peak begins, by another tool: peers.py polars|duckdb FILE"""

import sys


def by_polars(file: str) -> object:
    import numpy as np
    import polars as pl

    if file == "route.txt":
        points = pl.read_csv(file, has_header=False)[:, 0].to_numpy()
        size = points.max() + 2
        rises = np.bincount(np.minimum(points[1:], points[:-1]), minlength=size)
        falls = np.bincount(np.maximum(points[1:], points[:-1]) + 1, minlength=size)
        return (rises - falls).cumsum().argmax()
    table = pl.scan_csv(file)
    if file == "times.csv":
        table = table.select(pl.all().str.to_datetime("%Y-%m-%dT%H:%M:%S", cache=False).dt.epoch("s"))
    starts, ends = (np.sort(column.to_numpy()) for column in table.collect())
    peak = starts[np.argmax(np.arange(starts.size) - ends.searchsorted(starts, "right"))]
    return np.datetime64(int(peak), "s") if file == "times.csv" else peak


def by_duckdb(file: str) -> object:
    import duckdb

    spans = f"SELECT start, \"end\" AS stop FROM '{file}'"
    if file == "route.txt":
        spans = f"""
            SELECT least(point, previous) AS start, greatest(point, previous) + 1 AS stop
            FROM (SELECT point, lag(point) OVER () AS previous FROM read_csv('{file}', names = ['point']))
            WHERE previous IS NOT NULL"""
    duckdb.sql("SET enable_progress_bar = false")
    [(peak,)] = duckdb.sql(f"""
        WITH spans AS MATERIALIZED ({spans}),
        changes AS (
            SELECT place, sum(change) AS change
            FROM (SELECT start AS place, 1 AS change FROM spans UNION ALL SELECT stop, -1 FROM spans)
            GROUP BY place)
        SELECT place FROM changes ORDER BY sum(change) OVER (ORDER BY place) DESC, place LIMIT 1
    """).fetchall()
    return str(peak).replace(" ", "T")


print({"polars": by_polars, "duckdb": by_duckdb}[sys.argv[1]](sys.argv[2]))
