"""Every SQL function that dropldr evaluates, on the field `:result`, with the right answer worked out here."""

import re
from calendar import monthrange
from collections.abc import Callable
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import partial
from math import ceil, floor
from random import Random
from typing import Any

from ..workloads.model import Column, varchar
from ..workloads.values import moment, money, person
from .masks import DATE, DAY, TIMESTAMP, ZONED
from .model import Bench, Pair

TEXT = varchar("result", 100)
NUMBER = Column("result", "NUMBER(16,4)", "numeric(16,4)")
UNROUNDED = Column("result", "NUMBER", "numeric")
ARITHMETIC = Context(prec=38, rounding=ROUND_HALF_UP)
# In the tables below, :x is the field, and :d and :t are the field as a date and as a timestamp.
BINDS = {
    ":d": "to_date(:x, 'YYYY-MM-DD HH24:MI:SS')",
    ":t": "to_timestamp(:x, 'YYYY-MM-DD HH24:MI:SS')",
    ":x": ":result",
}

# The column, the SQL string, and the value that it must give; None where that differs from load to load.
Function = tuple[Column, str, Callable[[Any], object] | None]


def rounded(number: Decimal, places: int = 4) -> Decimal:
    return number.quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP)


def last_day(when: datetime) -> datetime:
    return when.replace(day=monthrange(when.year, when.month)[1])


OF_NAMES: dict[str, Function] = {
    "upper": (TEXT, "upper(:x)", str.upper),
    "lower": (TEXT, "lower(:x)", str.lower),
    "initcap": (TEXT, "initcap(:x)", str.title),
    "trim": (TEXT, "trim(both 'n' from :x)", lambda x: x.strip("n")),
    "ltrim_rtrim": (TEXT, "ltrim(rtrim(:x, 'ner'), 'M')", lambda x: x.rstrip("ner").lstrip("M")),
    "substr": (TEXT, "substr(:x, 2, 6)", lambda x: x[1:7]),
    "substrb": (TEXT, "substrb(:x, 2, 6)", lambda x: x[1:7]),
    "instr": (NUMBER, "instr(:x, 'er')", lambda x: x.find("er") + 1),
    "instrb": (NUMBER, "instrb(:x, 'er')", lambda x: x.find("er") + 1),
    "length": (NUMBER, "length(:x) + lengthb(:x)", lambda x: 2 * len(x)),
    "lpad_rpad": (TEXT, "rpad(lpad(:x, 30, '*'), 32, '.')", lambda x: x.rjust(30, "*") + ".."),
    "replace": (TEXT, "replace(:x, 'er', 'ar')", lambda x: x.replace("er", "ar")),
    "translate": (TEXT, "translate(:x, 'aeiou', '12345')", lambda x: x.translate(str.maketrans("aeiou", "12345"))),
    "concat": (TEXT, "concat(:x, '-') || :x", lambda x: f"{x}-{x}"),
    "chr_ascii": (TEXT, "chr(ascii(:x))", lambda x: x[0]),
    "unistr": (TEXT, "unistr(:x)", str),
    "asciistr": (TEXT, "asciistr(:x)", str),
    "to_single_byte": (TEXT, "to_single_byte(:x)", str),
    "utl_raw": (TEXT, "utl_raw.cast_to_varchar2(utl_raw.cast_to_raw(:x))", str),
    "reverse": (TEXT, "reverse(:x)", lambda x: x[::-1]),
    "user": (TEXT, "lower(user) || :x", lambda x: "postgres" + x),
    "regexp_replace": (TEXT, "regexp_replace(:x, '[^a-z]+', '_')", lambda x: re.sub("[^a-z]+", "_", x)),
    "regexp_substr": (TEXT, "regexp_substr(:x, '[^ ]+', 1, 2)", lambda x: x.split()[1]),
    "regexp_instr": (NUMBER, "regexp_instr(:x, ' [A-Z]')", lambda x: x.find(" ") + 1),
    "regexp_count": (NUMBER, "regexp_count(:x, '[aeiou]')", lambda x: len(re.findall("[aeiou]", x))),
    "regexp_like": (
        NUMBER,
        "case when regexp_like(:x, '^M.*n$') then 1 else 0 end",
        lambda x: int(x[0] + x[-1] == "Mn"),
    ),
    "like": (NUMBER, "case when :x like '%er%' or :x in ('a', 'b') then 1 else 0 end", lambda x: int("er" in x)),
    "nvl": (TEXT, "nvl(nvl2(:x, :x, 'a'), 'b')", str),
    "coalesce": (TEXT, "coalesce(nullif(:x, 'a'), 'b')", str),
    "decode": (TEXT, "decode(:x, 'a', 'b', 'c', 'd', :x)", str),
    "greatest_least": (TEXT, "greatest(least(:x, 'S'), 'E')", lambda x: max(min(x, "S"), "E")),
    "to_clob": (TEXT, "to_clob(to_nclob(to_nchar(:x))) || empty_clob()", str),
    "sys_guid": (TEXT, "rawtohex(sys_guid())", None),
}

OF_AMOUNTS: dict[str, Function] = {
    "arithmetic": (NUMBER, ":x * 1.19 + 5", lambda x: x * Decimal("1.19") + 5),
    "divide": (NUMBER, ":x / 7", lambda x: rounded(x / 7)),
    "round": (NUMBER, "round(:x, 1)", lambda x: rounded(x, 1)),
    "trunc": (NUMBER, "trunc(:x)", floor),
    "ceil_floor": (NUMBER, "ceil(:x) + floor(:x)", lambda x: ceil(x) + floor(x)),
    "abs_sign": (NUMBER, "abs(:x) * sign(:x)", abs),
    "mod": (NUMBER, "mod(:x, 7)", lambda x: x % 7),
    "power": (NUMBER, "power(:x, 2)", lambda x: x * x),
    "power_fraction": (NUMBER, "power(:x, 0.3)", lambda x: rounded(x ** Decimal("0.3"))),
    "percentage": (NUMBER, ":x / 7 * 100", lambda x: rounded(x / 7 * 100)),
    "power_in_product": (NUMBER, "100 * power(:x, 0.3)", lambda x: rounded(100 * x ** Decimal("0.3"))),
    "sqrt": (NUMBER, "sqrt(:x)", lambda x: rounded(x.sqrt())),
    "exp": (NUMBER, "exp(:x * 0.001)", lambda x: rounded((x / 1000).exp())),
    "ln": (NUMBER, "ln(:x + 1)", lambda x: rounded((x + 1).ln())),
    "divide_unrounded": (UNROUNDED, ":x / 7", lambda x: ARITHMETIC.divide(x, 7)),
    "sqrt_unrounded": (UNROUNDED, "sqrt(:x)", ARITHMETIC.sqrt),
    "power_unrounded": (UNROUNDED, "power(:x, 0.3)", lambda x: ARITHMETIC.power(x, Decimal("0.3"))),
    "power_whole_unrounded": (UNROUNDED, "power(:x + 1, -12)", lambda x: ARITHMETIC.power(x + 1, -12)),
    "exp_unrounded": (UNROUNDED, "exp(:x * 0.001)", lambda x: ARITHMETIC.exp(x / 1000)),
    "ln_unrounded": (UNROUNDED, "ln(:x + 1)", lambda x: ARITHMETIC.ln(x + 1)),
    "bitand": (NUMBER, "bitand(:x, 12)", lambda x: int(x) & 12),
    "remainder": (NUMBER, "remainder(:x, 7)", lambda x: x.remainder_near(7)),
    "nchr": (TEXT, "nchr(:x + 200)", lambda x: chr(int(x) + 200)),
    "to_number": (NUMBER, "to_number(:x default 0 on conversion error)", str),
    "to_number_mask": (NUMBER, "to_number(:x, '99999D99')", str),
    "to_char_number": (TEXT, "to_char(to_number(:x), 'FM999G990D00')", lambda x: f"{x:,}"),
    "cast": (NUMBER, "cast(:x as number(10, 1))", lambda x: rounded(x, 1)),
    "validate_conversion": (NUMBER, "validate_conversion(:x as number)", lambda x: 1),
    "conversion_error": (NUMBER, "to_number(:x || 'x' default 0 on conversion error)", lambda x: 0),
    "hextoraw": (
        TEXT,
        "rawtohex(hextoraw(translate(:x, '.', 'A')))",
        lambda x: str(x).replace(".", "A").zfill((len(str(x)) + 1) // 2 * 2),
    ),
}

OF_MOMENTS: dict[str, Function] = {
    "to_date": (DATE, ":d", str),
    "to_timestamp": (TIMESTAMP, ":t", str),
    "to_timestamp_tz": (ZONED, "to_timestamp_tz(:x || ' +02', 'YYYY-MM-DD HH24:MI:SS TZH')", lambda x: f"{x} +02:00"),
    "to_char_date": (TEXT, "to_char(:d, 'Dy DD Mon YYYY HH24:MI')", lambda x: f"{x:%a %d %b %Y %H:%M}"),
    "to_char_week": (TEXT, "to_char(:d, 'IYYY-IW Q')", lambda x: f"{x:%G-%V} {(x.month + 2) // 3}"),
    "date_arithmetic": (DATE, ":d + 1.5", lambda x: x + timedelta(hours=36)),
    "trunc_date": (DATE, "trunc(:d, 'MM')", lambda x: f"{x:%Y-%m}-01 00:00:00"),
    "round_date": (DATE, "round(:d)", lambda x: (x + timedelta(hours=12)).strftime(DAY)),
    "add_months": (DATE, "add_months(:d, 48)", lambda x: x.replace(year=x.year + 4)),
    "last_day": (DATE, "last_day(:d)", last_day),
    "next_day": (DATE, "next_day(:d, 'MONDAY')", lambda x: x + timedelta(days=7 - x.weekday())),
    "new_time": (DATE, "new_time(:d, 'EST', 'PST')", lambda x: x - timedelta(hours=3)),
    "months_between": (
        NUMBER,
        "floor(months_between(:d, date '2023-01-01'))",
        lambda x: 12 * (x.year - 2023) + x.month - 1,
    ),
    "extract": (NUMBER, "extract(year from :d)", lambda x: x.year),
    "numtodsinterval": (DATE, ":d + numtodsinterval(length(:x), 'HOUR')", lambda x: x + timedelta(hours=19)),
    "numtoyminterval": (DATE, ":d + numtoyminterval(length(:x) - 15, 'YEAR')", lambda x: x.replace(year=x.year + 4)),
    "to_dsinterval": (DATE, "date '2024-01-01' + to_dsinterval('0' || substr(:x, 11))", lambda x: f"2024-01-01 {x:%T}"),
    "to_yminterval": (DATE, "date '2000-01-01' + to_yminterval(substr(:x, 3, 2) || '-0')", lambda x: f"{x.year}-01-01"),
    "from_tz": (ZONED, "from_tz(:t, 'Asia/Tokyo') at time zone 'UTC'", lambda x: f"{x} +09:00"),
    "sys_extract_utc": (TIMESTAMP, "sys_extract_utc(from_tz(:t, '+02:00'))", lambda x: x - timedelta(hours=2)),
    "sysdate": (DATE, "greatest(:d, sysdate, current_date)", None),
    "systimestamp": (
        TIMESTAMP,
        "nvl2(:x, localtimestamp, cast(nvl(systimestamp, current_timestamp) as timestamp))",
        None,
    ),
}


def applied(
    make: Callable[[Random], object], column: Column, sql: str, right: Callable[[Any], object] | None, bench: Bench
) -> Pair:
    def values(rng: Random) -> tuple[str, str]:
        value = make(rng)
        return str(value), str(right(value) if right else value)

    for short, bind in BINDS.items():
        sql = sql.replace(short, bind)
    pair = bench.last_field(column, f'"{sql}"', values)
    if not right:
        for load in pair:
            load.counted, load.compared = "count(result)", "id"
    elif column is UNROUNDED:
        for load in pair:
            load.compared = "result"
    return pair


INPUTS: list[tuple[Callable[[Random], object], dict[str, Function]]] = [
    (person, OF_NAMES),
    (lambda rng: Decimal(money(rng, 20_000)), OF_AMOUNTS),
    (moment, OF_MOMENTS),
]

PATHS: dict[str, Callable[[Bench], Pair]] = {
    f"sql_{name}": partial(applied, make, *function)
    for make, functions in INPUTS
    for name, function in functions.items()
}
