"""Values that R has stored, as bare elements and attributes, put together again."""

from typing import Any

import numpy as np

from rstyle.language.attributes import set_attr
from rstyle.values.attributes import set_attributes
from rstyle.values.frame import new_frame
from rstyle.values.row_names import RowNames


def rebuilt(bare: Any, attributes: dict[str, Any]) -> Any:
    """The vector or list with R's attributes. A frame whose rows are merely numbered has no "row.names"."""
    rest = {name: value for name, value in attributes.items() if value is not None}
    if "data.frame" in (classes := tuple(np.ravel(rest.get("class", ())).tolist())):
        labels = rest.pop("row.names", None)
        rows = None
        if labels is not None:
            rows = RowNames(len(labels), np.array(labels, object if labels.dtype.hasobject else np.int64))
        frame = new_frame(list(bare), list(rest.pop("names", ())), rows)
        return set_attributes(frame, rest | {"class": classes})
    for name in sorted(rest, key=lambda name: (name != "dim", name == "class")):
        bare = set_attr(bare, name, rest[name])
    return bare
