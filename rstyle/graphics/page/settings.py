"""`par` and `layout`: the parameters that last from one plot to the next."""

import contextlib
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from rstyle.graphics.arguments import as_size
from rstyle.graphics.color.names import as_colors, color_names
from rstyle.graphics.page.coordinates import log_axes
from rstyle.graphics.page.current_plot import existing_panel
from rstyle.graphics.page.device import LINE_SPACING
from rstyle.graphics.page.keywords import as_keywords
from rstyle.graphics.page.open_devices import current_device
from rstyle.graphics.page.panel import X, Y
from rstyle.graphics.page.parameters import LINE_TYPES, PARAMETERS, READ_ONLY
from rstyle.graphics.page.regions import Layout, Region
from rstyle.values.coerce import NA, Numbers, as_flag, as_numbers, as_vector
from rstyle.values.conditions import warn
from rstyle.values.keywords import unknown_keyword
from rstyle.values.rlist import RList
from rstyle.values.traits import traits
from rstyle.values.visibility import invisible

MOST_FIGURES = 10_000
COORDINATES = ("usr", "xlog", "ylog", "xaxp", "yaxp")


def _margins(whole: Region, part: Region) -> Any:
    return np.array(
        [part.bottom - whole.bottom, part.left - whole.left, whole.top - part.top, whole.right - part.right]
    )


def _measured() -> dict[str, Any]:
    """The parameters that follow from the page and the current plot."""
    device = current_device()
    geometry, line, (page, inner, figure, plot) = device.geometry, device.line / 72, device.regions()
    shape = np.array(geometry.layout.cells.shape)
    character = device.pointsize / 72 * np.array([0.9, LINE_SPACING])
    margins, outer = geometry.margin_inches(line), _margins(page, inner)
    values = {
        "cin": character,
        "cra": character * device.dpi,
        "csi": character[1] * device.settings["cex"],
        "din": page.size,
        "fig": figure.fractions_of(inner),
        "fin": figure.size,
        "mai": margins,
        "mar": margins / line,
        "mfcol": shape,
        "mfg": np.array([*np.argwhere(geometry.layout.cells == geometry.number)[0] + 1, *shape]),
        "mfrow": shape,
        "oma": outer / line,
        "omd": inner.fractions_of(page),
        "omi": outer,
        "page": not device.has_page()
        or (not device.settings["new"] and geometry.number >= geometry.layout.count),
        "pin": plot.size,
        "plt": plot.fractions_of(figure),
        "usr": np.array(device.settings["usr"]),
    } | dict([geometry.margins, geometry.outer])
    if panel := existing_panel():
        values |= {
            "xlog": panel.is_log(X),
            "ylog": panel.is_log(Y),
            "usr": np.array([*panel.usr(X), *panel.usr(Y)]),
        }
        values |= {"xaxp": panel.plan(X), "yaxp": panel.plan(Y)}
    values["cxy"] = character / plot.size * np.abs(np.diff(values["usr"])[::2])
    return values


def _snapshot(names: list[str]) -> list[Any]:
    values = current_device().settings | _measured()
    return [np.array(values[name]) if np.ndim(values[name]) else values[name] for name in names]


def queried(name: str) -> Any:
    return _snapshot([name])[0]


def _stored(name: str, value: Any) -> Any:
    """The value in the form in which `par` keeps it and gives it back."""
    reader = PARAMETERS[name].read
    read = reader(value, name)
    if name in ("cex", "mex", "ps"):
        return as_size(value, name)
    if reader is as_colors:
        return color_names(read)[0]
    if name == "lty":
        return next((word for word, pattern in LINE_TYPES.items() if pattern == read[0]), str(read[0]))
    if name == "pch":
        return int(read[0]) if read[0] >= 0 else chr(-read[0])
    if name == "xpd":
        return {"plot": False, "figure": True, "page": NA}[read]
    if name in ("adj", "lwd") or name.startswith("font"):
        if read.size != 1:
            raise ValueError(f"'{name}' must have length 1, not {read.size}")
        return read.item()
    if name in ("usr", "fig", "omd"):
        spans, on_page = np.diff(read)[::2], np.abs(read - 0.5).max() <= 0.5 + 1e-9
        if not (spans.all() if name == "usr" else on_page and (spans > 0).all()):
            raise ValueError(f"'{name}' must give a region, as c(left, right, bottom, top)")
    return read


def _set_layout(arrangement: Layout) -> None:
    device = current_device()
    rows, columns = arrangement.cells.shape
    device.geometry.layout, device.geometry.number, device.geometry.figure = (
        arrangement,
        arrangement.count,
        None,
    )
    device.settings.update(
        cex=0.66 if max(rows, columns) > 2 else 0.83 if rows == columns == 2 else 1.0, mex=1.0
    )


def _set_coordinates(name: str, value: Any) -> None:
    panel = existing_panel()
    if panel is None:
        current_device().settings[name] = value
    elif name in ("xaxp", "yaxp"):
        panel.plans[name == "yaxp"] = tuple(value)
    elif not np.array_equal(value, queried(name)):
        usr, log = value if name == "usr" else queried("usr"), log_axes(panel)
        if name != "usr":
            log = log + name[0] if value else log.replace(name[0], "")
        # A log axis could not hold such limits; restoring a list of parameters passes through this state.
        log = "".join(letter for letter in log if np.abs(usr[2 * (letter == "y") :][:2]).max() <= 308.26)
        panel.set_usr((usr[0], usr[1]), (usr[2], usr[3]), log)


def _set(name: str, value: Any) -> None:
    device = current_device()
    geometry = device.geometry
    if name in ("mfrow", "mfcol"):
        rows, columns = map(int, value)
        if rows * columns > MOST_FIGURES:
            raise ValueError(f"'{name}' asks for more than {MOST_FIGURES:,} figures on a page")
        cells = np.arange(1, rows * columns + 1).reshape(
            (rows, columns), order="C" if name == "mfrow" else "F"
        )
        _set_layout(Layout(cells, np.ones(columns), np.ones(rows)))
    elif name == "mfg":
        cells = geometry.layout.cells
        if value.size not in (2, 4) or not (value[:2] >= 1).all() or (value[:2] > cells.shape).any():
            raise ValueError(
                f"'mfg' must be a row and a column of the {cells.shape[0]} by {cells.shape[1]} layout"
            )
        geometry.number = max(1, int(cells[int(value[0]) - 1, int(value[1]) - 1]))
        device.settings["new"] = True
    elif name in ("mar", "mai"):
        geometry.margins, geometry.plot = (name, value), None
    elif name in ("oma", "omi", "omd"):
        geometry.outer, geometry.number = (name, value), geometry.layout.count
    elif name in ("fig", "fin"):
        geometry.layout, geometry.number, geometry.figure = Layout(), 1, (name, value)
    elif name in ("plt", "pin"):
        geometry.plot = name, value
    elif name in COORDINATES:
        _set_coordinates(name, value)
    elif name == "new" and value and not device.has_page():
        warn("calling par(new=True) with no plot")
    else:
        device.settings[name] = value
        if name == "pty":
            geometry.plot = None
        if name == "fg":
            device.settings["col"] = value
        if name == "bg":
            device.settings["new"] = False


@traits(effects=True, visible="asked", graphical=True)
def par(*args: Any, no_readonly: bool = False, **pars: Any) -> Any:
    """Set or query graphical parameters.

    Keywords set parameters, and give their old values invisibly as a list; passing that list
    restores them. Names given as strings are queried, and with no arguments all are.

    >>> old = par(mfrow=c(1, 2), mar=c(4, 4, 1, 1)); print_(par("mar")); _ = par(old); print_(par("mar"))
    [1] 4 4 1 1
    [1] 5.1 4.1 4.1 2.1
    """
    asked: list[str] = []
    changes: dict[str, Any] = {}
    for arg in args:
        if isinstance(arg, RList | Mapping):
            changes |= as_keywords(arg)
        else:
            asked += [str(name).replace(".", "_") for name in np.ravel(arg)]
    if changes and (panel := existing_panel()) and panel is not current_device().panel:
        # Saved coordinates are another plot's, and would spoil one that another library has drawn.
        changes = {name: value for name, value in changes.items() if name not in COORDINATES}
    changes |= as_keywords(pars)
    for name in [*asked, *changes]:
        if name not in PARAMETERS and name not in READ_ONLY:
            raise unknown_keyword("par", name, PARAMETERS)
    if not args and not pars:
        asked = [*PARAMETERS, *(() if as_flag(no_readonly, "no_readonly") else READ_ONLY)]
    if fixed := [name for name in changes if name in READ_ONLY]:
        warn(f"graphical parameters {', '.join(map(repr, fixed))} cannot be set")
    new = {
        name: _stored(name, value)
        for name, value in changes.items()
        if name in PARAMETERS and value is not None
    }

    names = asked + [name for name in changes if name in PARAMETERS]
    old = _snapshot(names)
    for name, value in new.items():
        _set(name, value)
    if len(old) == 1 and not changes:
        return RList(old)[0]  # which holds an array as a Vector
    listed = RList(old, [name.replace("_", ".") for name in names])
    return invisible(listed) if changes else listed


@contextlib.contextmanager
def restoring(*names: str, **settings: Any) -> Iterator[None]:
    """Make the settings for a while. Afterwards the named parameters, and then those, are as they were."""
    names = tuple(dict.fromkeys([*names, *settings]))
    old = dict(zip(names, _snapshot(list(names)), strict=True))
    try:
        par(settings)
        yield
    finally:
        par(old)


def temporary_layout(rows: int, columns: int, **settings: Any) -> contextlib.AbstractContextManager[None]:
    """Divide a new page into figures, and afterwards restore the parameters."""
    return restoring("mfrow", "cex", "mex", mfrow=(rows, columns), **settings)


@traits(effects=True, visible=False)
def layout(
    mat: Numbers, widths: Numbers | None = None, heights: Numbers | None = None, respect: bool = False
) -> Any:
    """Divide the page by a matrix: plot number k covers the cells that hold k, and 0 leaves a cell empty.

    `widths` and `heights` are relative; with `respect`, a unit of each is equally long. Gives the
    number of figures, invisibly.

    >>> print_(layout(matrix(c(1, 1, 2, 3), 2), widths=c(2, 1))); _ = layout(1)
    [1] 3
    """
    cells = as_numbers(mat, "mat")
    cells = cells if cells.ndim == 2 else cells.reshape(-1, 1)
    numbers = np.unique(cells[cells != 0])
    if numbers.size == 0 or not np.array_equal(numbers, np.arange(1, numbers.size + 1)):
        raise ValueError("'mat' must hold each of the numbers from 1 to its largest, and otherwise only 0")
    sizes = []
    for name, given, count in ("widths", widths, cells.shape[1]), ("heights", heights, cells.shape[0]):
        relative = np.concatenate([as_vector([] if given is None else given, name), np.ones(count)])[:count]
        if not ((relative >= 0) & np.isfinite(relative)).all() or not relative.any():
            raise ValueError(f"'{name}' must be positive")
        sizes.append(relative)
    _set_layout(Layout(cells.astype(np.int64), sizes[0], sizes[1], as_flag(respect, "respect")))
    return invisible(numbers.size)


@contextlib.contextmanager
def asking_between(plots: int, ask: bool | None) -> Iterator[None]:
    """Pause at a console before each new page, if `ask`; by default, if the plots need several."""
    device = current_device()
    before, overflows = device.settings["ask"], plots > device.geometry.layout.cells.size
    device.settings["ask"] = before or (overflows if ask is None else as_flag(ask, "ask"))
    try:
        yield
    finally:
        device.settings["ask"] = before
