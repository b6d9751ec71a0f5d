"""Writes this folder's files with Arrow and fastavro, so that no reader is tested on its own library's output."""

from datetime import UTC, date, datetime
from decimal import Decimal

import fastavro
import pyarrow as pa
from pyarrow import orc, parquet

FIELDS = {
    "id": (pa.int64(), "long"),
    "Name": (pa.string(), "string"),
    "price": (pa.decimal128(9, 2), {"type": "bytes", "logicalType": "decimal", "precision": 9, "scale": 2}),
    "big": (pa.decimal128(38, 10), {"type": "bytes", "logicalType": "decimal", "precision": 38, "scale": 10}),
    "day": (pa.date32(), {"type": "int", "logicalType": "date"}),
    "wall": (pa.timestamp("us"), {"type": "long", "logicalType": "local-timestamp-micros"}),
    "instant": (pa.timestamp("ms", "UTC"), {"type": "long", "logicalType": "timestamp-millis"}),
    "ratio": (pa.float32(), "float"),
    "flag": (pa.bool_(), "boolean"),
    "bytes": (pa.binary(), "bytes"),
    "tags": (pa.list_(pa.string()), {"type": "array", "items": ["null", "string"]}),
    "place": (
        pa.struct([("x", pa.int32()), ("counts", pa.map_(pa.string(), pa.int32()))]),
        {
            "type": "record",
            "name": "place",
            "fields": [{"name": "x", "type": "int"}, {"name": "counts", "type": {"type": "map", "values": "int"}}],
        },
    ),
}
FULL = {
    "id": 1,
    "Name": "Zoë",
    "price": Decimal("-12.34"),
    "big": Decimal("1234567890123456789012345678.0123456789"),
    "day": date(1500, 3, 1),
    "wall": datetime(2024, 3, 31, 2, 30, 0, 123456),
    "instant": datetime(1960, 7, 1, 23, 59, 58, 500000, UTC),
    "ratio": 1.1,
    "flag": True,
    "bytes": b"\xca\xfe",
    "tags": ["a", None, 'q"'],
    "place": {"x": 7, "counts": {"k": 2}},
}
EMPTY = dict.fromkeys(FIELDS)
ROWS = [FULL, EMPTY, EMPTY | {"id": 3, "Name": "far too long"}] + [EMPTY | {"id": n} for n in range(4, 2001)]

table = pa.Table.from_pylist(ROWS, pa.schema({name: types[0] for name, types in FIELDS.items()}))
parquet.write_table(table, "snappy.parquet", row_group_size=1500, store_decimal_as_integer=True)
parquet.write_table(table, "gzip.parquet", compression="gzip", write_page_checksum=True, use_dictionary=False)
parquet.write_table(table, "zstd.parquet", compression="zstd", data_page_version="2.0")
orc.write_table(table, "zlib.orc", compression="zlib")
orc.write_table(table, "zstd.orc", compression="zstd")
schema = {"type": "record", "name": "row", "fields": [{"name": n, "type": ["null", t[1]]} for n, t in FIELDS.items()]}
with open("deflate.avro", "wb") as out:
    fastavro.writer(out, schema, ROWS, codec="deflate", sync_interval=9000, sync_marker=b"sixteen  letters")
odd = {
    "huge": pa.array([2**64 - 1], pa.uint64()),
    "old": pa.array([datetime(2009, 8, 18, 13, 27, 33)], pa.timestamp("ns")),
    "not text": pa.array([b"\xff"]).view(pa.string()),
}
parquet.write_table(pa.table(odd), "odd.parquet", use_deprecated_int96_timestamps=True)
halves = pa.array([0xCD60, 0x0001, 0x7BFF, 0xFC00, 0x7E00], pa.uint16()).view(pa.float16())
parquet.write_table(pa.table({"half": halves}), "half.parquet")
lists = pa.table({"numbers": [[1, 2, 3], None, [], [4]]})
parquet.write_table(lists, "empty-pages.parquet", data_page_size=1, write_batch_size=1, data_page_version="2.0")
