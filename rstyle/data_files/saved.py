"""Reading what R's `saveRDS` and `save` wrote. The package `rdata` parses the files. Nothing is run."""

import warnings
from typing import Any

import numpy as np

from rstyle.frames.rebuilding import rebuilt
from rstyle.printing.encodings import write_out
from rstyle.values.coerce import NA, as_flag
from rstyle.values.conditions import users_frame
from rstyle.values.rlist import RList
from rstyle.values.shaping import logical_from, strings_from
from rstyle.values.traits import traits
from rstyle.values.vector import new_vector
from rstyle.values.visibility import invisible

_LATIN_1 = 1 << 2  # among the flags of a string


def _parsed(file: Any, extension: str) -> Any:
    from rstyle.data_files.access import bytes_of, local_path

    content = bytes_of(path := local_path(file))
    try:
        from rdata.parser import parse_data
    except ImportError:
        raise ImportError("reading R's saved files needs: pip install 'rstyle[rdata]'") from None
    try:
        with warnings.catch_warnings(action="ignore"):
            return parse_data(bytes(content), extension=extension).object
    except Exception as error:  # a damaged file fails wherever the parser happens to be
        raise ValueError(f"{path!r} cannot be read as a file that R has saved: {error!r:.200}") from None


def _string(node: Any) -> str | None:
    node = node.referenced_object or node
    if node.info.type.name == "SYM":
        return _string(node.value)
    return None if node.value is None else str(node.value, "latin1" if node.info.gp & _LATIN_1 else "utf-8")


def _pairs(node: Any) -> dict[str, Any]:
    """The tagged nodes of one of R's linked lists."""
    found = {}
    while node is not None and node.info.type.name == "LIST":
        found[str(_string(node.tag))], node = node.value
    return found


def _value(node: Any) -> Any:
    kind, items = node.info.type.name, node.value
    bare: Any
    if kind in ("NILVALUE", "NIL"):
        return None
    if kind == "VEC":
        bare = RList(map(_value, items))
    elif kind == "STR":
        bare = strings_from(list(map(_string, items)))
    elif kind == "LGL":
        bare = logical_from(np.array(items, bool), np.ma.getmaskarray(items))
    elif kind == "INT":
        bare = new_vector(np.where(np.ma.getmaskarray(items), NA, np.asarray(items)), "integer")
    elif kind in ("REAL", "CPLX"):
        bare = new_vector(np.array(items, float if kind == "REAL" else complex))
    else:
        what = {"CLO": "a function", "ENV": "an environment", "LANG": "a formula or call"}.get(
            kind, f"a {kind}"
        )
        raise TypeError(f"the file holds {what}: only vectors, factors, lists and data frames can be read")
    attributes = {}
    for name, each in _pairs(node.attributes).items():
        if each.info.type.name not in ("LANG", "EXTPTR"):  # a note of the call, or a dead pointer
            attributes[name] = _value(each)
    if len(rows := attributes.get("row.names", ())) == 2 and rows[0] != rows[0]:  # R's short form for 1 to n
        del attributes["row.names"]
    return rebuilt(bare, attributes)


@traits(effects=True)
def readRDS(file: Any) -> Any:
    """The vector, factor, list or data frame that R's `saveRDS` wrote. Needs `pip install 'rstyle[rdata]'`.

    >>> writeLines(c("A", 2, 263680, 131840, 14, 2, 0.5, 8), "doses.rds")  # R's saveRDS with ascii=TRUE
    >>> readRDS("doses.rds")
    [1] 0.5 8.0
    """
    node = _parsed(file, ".rds")
    if node.info.type.name == "LIST":
        raise ValueError("the file was written by R's save(): read it with load()")
    return _value(node)


@traits(effects=True, visible=False)
def load(file: Any, envir: Any = None, verbose: bool = False) -> Any:
    """Make a variable of each value that R's `save` wrote, and give their names. Needs 'rstyle[rdata]'.

    They go in the dict or list `envir`, or else among the caller's globals, with underscores for dots.

    >>> saved = c("RDA2", "A", 2, 263680, 131840, 1026, 1, 262153, 4, "dose", 14, 1, 0.5, 254)
    >>> with open("dose.RData", "w", newline="") as file: writeLines(saved, file)
    >>> load("dose.RData"); dose
    [1] 0.5
    """
    node = _parsed(file, ".rda")
    if node.info.type.name not in ("LIST", "NILVALUE"):
        raise ValueError("the file was written by R's saveRDS(): read it with readRDS()")
    values = {name: _value(each) for name, each in _pairs(node).items()}
    frame = users_frame()
    for name, value in values.items():
        if envir is None:
            frame.f_globals[name.replace(".", "_")] = value
        else:
            envir[name] = value
    if as_flag(verbose, "verbose"):
        write_out("Loading objects:\n" + "".join(f"  {name}\n" for name in values))
    return invisible(strings_from(list(values)))
