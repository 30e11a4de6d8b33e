"""Writes the seeded inputs of the benchmark into the current folder."""

import numpy as np
import polars as pl

rng = np.random.default_rng(2)


def write(name: str, table: pl.DataFrame, header: bool = True) -> None:
    separator = "\t" if name.endswith(".bed") else ","
    table.write_csv(name, include_header=header, separator=separator)


def as_times(spans: pl.DataFrame, layout: str) -> pl.DataFrame:
    return spans.select(pl.from_epoch(pl.all() + 1_700_000_000).dt.strftime(layout))


points = rng.integers(1, 1_000_001, 10_000_000)
write("route.txt", pl.DataFrame({"at": points}), header=False)
for name, count in ("solve.txt", 100_000), ("solve-big.txt", len(points)):
    write(name, pl.DataFrame({"at": np.append([1_000_000, count], points[:count])}), header=False)

rows = 5_000_000
starts = rng.integers(0, 100_000_000, rows)
spans = pl.DataFrame({"start": starts, "end": starts + rng.integers(50, 5000, rows)})
write("spans.csv", spans)
write("spans.bed", spans.select(pl.lit("chr1"), pl.all()), header=False)
write("times.csv", as_times(spans, "%Y-%m-%dT%H:%M:%S"))
write("us-times.csv", as_times(spans, "%m/%d/%Y %H:%M:%S"))
labels = {name: rng.integers(0, count, rows) for name, count in (("few", 70), ("many", 100_000), ("weight", 9))}
write("labelled.csv", spans.hstack(pl.DataFrame(labels)))

ends = np.sort(rng.choice(rng.integers(0, 2**62, 100_000), (2_000_000, 2)))
write("wide.csv", pl.DataFrame(ends), header=False)
write("groups.csv", spans.head(1_000_000).with_row_index("group"))

with open("genome.txt", "w") as genome:
    genome.write("chr1\t100005000\n")
