"""A command's table, whole or in batches."""

from __future__ import annotations

import atexit
import html
import importlib.util
import os
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, SupportsIndex, overload

from . import _engine
from ._request import Call
from ._run import Run

if TYPE_CHECKING:
    import pandas
    import polars
    import pyarrow

# A longer table shows half as many rows from each end.
SHOWN_ROWS = 20

atexit.register(_engine.close_streams)


class Result:
    """A table. `result[0]` is a row as a dict, `result["boss"]` a column as a list, and `result[:5]` a table.

    pyarrow, polars and DuckDB take it as it is. A column is int64, float64 where it can have decimals, or text.
    What does not exist, such as the cheapest win against an unbeatable boss, is None.
    """

    __module__ = "lootsweep"

    columns: list[str]
    """The columns' names."""
    notes: list[str]
    """What the command would say on standard error: notes, warnings and any summary."""
    exit_code: int
    """The command's exit status: 1 if `check` fails, or `diff(exit_code=True)` cannot rule out a change."""

    def __init__(self, batches: list[_engine.Batch], run: Run | None = None) -> None:
        self._batches = batches
        self.columns = [name for name, _ in batches[0].columns()]
        self.notes, self._remarks, self.exit_code = (run.notes, run.remarks, run.exit_code) if run else ([], [], 0)

    def __len__(self) -> int:
        return sum(map(len, self._batches))

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return (dict(zip(self.columns, row, strict=True)) for row in self.iter_rows())

    @overload
    def __getitem__(self, key: int) -> dict[str, Any]: ...
    @overload
    def __getitem__(self, key: str) -> list[Any]: ...
    @overload
    def __getitem__(self, key: slice) -> Result: ...
    def __getitem__(self, key: int | str | slice) -> dict[str, Any] | list[Any] | Result:
        if isinstance(key, str):
            if key not in self.columns:
                raise KeyError(f"no column {key!r}; there are {', '.join(self.columns)}")
            return self._values(self.columns.index(key), range(len(self)))
        if isinstance(key, slice):
            rows, columns = range(len(self))[key], enumerate(self._batches[0].columns())
            return Result([_engine.Batch([(name, kind, self._values(place, rows)) for place, (name, kind) in columns])])
        if not isinstance(key, SupportsIndex):
            raise TypeError(f"give a row's number, a slice or a column's name, not {key!r}")
        if not -len(self) <= key < len(self):
            raise IndexError(f"no row {key} in a table of {len(self):,}")
        row = key % len(self)
        return {name: self._values(place, range(row, row + 1))[0] for place, name in enumerate(self.columns)}

    def _values(self, column: int, rows: range) -> list[Any]:
        start, stop = (min(rows[0], rows[-1]), max(rows[0], rows[-1]) + 1) if rows else (0, 0)
        values = []
        for batch in self._batches:
            if start < len(batch) and stop > 0:
                values += batch.values(column, max(start, 0), min(stop, len(batch)))
            start, stop = start - len(batch), stop - len(batch)
        return values[:: rows.step]

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return _engine.export(self._batches[0], self._batches, requested_schema)

    def iter_rows(self) -> Iterator[tuple[Any, ...]]:
        """Each row as a tuple, in the order of `columns`."""
        for batch in self._batches:
            yield from zip(*(batch.values(column, 0, len(batch)) for column in range(len(self.columns))), strict=True)

    def to_arrow(self) -> pyarrow.Table:
        """As a pyarrow table, with no copy."""
        import pyarrow

        return pyarrow.table(self)

    def to_polars(self) -> polars.DataFrame:
        """As a polars frame."""
        import polars

        return polars.DataFrame(self)

    def to_pandas(self) -> pandas.DataFrame:
        """As a pandas frame. Whole numbers become floats if one is missing. It is much faster with pyarrow installed."""
        import pandas

        if importlib.util.find_spec("pyarrow"):
            return self.to_arrow().to_pandas()
        series = {}
        for name, kind in self._batches[0].columns():
            values = self[name]
            is_whole = kind == "int" and None not in values
            series[name] = pandas.Series(values, dtype=None if kind == "str" else "int64" if is_whole else "float64")
        return pandas.DataFrame(series)

    def _shown(self) -> list[list[str]]:
        """The header and some rows."""

        def cells(row: int) -> list[str]:
            return ["-" if value is None else str(value) for value in self[row].values()]

        if len(self) <= SHOWN_ROWS:
            return [self.columns, *map(cells, range(len(self)))]
        half = SHOWN_ROWS // 2
        return [self.columns, *map(cells, range(half)), ["..."] * len(self.columns), *map(cells, range(-half, 0))]

    def _footer(self) -> list[str]:
        return ["1 row" if len(self) == 1 else f"{len(self):,} rows", *self._remarks]

    def __repr__(self) -> str:
        rows = self._shown()
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        sides = ["<" if kind == "str" else ">" for _, kind in self._batches[0].columns()]
        lines = ("  ".join(map("{:{}{}}".format, row, sides, widths)).rstrip() for row in rows)
        return "\n".join([*lines, *self._footer()])

    def _repr_html_(self) -> str:
        def line(tag: str, cells: list[str]) -> str:
            return "<tr>" + "".join(f"<{tag}>{html.escape(cell)}</{tag}>" for cell in cells) + "</tr>"

        header, *rows = self._shown()
        body = "".join(line("td", row) for row in rows)
        footer = "<br>".join(map(html.escape, self._footer()))
        return f"<table><thead>{line('th', header)}</thead><tbody>{body}</tbody></table><p>{footer}</p>"


def whole(call: Call) -> Result:
    run = Run(call)
    batches = [batch for batch in run.batches(is_streamed=False) if batch is not None]
    return Result(batches, run)


class Stream:
    """A table that is worked out as it is read, in flat memory. Iterating gives a `Result` for each batch of rows.

    DuckDB and `pyarrow.RecordBatchReader.from_stream` take it as it is. Each reading does the work anew, and
    leaving a loop early stops it.
    """

    __module__ = "lootsweep"

    columns: list[str]
    """The columns' names."""

    def __init__(self, call: Call) -> None:
        # The first batch gives the columns' types, and raises most errors here and not in the reader's library.
        self._run = Run(call)
        batches = self._run.batches(is_streamed=True)
        self._first = next(batch for batch in batches if batch is not None)
        self._unread = [batches]
        self.columns = [name for name, _ in self._first.columns()]

    @property
    def notes(self) -> list[str]:
        """What the latest reading has said so far: notes, warnings and any summary."""
        return self._run.notes

    def _batches(self) -> Iterator[_engine.Batch | None]:
        if self._unread and self._run.process == os.getpid():
            batches = self._unread.pop()
            yield self._first
        else:
            self._run = Run(self._run.call)
            batches = self._run.batches(is_streamed=True)
        yield from batches

    def __iter__(self) -> Iterator[Result]:
        return (Result([batch]) for batch in self._batches() if batch is not None)

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return _engine.export_lazily(self._first, self._batches(), requested_schema)

    def __repr__(self) -> str:
        return f"<lootsweep.Stream of {', '.join(self.columns)}>"
