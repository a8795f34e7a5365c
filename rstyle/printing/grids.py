"""Cells laid out in lines, as R prints vectors, matrices and arrays."""

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias

from rstyle.printing.cells import Style, cells, label_texts, pad, text_width, widest
from rstyle.values.coerce import Array

Labels: TypeAlias = Sequence[str] | None
Lines: TypeAlias = Iterator[str]


def omission(**counts: int) -> Lines:
    """The note on what `max_print` cut off, if anything."""
    parts = [f"{count} {what}{'s' * (count > 1)}" for what, count in counts.items() if count]
    if parts:
        omitted = " and ".join(parts).replace("entrys", "entries")
        yield f""" [ reached 'max' / getOption("max.print") -- omitted {omitted} ]"""


def shown_count(length: int, style: Style) -> int:
    """How many elements are printed. R does not cut off just one."""
    return length if length <= style.limit + 1 else style.limit


def vector_lines(kind: str, flat: Array, names: Labels, style: Style) -> Lines:
    """A vector, under its names or beside the positions that start its lines."""
    if not flat.size:
        yield f"{'' if names is None else 'named '}{kind}(0)"
        return
    count, gap = shown_count(flat.size, style), " " * style.gap
    texts = cells(kind, flat[:count], style)
    if names is None:
        width, margin = widest(texts), len(str(count)) + 2
        justify = "left" if kind == "character" and not style.right else "right"
        step = max((style.width - margin) // max(width + style.gap, 1), 1)
        for start in range(0, count, step):
            row = "".join(gap + pad(text, width, justify) for text in texts[start : start + step])
            yield f"[{start + 1}]".rjust(margin) + row
    else:
        labels = label_texts(names[:count])
        width = widest(texts + labels)
        step = max(style.width // max(width + style.gap, 1), 1)
        for start, line in itertools.product(range(0, count, step), (labels, texts)):
            yield "".join(pad(text, width) + gap for text in line[start : start + step])
    yield from omission(entry=flat.size - count)


def _row_labels(rows: int, names: Labels, title: str | None) -> list[str]:
    """The left margin of a matrix: its corner, then a label for each row."""
    if names is None:
        width = len(str(rows + 1)) + 3
        labels = [f"[{row + 1},]" for row in range(rows)]
    else:
        labels = label_texts(names)
        width = widest(labels)
    indent = 0 if title is None else max(text_width(title) - width, 2)
    justify = "right" if names is None else "left"
    margin = [" " * indent + pad(label, width, justify) for label in labels]
    return [pad(title or "", width + indent, "left"), *margin]


def _grid_lines(
    kind: str, matrix: Array, dimnames: Sequence[Labels], titles: Labels, style: Style, shown: tuple[int, int]
) -> Lines:
    """The first rows and columns of a matrix, in as many blocks as the width demands."""
    margin = _row_labels(len(matrix), dimnames[0], titles[0] if titles else None)[: shown[0] + 1]
    heads = [f"[,{j + 1}]" for j in range(shown[1])] if dimnames[1] is None else label_texts(dimnames[1])
    justify = "left" if kind == "character" and not style.right else "right"
    blocks: list[list[list[str]]] = [[]]
    used = indent = text_width(margin[0])
    for j in range(shown[1]):
        column = [heads[j], *cells(kind, matrix[:, j], style, shown[0])]
        width = widest(column)
        if blocks[-1] and used + width + style.gap >= style.width:
            blocks.append([])
            used = indent
        blocks[-1].append([" " * style.gap + pad(text, width, justify) for text in column])
        used += width + style.gap
    for block in blocks:
        if titles:
            yield " " * indent + titles[1]
        yield from map("".join, zip(margin, *block, strict=True))


def matrix_lines(kind: str, matrix: Array, dimnames: Sequence[Labels], titles: Labels, style: Style) -> Lines:
    """A matrix, with each column in a format of its own."""
    rows, columns = matrix.shape
    if not rows and not columns:
        yield "<0 x 0 matrix>"
        return
    shown_columns = min(columns, style.limit)
    shown_rows = min(rows, max(style.limit // columns, 1)) if columns else rows
    yield from _grid_lines(kind, matrix, dimnames, titles, style, (shown_rows, shown_columns))
    yield from omission(row=rows - shown_rows, column=columns - shown_columns)


def array_lines(kind: str, array: Array, dimnames: Sequence[Labels], titles: Labels, style: Style) -> Lines:
    """An array of three or more dimensions, one matrix after another."""
    rows, columns, *depths = array.shape
    slices, room = math.prod(depths), style.limit
    if not slices:
        yield f"<{' x '.join(map(str, array.shape))} array of {kind.replace('numeric', 'double')}>"
        yield from _grid_lines(kind, array.reshape(0, columns), dimnames, titles, style, (0, columns))
        yield from _row_labels(rows, dimnames[0], titles[0] if titles else None)[1:]
        yield ""
    for backwards in itertools.product(*map(range, reversed(depths))):
        shown_rows = min(rows, room // columns) if columns else rows
        if rows and not shown_rows:
            break
        position, heading = backwards[::-1], ", "
        for axis, level in enumerate(position, start=2):
            names = dimnames[axis]
            name = level + 1 if names is None else names[level]
            heading += f", {titles[axis]} = {name}" if titles and names is not None else f", {name}"
        yield from (heading, "")
        index: Any = (slice(None), slice(None), *position)
        yield from _grid_lines(kind, array[index], dimnames, titles, style, (shown_rows, columns))
        yield ""
        slices, room = slices - 1, room - shown_rows * columns
    yield from (line + " " for line in omission(slice=slices))
