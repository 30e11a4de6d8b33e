"""Times whole processes on big files, beside other tools: python3 benches/files/run.py

Needs Linux or macOS, 2 GB of disk under target/, and bedtools on the PATH to include it. This
file imports nothing large, because a child's peak memory starts from its parent's.
"""

import os
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
TARGET = HERE.parents[1] / "target"
WORK = TARGET / "files"
OURS = str(TARGET / "release/most-visited")
PYTHON = str(WORK / "venv/bin/python")
OUTPUT = WORK / "output.txt"
ROUNDS = 5

RACES = [("route", "route.txt"), ("spans", "spans.csv"), ("spans", "times.csv")]
# The arguments, and a file that is piped in so many times over.
SHAPES = [
    ("solve solve.txt", "", 0),
    ("solve solve-big.txt", "", 0),
    ("route", "route.txt", 1),
    ("route", "route.txt", 10),
    ("spans", "wide.csv", 1),
    ("spans", "wide.csv", 10),
    ("spans --by group", "groups.csv", 1),
    ("spans spans.csv --runs --format csv", "", 0),
    ("spans labelled.csv", "", 0),
    ("spans labelled.csv --by few", "", 0),
    ("spans labelled.csv --weight weight", "", 0),
    ("spans labelled.csv --by many", "", 0),
    ("spans us-times.csv", "", 0),
]


class Cost(NamedTuple):
    seconds: float
    mebibytes: float


def prepare() -> None:
    subprocess.run(["cargo", "build", "--release", "--locked", "--target-dir", TARGET], cwd=HERE, check=True)
    WORK.mkdir(exist_ok=True)
    os.chdir(WORK)
    if not Path("genome.txt").exists():
        subprocess.run([sys.executable, "-m", "venv", "venv"], check=True)
        subprocess.run([PYTHON, "-m", "pip", "install", "--quiet", "duckdb", "numpy", "polars"], check=True)
        subprocess.run([PYTHON, HERE / "inputs.py"], check=True)


def measure(command: list[str], piped: list[str]) -> Cost:
    with OUTPUT.open("w") as output:
        began = time.perf_counter()
        with subprocess.Popen(["cat", os.devnull, *piped], stdout=subprocess.PIPE) as feeder:
            process = subprocess.Popen(command, stdin=feeder.stdout, stdout=output, stderr=subprocess.DEVNULL)
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - began
    if status != 0:
        sys.exit(f"failed: {' '.join(command)}")
    return Cost(seconds, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))


def show(title: str, costs: list[Cost]) -> None:
    seconds, mebibytes = map(statistics.median, zip(*costs))
    print(f"{title:48} {seconds:8.3f} s {mebibytes:6.0f} MiB", flush=True)


def race(subcommand: str, file: str) -> None:
    """The tools take turns, so that a noisy moment is shared."""
    commands = {peer: [PYTHON, str(HERE / "peers.py"), peer, file] for peer in ("polars", "duckdb")}
    commands["most-visited"] = [OURS, subcommand, file, "--format", "csv"]
    costs: dict[str, list[Cost]] = {tool: [] for tool in commands}
    answers: set[str] = set()
    for _ in range(ROUNDS):
        for tool, command in commands.items():
            costs[tool].append(measure(command, []))
            answers.add(OUTPUT.read_text().split()[-1].split(",")[0])
    if file == "spans.csv" and shutil.which("bedtools"):
        costs["bedtools"] = [measure("bedtools genomecov -bg -i spans.bed -g genome.txt".split(), [])]
        with OUTPUT.open() as runs:
            answers.add(max(map(str.split, runs), key=lambda run: int(run[3]))[1])
    if len(answers) > 1:
        sys.exit(f"{file}: the answers differ: {answers}")
    for tool in costs:
        show(f"{file}: {tool}", costs[tool])


def main() -> None:
    prepare()
    if not shutil.which("bedtools"):
        print("bedtools is not installed, and is left out")
    for subcommand, file in RACES:
        race(subcommand, file)
    for arguments, file, times in SHAPES:
        costs = [measure([OURS, *arguments.split()], [file] * times) for _ in range(ROUNDS)]
        show(f"{times} × {file} | {arguments}" if file else arguments, costs)


main()
