"""A large clean file over a link with a 20 ms round trip, against the same relay with no delay."""

from collections.abc import Callable
from functools import partial

from ..postgres import jdbc_url
from ..relay import Relay
from ..track import Track
from ..workloads import Workload


def compare(track: Track, name: str, seconds: Callable[[str], float]) -> None:
    with Relay(track.postgres.port, 0) as near, Relay(track.postgres.port, 0.02) as far:
        times = track.medians(
            {"near": partial(seconds, jdbc_url(near.port)), "far": partial(seconds, jdbc_url(far.port))}
        )
    track.show(name, times)
    track.at_most(f"far {name}", times["far"] / times["near"], 1.2, "x the time")


def load(track: Track, workload: Workload, url: str) -> float:
    return track.load(workload, url).seconds


def main(track: Track) -> None:
    shares = {"orders": 1, "keyed": 2}
    for name in track.chosen(shares):
        with track.workload(name, shares[name]) as workload, track.workload(name, 0.2, other_seed=True) as warm_up:
            compare(track, f"{name} load", partial(load, track, workload))
            compare(track, f"{name} daemon", partial(track.daemon, workload, warm_up))
