"""Rows in aligned columns, for a terminal."""

from collections.abc import Sequence

from citeground.reports.terminal import printable


def aligned(headings: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    """Numbers go to the right."""
    cells = [list(headings), *([_in_words(value) for value in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    pads = [
        str.rjust if any(isinstance(row[n], int | float) for row in rows) else str.ljust for n in range(len(widths))
    ]
    lines = ("  ".join(pad(c, width) for pad, c, width in zip(pads, row, widths, strict=True)) for row in cells)
    return "".join(f"{line.rstrip()}\n" for line in lines)


def _in_words(value: object) -> str:
    if isinstance(value, int | float):
        return f"{value:,}" if isinstance(value, int) else f"{value:.3f}"
    return printable(str(value or ""))
