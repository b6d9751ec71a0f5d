"""Character sets, terminators, joined records, binary numbers, and many tables or columns."""

from collections.abc import Callable
from functools import partial

from ..workloads.model import CSV, Column, integer
from ..workloads.values import FIRST, surname
from .model import COLUMNS, ISO, Bench, Load, Pair, Row, csv

WESTERN = ["José", "Zoë", "Søren", "Françoise"]
JAPANESE = ["美咲", "さくら", "大翔", "ヒロシ"]
WIDE_COLUMNS = 1000


def encoded(charset: str, codec: str, names: list[str], bench: Bench) -> Pair:
    rows = bench.pool(lambda rng: f"{rng.choice(names)} {surname(rng)}")
    return bench.pair([csv(row).decode().encode(codec) for row in rows], rows, head=f"CHARACTERSET {charset}")


def respelt(spell: Callable[[Row], str], head: str, clauses: str, bench: Bench) -> Pair:
    rows = bench.pool()
    return bench.pair([spell(row).encode() for row in rows], rows, clauses=clauses, head=head)


def embedded_line_ends(bench: Bench) -> Pair:
    rows = bench.pool(lambda rng: f"{rng.choice(FIRST)}, {surname(rng)}")
    path, plain = bench.pair(
        [csv(row).replace(b", ", b",\n") for row in rows], rows, clauses="FIELDS CSV WITH EMBEDDED"
    )
    path.compared = "hashtext(replace(t::text, E'\\n', ' '))"
    return path, plain


def packed(digits: str, size: int) -> bytes:
    return bytes.fromhex(digits.zfill(2 * size - 1) + "c")


def binary_numbers(id_type: str, amount_type: str, spell: Callable[[str, int], bytes], bench: Bench) -> Pair:
    rows = bench.pool()
    records = [
        spell(key, 8) + name.ljust(30).encode() + spell(amount.replace(".", ""), 8) + seen.encode()
        for key, name, amount, seen in rows
    ]
    fields = [
        f"POSITION(1:8) {id_type}",
        "POSITION(9:38) CHAR",
        f"POSITION(39:46) {amount_type}",
        f"POSITION(47:65) {ISO}",
    ]
    columns = [column._replace(field=field) for column, field in zip(COLUMNS, fields)]
    return bench.pair(records, rows, columns, clauses="", head="INFILE 'x' \"fix 65\"")


def several_tables(bench: Bench) -> Pair:
    lines = bench.rng.choices([csv(row) for row in bench.pool()], k=bench.count())
    kinds = bench.rng.choices([b"a,", b"b,", b"c,"], k=len(lines))
    data = b"".join(map(bytes.__add__, kinds, lines))
    columns = [Column("kind", "", "", "FILLER POSITION(1)"), *COLUMNS]
    tables = {f"_{kind}": (f"WHEN kind = '{kind}'\n{CSV}", columns) for kind in "abc"}
    return bench.write(data, len(lines), tables), bench.plain(lines, COLUMNS, len(data))


def thousand_columns(bench: Bench) -> Pair:
    """A plain load of 1,000 columns is this load itself, so its twin has the same values in rows of ten."""
    pool = [[str(bench.rng.randrange(10**6)) for _ in range(WIDE_COLUMNS)] for _ in range(bench.count(50))]
    rows = bench.rng.choices(pool, k=bench.count(2000))
    columns = [integer(f"c{index}") for index in range(WIDE_COLUMNS)]
    path = bench.write(b"".join(map(csv, rows)), len(rows), {"": (CSV, columns)})
    plain = bench.plain([csv(row[at : at + 10]) for row in rows for at in range(0, WIDE_COLUMNS, 10)], columns[:10], 0)
    path.counted = f"count(*) * {WIDE_COLUMNS // 10}"
    path.compared = " + ".join(f"c{index}" for index in range(9, WIDE_COLUMNS, 10))
    plain.compared = "c9"
    return path, plain


def without_ids(field: str, bench: Bench) -> tuple[Load, list[bytes]]:
    lines = bench.rng.choices([csv(row[1:]) for row in bench.pool()], k=bench.count())
    return bench.write(b"".join(lines), len(lines), {"": (CSV, [integer("id", field), *COLUMNS[1:]])}), lines


def numbered(field: str, bench: Bench) -> Pair:
    path, lines = without_ids(field, bench)
    return path, bench.plain([b"%d,%b" % line for line in enumerate(lines, 1)], COLUMNS, 0)


def drawn(bench: Bench) -> Pair:
    """The server must step the sequence once a row whoever asks, so the twin leaves that to its column's default."""
    ids = f"{bench.name}_ids"
    path, lines = without_ids(f'EXPRESSION "{ids}.NEXTVAL"', bench)
    plain = bench.plain(lines, COLUMNS[1:], 0)
    path.schema.append(f"CREATE SEQUENCE {ids}")
    plain.schema.append(f"ALTER TABLE {plain.name} ADD id {COLUMNS[0].postgres} DEFAULT nextval('{ids}')")
    for load in (path, plain):
        load.before.append(f"ALTER SEQUENCE {ids} RESTART")
        load.compared = "hashtext((id, name, amount, seen)::text)"
    return path, plain


def two_lines(first: str, second: str) -> Callable[[Row], str]:
    return lambda row: f"{first}{row[0]},{row[1]},\n{second}{row[2]},{row[3]}\n"


PATHS: dict[str, Callable[[Bench], Pair]] = {
    "windows_1252": partial(encoded, "WE8MSWIN1252", "cp1252", WESTERN),
    "shift_jis": partial(encoded, "JA16SJIS", "shift_jis", JAPANESE),
    "ebcdic": partial(encoded, "WE8EBCDIC500", "cp500", WESTERN),
    "utf_16": partial(encoded, "UTF16 BYTEORDER LITTLE ENDIAN", "utf-16-le", WESTERN + JAPANESE),
    "long_terminators": partial(
        respelt,
        lambda row: "<|~|>".join(row) + "<|end|>\n",
        "INFILE 'x' \"str '<|end|>\\n'\"",
        "FIELDS TERMINATED BY '<|~|>'",
    ),
    "whitespace": partial(
        respelt, lambda row: '{}  "{}" {}\t"{}"\n'.format(*row), "", CSV.replace("','", "WHITESPACE")
    ),
    "embedded_line_ends": embedded_line_ends,
    "concatenate": partial(respelt, two_lines("", ""), "INFILE 'x' CONCATENATE 2", CSV),
    "continueif_this": partial(respelt, two_lines("+", " "), "INFILE 'x' CONTINUEIF THIS (1) = '+'", CSV),
    "continueif_next": partial(respelt, two_lines(" ", "+"), "INFILE 'x' CONTINUEIF NEXT (1) = '+'", CSV),
    "continueif_last": partial(respelt, two_lines("", ""), "INFILE 'x' CONTINUEIF LAST = ','", CSV),
    "packed": partial(binary_numbers, "DECIMAL(15)", "DECIMAL(15,2)", packed),
    "zoned": partial(binary_numbers, "ZONED(8)", "ZONED(8,2)", lambda digits, size: digits.zfill(size).encode()),
    "several_tables": several_tables,
    "thousand_columns": thousand_columns,
    "sequence": partial(numbered, "SEQUENCE(1, 1)"),
    "recnum": partial(numbered, "RECNUM"),
    "nextval": drawn,
}
