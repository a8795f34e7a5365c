"""Reading the data sets that `export.py` packed."""

import copy
import functools
import json
from collections.abc import Callable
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
Index = dict[str, dict[str, str]]
"""By R's name: the title, source and references, and the group that R's `data()` loads together."""


def files_of(package: str, folder: Path = _HERE) -> tuple[Path, Path]:
    """The archive of an R package's data sets, and their index."""
    if package == "datasets":
        return folder / "data.zip", folder / "index.json"
    return folder / "packages" / f"{package}.zip", folder / "packages" / f"{package}.json"


@functools.cache
def index_of(package: str) -> Index:
    index = files_of(package)[1]
    return json.loads(index.read_bytes()) if index.exists() else {}


def _r_names(package: str) -> dict[str, str]:
    return {name.replace(".", "_"): name for name in index_of(package)}


INDEX = index_of("datasets")
R_NAMES = _r_names("datasets")


def unknown_data_set(name: str, package: str = "datasets") -> str:
    import difflib

    nearest = difflib.get_close_matches(name, _r_names(package), 1, 0.8)
    return f"there is no data set {name[:60]!r}" + "".join(f". Did you mean {each!r}?" for each in nearest)


@functools.cache
def _stored(name: str, package: str) -> Any:
    import zipfile

    with zipfile.ZipFile(files_of(package)[0]) as archive:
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


def data_set(name: str, package: str = "datasets") -> Any:
    """A new copy of the data set with this Python name."""
    return _value(_stored(_r_names(package)[name], package))


def data_sets_of(package: str) -> Callable[[str], Any]:
    """The `__getattr__` of a module from which the R package's data sets can be imported."""

    def load(name: str) -> Any:
        if name not in _r_names(package):
            raise AttributeError(unknown_data_set(name, package))
        return data_set(name, package)

    return load


def credit(name: str, package: str = "datasets") -> str:
    """A data set's title, source and references, as the R package's help page gives them.

    >>> credit("women").splitlines()[0]
    'Average Heights and Weights for American Women'
    """
    if (spelled := name.replace(".", "_")) not in _r_names(package):
        raise ValueError(unknown_data_set(name, package))
    entry = index_of(package)[_r_names(package)[spelled]]
    cited = [f"{part.title()}: {entry[part]}" for part in ("source", "references") if entry[part]]
    authors = entry.get("authors", "the R Core Team")
    return "\n".join([entry["title"], *cited, f"From the package {package!r}, by {authors}."])
