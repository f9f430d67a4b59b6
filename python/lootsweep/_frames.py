"""Frames and moves as text in memory, so that they are read exactly as the command reads its own."""

import csv
import io
import json
import math
import numbers
import struct
import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from ._errors import Error, refusal


@dataclass(frozen=True)
class Frame:
    name: str
    text: str = field(repr=False)


def is_missing(value: object) -> bool:
    pandas = sys.modules.get("pandas")
    if value is None or (pandas and (value is pandas.NA or value is pandas.NaT)):
        return True
    return isinstance(value, float) and math.isnan(value)


def plain(value: Any) -> Any:
    """NumPy's scalars and arrays, and any library's series, as Python's own. Bytes are UTF-8."""
    for method in ("tolist", "to_list", "to_pylist"):
        if hasattr(value, method):
            value = getattr(value, method)()
            break
    if not isinstance(value, bytes):
        return value
    try:
        return value.decode()
    except UnicodeDecodeError:
        raise Error(f"{value!r} is not UTF-8; decode it first") from None


def number_text(number: float | Decimal) -> str:
    """A float keeps the 15 digits that a spreadsheet shows, so that 0.1 + 0.2 is 0.3; a float32 keeps 7."""
    if isinstance(number, float):
        short = f"{number:.7g}"
        is_widened = round(number, 6) != number and abs(number) < 1e30 and as_float32(float(short)) == number
        number = Decimal(short if is_widened else f"{number:.15g}")
    return f"{number:f}"


def as_float32(number: float) -> float:
    return float(struct.unpack("f", struct.pack("f", number))[0])


def literal(value: Any, joint: str) -> str:
    """As JSON if the joint between a key and its value is `:`, and as TOML if it is `=`."""
    value = plain(value)
    if is_missing(value):
        return "null"
    if isinstance(value, bool):
        return json.dumps(value)
    if isinstance(value, numbers.Integral):
        return str(int(value))
    if isinstance(value, float | Decimal) and math.isfinite(value):
        return number_text(value)
    if isinstance(value, Mapping):
        return record(value.items(), joint)
    if isinstance(value, list | tuple):
        return "[" + ", ".join(literal(part, joint) for part in value) + "]"
    return json.dumps(str(value), ensure_ascii=False)


def record(pairs: Iterable[tuple[Any, Any]], joint: str) -> str:
    # TOML has no null.
    kept = ((key, value) for key, value in pairs if joint == ":" or not is_missing(value))
    return (
        "{"
        + ", ".join(f"{literal(str(plain(key)), joint)}{joint} {literal(value, joint)}" for key, value in kept)
        + "}"
    )


def with_names_from_index(frame: Any) -> Any:
    """Texts in an unnamed index are the rows' names, unless a column has those."""
    has_names = any(str(column).lower() in ("name", "item", "boss") for column in frame.columns)
    if has_names or not all(isinstance(label, str | bytes) for label in frame.index) or frame.empty:
        return frame
    return frame.rename_axis("name").reset_index()


def table_of(keyword: str, frame: Any) -> tuple[list[Any], list[Iterable[Any]]]:
    """The column names and the rows of a frame, a list of dicts or a dict of lists."""
    if hasattr(frame, "itertuples"):
        # An index with a name is data, as after `set_index("name")`.
        named = [name for name in frame.index.names if name is not None and name not in frame.columns]
        frame = frame.reset_index(named) if named else with_names_from_index(frame)
        return list(frame.columns), list(frame.itertuples(index=False, name=None))
    if hasattr(frame, "iter_rows"):
        return list(frame.columns), list(frame.iter_rows())
    if hasattr(frame, "column_names"):
        return list(frame.column_names), list(zip(*map(plain, frame.columns), strict=True))
    if isinstance(frame, list | tuple) and all(isinstance(row, Mapping) for row in frame):
        names = list(dict.fromkeys(name for row in frame for name in row))
        return names, [[row.get(name) for name in names] for row in frame]
    if isinstance(frame, Mapping):
        columns = [plain(column) for column in frame.values()]
        if all(isinstance(column, list | tuple | range) for column in columns) and len(set(map(len, columns))) == 1:
            return list(frame), list(zip(*columns, strict=True))
        raise refusal(keyword, "a dict must hold a list for each column, all of one length")
    raise refusal(keyword, f"cannot read a {type(frame).__name__}; give a path, a data frame or a list of dicts")


def sheet(keyword: str, frame: Any) -> Frame:
    names, rows = table_of(keyword, frame)
    if not rows:
        # JSON has no way to name the columns of no rows.
        header = io.StringIO()
        csv.writer(header).writerow(names)
        return Frame(keyword, header.getvalue())
    return Frame(keyword, "".join(record(zip(names, row, strict=True), ":") + "\n" for row in rows))


def move_list(keyword: str, moves: Any) -> Frame:
    names, rows = table_of(keyword, moves)
    lines = "".join(record(zip(names, row, strict=True), "=") + ",\n" for row in rows)
    return Frame(keyword, f"{keyword} = [\n{lines}]\n")
