"""A command's table, whole or in batches."""

from __future__ import annotations

import html
import importlib.util
import os
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, overload

from . import _engine
from ._keywords import Call
from ._run import Run

if TYPE_CHECKING:
    import pandas
    import polars
    import pyarrow

# A longer table shows half as many rows from each end.
SHOWN_ROWS = 20


class Result:
    """A table. `result[0]` is a row as a dict, and `result["boss"]` a column as a list.

    pyarrow, polars and DuckDB take it as it is. A column is int64, float64 where it can have decimals, or text.
    What does not exist, such as the cheapest win against an unbeatable boss, is None.
    """

    __module__ = "lootsweep"

    columns: list[str]
    """The columns' names."""
    notes: list[str]
    """What the command would say on standard error: notes, warnings and any summary."""
    exit_code: int
    """The command's exit status: 1 if `check` has a denied finding, or `diff(exit_code=True)` a change."""

    def __init__(self, batches: list[_engine.Batch], notes: list[str], exit_code: int) -> None:
        self._batches = batches
        self.columns = [name for name, _ in batches[0].columns()]
        self.notes = notes
        self.exit_code = exit_code

    def __len__(self) -> int:
        return sum(map(len, self._batches))

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return (dict(zip(self.columns, row, strict=True)) for row in self.iter_rows())

    @overload
    def __getitem__(self, key: int) -> dict[str, Any]: ...
    @overload
    def __getitem__(self, key: str) -> list[Any]: ...
    def __getitem__(self, key: int | str) -> dict[str, Any] | list[Any]:
        if isinstance(key, str):
            if key not in self.columns:
                raise KeyError(f"no column {key!r}; there are {', '.join(self.columns)}")
            column = self.columns.index(key)
            return [value for batch in self._batches for value in batch.values(column, 0, len(batch))]
        row = key + len(self) if key < 0 else key
        for batch in self._batches:
            if 0 <= row < len(batch):
                return {name: batch.values(column, row, row + 1)[0] for column, name in enumerate(self.columns)}
            row -= len(batch)
        raise IndexError(f"no row {key} in a table of {len(self):,}")

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return _engine.export(self._batches[0], self._batches)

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
        # Warnings have been shown already.
        notes = [note for note in self.notes if not note.startswith("warning: ")]
        return ["1 row" if len(self) == 1 else f"{len(self):,} rows", *notes]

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
    batches = list(run.batches(is_streamed=False))
    return Result(batches, run.notes, run.exit_code)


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
        self._first = next(batches)
        self._unread = [batches]
        self.columns = [name for name, _ in self._first.columns()]

    @property
    def notes(self) -> list[str]:
        """What the latest reading has said so far: notes, warnings and any summary."""
        return self._run.notes

    def _batches(self) -> Iterator[_engine.Batch]:
        if self._unread and self._run.process == os.getpid():
            batches = self._unread.pop()
            yield self._first
        else:
            self._run = Run(self._run.call)
            batches = self._run.batches(is_streamed=True)
        yield from batches

    def __iter__(self) -> Iterator[Result]:
        return (Result([batch], [], 0) for batch in self._batches())

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return _engine.export_lazily(self._first, self._batches())

    def __repr__(self) -> str:
        return f"<lootsweep.Stream of {', '.join(self.columns)}>"
