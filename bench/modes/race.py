"""dropldr beside psql and pgloader, on eight workloads.

`daemon` is a running daemon that has loaded one other file: from the drop to the last file in ARCHIVE.
`load` is the whole `dropldr load` process. `limit` is the faster of the peers `floor` and `copy`.
"""

from functools import partial

from ..peers import PEERS
from ..shell import measure
from ..track import Track
from ..workloads import Workload

# workload: (ours, other, the least that other's time divided by ours may be)
NEAR_THE_LIMIT = [("daemon", "limit", 0.87), ("load", "limit", 0.67), ("load", "pgloader", 12)]
GOALS: dict[str, list[tuple[str, str, float]]] = {
    "student": NEAR_THE_LIMIT,
    "orders": [*NEAR_THE_LIMIT, ("daemon", "copy", 1.7)],
    "loan": NEAR_THE_LIMIT,
    "transform": [("daemon", "floor", 0.67), ("daemon", "staged", 2)],
    "fixed": [("daemon", "floor", 0.87), ("daemon", "staged", 4)],
    "dirty": [("daemon", "floor", 0.67)],
    "dupes": [("daemon", "floor", 0.5), ("daemon", "staged", 1.4)],
    "small": [("daemon", "copy", 15), ("daemon", "pgloader", 10)],
}


def seconds(track: Track, runner: str, workload: Workload, warm_up: Workload) -> float:
    server = track.postgres
    if runner == "load":
        return track.load(workload).seconds
    if runner == "daemon":
        return track.daemon(workload, warm_up)
    with track.folder() as folder:
        peer = PEERS[runner](server, workload, folder)
        server.reset(workload.postgres_schema)
        taken = measure(peer).seconds
    workload.check(server.ask)
    return taken


def main(track: Track) -> None:
    for name in track.chosen(GOALS):
        goals = [goal for goal in GOALS[name] if track.options.pgloader or goal[1] != "pgloader"]
        runners = {runner for goal in goals for runner in goal[:2]}
        if "limit" in runners:
            runners = runners - {"limit"} | {"floor", "copy"}
        with track.workload(name) as workload, track.workload(name, 0.2, other_seed=True) as warm_up:
            timers = {runner: partial(seconds, track, runner, workload, warm_up) for runner in sorted(runners)}
            slow = timers.pop("pgloader", None)  # far from its goal's edge, so once is enough
            times = track.medians(timers) | ({"pgloader": slow()} if slow else {})
        track.show(name, times)
        times["limit"] = min(times.get(peer, float("inf")) for peer in ("floor", "copy"))
        for ours, other, least in goals:
            track.at_least(f"{name} {ours}", times[other] / times[ours], least, f"x as fast as {other}")
