"""Reading the data sets that `export.py` packed."""

import copy
import functools
import json
from pathlib import Path
from typing import Any

import numpy as np

from rstyle.frames.rebuilding import rebuilt
from rstyle.language.environments import emptyenv
from rstyle.language.reading import read
from rstyle.values.attributes import set_attributes
from rstyle.values.coerce import NA
from rstyle.values.rlist import RList
from rstyle.values.shaping import strings_from
from rstyle.values.vector import new_vector

_HERE = Path(__file__).parent
INDEX: dict[str, dict[str, str]] = json.loads((_HERE / "index.json").read_bytes())
"""By R's name: the title, source and references, and the group that R's `data()` loads together."""
R_NAMES = {name.replace(".", "_"): name for name in INDEX}


def unknown_data_set(name: str) -> str:
    import difflib

    nearest = difflib.get_close_matches(name, R_NAMES, 1)
    return f"there is no data set {name[:60]!r}" + "".join(f". Did you mean {each!r}?" for each in nearest)


@functools.cache
def _stored(name: str) -> Any:
    import zipfile

    with zipfile.ZipFile(_HERE / "data.zip") as archive:
        return json.loads(archive.read(f"{name}.json"))


def _value(stored: Any) -> Any:
    if stored is None:
        return None
    type, items = stored["type"], stored["values"]
    if type == "language":
        code = copy.copy(read(items[0]))
        return (
            set_attributes(code, {"class": ("formula",), ".Environment": emptyenv()})
            if code.name == "~"
            else code
        )
    bare: Any
    if type == "list":
        bare = RList(map(_value, items))
    elif type == "character":
        bare = strings_from(items)
    else:
        number: Any = float.fromhex if type == "double" else float
        bare = new_vector(np.array([NA if item is None else number(item) for item in items]), type)
    return rebuilt(bare, {name: _value(each) for name, each in stored["attributes"].items()})


def data_set(name: str) -> Any:
    """A new copy of the data set with this Python name."""
    return _value(_stored(R_NAMES[name]))


def credit(name: str) -> str:
    """A data set's title, source and references, as R's help page gives them.

    >>> credit("women").splitlines()[0]
    'Average Heights and Weights for American Women'
    """
    if (spelled := name.replace(".", "_")) not in R_NAMES:
        raise ValueError(unknown_data_set(name))
    entry = INDEX[R_NAMES[spelled]]
    cited = [f"{part.title()}: {entry[part]}" for part in ("source", "references") if entry[part]]
    return "\n".join([entry["title"], *cited, "From the package 'datasets', by the R Core Team."])
