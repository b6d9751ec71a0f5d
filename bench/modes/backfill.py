"""`dropldr backfill` beside the daemon, on large files and on small ones.

Each is a whole process, less the same process on one file of at most 10,000 rows: that is its start-up, and Spark's.
A single row would not do for large files, since a backfill of tiny ones starts Spark with a quicker compiler.
"""

import os
from functools import partial
from itertools import islice
from pathlib import Path

from ..dropldr import LAUNCHER, configure
from ..shell import measure
from ..track import Track
from ..workloads import Workload

LARGE_FILES = 8
START_UP_ROWS = 10_000
COST_MAX = 1.2


def seconds(track: Track, runner: str, workload: Workload, files: list[Path]) -> float:
    server = track.postgres
    server.reset(workload.postgres_schema)
    with track.folder() as home:
        configure(home, {"old": workload.control}, server.url)
        folder = home / ("inbox" if runner == "daemon" else "old")
        folder.mkdir(exist_ok=True)
        for file in files:
            os.link(file, folder / f"old.{file.name}")
        command = ["run", "--once"] if runner == "daemon" else ["backfill", str(folder)]
        taken = measure([LAUNCHER, *command, "--home", home]).seconds
    if len(files) > 1:
        workload.check(server.ask)
    return taken


def split(file: Path, folder: Path) -> list[Path]:
    header, *lines = file.read_bytes().splitlines(keepends=True)
    parts = [folder / f"{number}.dat" for number in range(LARGE_FILES)]
    for number, part in enumerate(parts):
        part.write_bytes(header + b"".join(lines[number::LARGE_FILES]))
    return parts


def main(track: Track) -> None:
    for name in track.chosen(("student", "small")):
        with track.workload(name) as workload, track.folder() as folder:
            one = folder / "one.dat"
            with workload.files[0].open("rb") as first:
                one.write_bytes(b"".join(islice(first, START_UP_ROWS)))
            files = split(workload.files[0], folder) if len(workload.files) == 1 else workload.files
            runs = {"": files, " start-up": [one]}
            times = track.medians(
                {
                    runner + label: partial(seconds, track, runner, workload, chosen)
                    for runner in ("daemon", "backfill")
                    for label, chosen in runs.items()
                }
            )
        track.show(name, times)
        daemon, backfill = (times[runner] - times[f"{runner} start-up"] for runner in ("daemon", "backfill"))
        track.at_most(f"backfill {name}", backfill / daemon, COST_MAX, "x the daemon's time")
