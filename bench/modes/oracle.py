"""The client's side of an Oracle load, into a JDBC sink that discards, against Univocity with a JDBC batch.

No Oracle server or driver takes part. OracleClient, among the tests' sources, does the timing in a warm JVM.
"""

import json

from ..shell import ROOT, among_tests, run
from ..track import Track

WORKLOADS = ["student", "orders", "loan"]


def main(track: Track) -> None:
    client = among_tests("OracleClient")
    for name in track.chosen(WORKLOADS):
        with track.workload(name) as load:
            given = [load.control, load.files[0], load.oracle_schema, load.separator, str(track.options.runs)]
            ours, peer = map(json.loads, run([*client, *given], ROOT).splitlines())
        if not ours["rows"] == peer["rows"] == load.loaded or ours["digest"] != peer["digest"]:
            raise SystemExit(f"bench: wrong result on {name}: {ours} and {peer}, for {load.loaded} rows")
        track.show(name, {"dropldr": ours["seconds"], "univocity": peer["seconds"]})
        track.at_least(f"oracle {name}", peer["seconds"] / ours["seconds"], 2, "x as fast as Univocity")
        trips = f" round trips a batch, at {ours['rows'] // ours['batches']} rows each"
        track.at_most(f"oracle {name} trips", ours["trips"] / ours["batches"], 1, trips)
