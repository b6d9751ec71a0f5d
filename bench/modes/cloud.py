"""`loan` by COPY_DATA from a local S3 server, as text and as Parquet, and from an external table, against `load`.

ParquetCopy, among the tests' sources, writes the Parquet file. It also needs curl and GNU time.
"""

from collections import defaultdict
from functools import partial
from pathlib import Path

from ..dropldr import LAUNCHER, sql
from ..s3 import KEY, S3, SECRET
from ..shell import among_tests, measure, run
from ..track import Track
from ..workloads import Workload
from ..workloads.model import listed

TEXT = "'type' value 'csv', 'skipheaders' value '1', 'ignoremissingcolumns' value 'true'"


def definitions(workload: Workload) -> str:
    columns = listed(f"{column.name} {column.oracle}" for column in workload.columns)
    return f"""
        EXEC DBMS_CLOUD.CREATE_CREDENTIAL('s3', '{KEY}', '{SECRET}');
        CREATE DIRECTORY files AS '{workload.folder}';
        CREATE TABLE outside {columns} ORGANIZATION EXTERNAL (DEFAULT DIRECTORY files ACCESS PARAMETERS (
          RECORDS DELIMITED BY NEWLINE SKIP 1 NOLOGFILE
          FIELDS TERMINATED BY ',' OPTIONALLY ENCLOSED BY '"' MISSING FIELD VALUES ARE NULL)
          LOCATION ('{workload.files[0].name}'))"""


def copy_data(workload: Workload, address: str, options: str) -> str:
    return f"EXEC DBMS_CLOUD.COPY_DATA('{workload.table}', 's3', '{address}', format => json_object({options}))"


def checked(track: Track, workload: Workload, home: Path, statement: str, peaks: list[float]) -> float:
    track.postgres.reset(workload.postgres_schema)
    seconds = measure(["time", "-f", "%M", "-o", home / "peak", LAUNCHER, "sql", "--home", home, statement]).seconds
    workload.check(track.postgres.ask)
    peaks.append(int((home / "peak").read_text()) / 1024)
    return seconds


def main(track: Track) -> None:
    parquet_copy = among_tests("ParquetCopy")
    peaks: dict[str, list[float]] = defaultdict(list)
    with track.workload("loan") as workload, track.folder() as home, track.folder() as objects, S3(objects) as store:
        parquet = workload.folder / "loan.parquet"
        run([*parquet_copy, workload.files[0], parquet])
        (home / "config").mkdir()
        (home / "config/dropldr.conf").write_text(f'database {{ url = "{track.postgres.url}", user = postgres }}\n')
        sql(home, definitions(workload))
        statements = {
            "external": f"INSERT INTO {workload.table} SELECT * FROM outside",
            "text": copy_data(workload, store.put(workload.files[0]), TEXT),
            "parquet": copy_data(workload, store.put(parquet), "'type' value 'parquet'"),
        }
        timers = {way: partial(checked, track, workload, home, statements[way], peaks[way]) for way in statements}
        times = track.medians({"load": lambda: track.load(workload).seconds, **timers})
    track.show("loan", times)
    for way in statements:
        base, goal = ("text", 1) if way == "parquet" else ("load", 1.3)
        track.at_most(f"cloud {way}", times[way] / times[base], goal, f"x the time of {base}")
        track.at_most(f"cloud {way} memory", max(peaks[way]), 400, " MB resident")
