"""From the drop of a 100-row file to its commit, alone and while another feed loads a large file.

The clock stops when the file is in ARCHIVE, a little after the commit. After each file an open psql commits one row,
to show how long the server and its disk themselves stall.
"""

import math
import os
import statistics
import subprocess
import time
from pathlib import Path

from ..dropldr import Daemon
from ..track import Track

WARM_UP_FILES = 20
PAUSE_SECONDS = 0.01
# A feed loads the same content only once, so the large file goes to each of these in turn.
LARGE_FEEDS = [f"large{number}" for number in range(20)]
# A server that has been in use reuses its WAL files. A new one holds up every commit while it fills each with zeros.
WAL_FILES = 160

Turn = tuple[float, float]


def turn(daemon: Daemon, file: Path, psql: subprocess.Popen[str]) -> Turn:
    time.sleep(PAUSE_SECONDS)
    ours = daemon.drop("small", [file], poll_seconds=0.001)
    time.sleep(PAUSE_SECONDS)
    assert psql.stdin and psql.stdout
    start = time.perf_counter()
    print("INSERT INTO probe VALUES (1) RETURNING n;", file=psql.stdin, flush=True)
    if psql.stdout.readline() != "1\n":
        raise SystemExit("bench: psql did not insert its row")
    return ours, time.perf_counter() - start


def slow(seconds: tuple[float, ...]) -> float:
    return statistics.quantiles(seconds, n=100, method="inclusive")[-1]


def score(track: Track, name: str, turns: list[Turn]) -> None:
    ours, floor = zip(*turns)
    figures = {"median": statistics.median(ours), "longest": max(ours), "psql's 99th percentile": slow(floor)}
    track.show(f"{name}, {len(turns)} files", figures)
    track.at_most(f"latency {name}", 1000 * slow(ours), 50, " ms at the 99th percentile")


def main(track: Track) -> None:
    server = track.postgres
    with track.workload("small") as small, track.workload("orders") as large, track.folder() as home:
        files = small.files
        if len(files) < 2 * WARM_UP_FILES + 4:
            raise SystemExit("bench: latency needs more files; give --scale 0.05 or more")
        server.ask(*["SELECT txid_current(), pg_switch_wal()"] * math.ceil(WAL_FILES * track.options.scale))
        server.reset(small.postgres_schema, large.postgres_schema, "CREATE TABLE probe (n int)")
        os.sync()
        controls = {"small": small.control} | dict.fromkeys(LARGE_FEEDS, large.control)
        with (
            Daemon(home, controls, server.url) as daemon,
            subprocess.Popen(
                server.psql("\\include -"), stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
            ) as psql,
        ):
            score(track, "alone", [turn(daemon, file, psql) for file in files[: len(files) // 2]][WARM_UP_FILES:])
            waiting, beside, loads = files[len(files) // 2 :], [], 0
            while waiting and loads < len(LARGE_FEEDS):
                loading = daemon.offer(LARGE_FEEDS[loads], large.files)
                loads += 1
                while waiting and not loading[0].exists():
                    beside.append(turn(daemon, waiting.pop(), psql))
                daemon.wait_for(loading)
            score(track, "beside a large load", beside)
            daemon.drop("small", waiting)
        small.check(server.ask)
        if (rows := int(server.ask(f"SELECT COUNT(*) FROM {large.table}"))) != loads * large.loaded:
            raise SystemExit(f"bench: wrong result: {rows} rows from {loads} loads of {large.loaded}")
