"""Data frames."""

from rstyle.frames import (  # noqa: F401 (they register methods)
    assignment,
    binding,
    display,
    formula_forms,
    operators,
    r_subscripts,
)
from rstyle.frames.as_is import I
from rstyle.frames.attaching import attach, detach, r_attached
from rstyle.frames.binding import cbind_data_frame, rbind_data_frame
from rstyle.frames.construction import as_data_frame, as_data_frame_matrix, data_frame, is_data_frame
from rstyle.frames.exchange import to_pandas, to_polars
from rstyle.frames.factors import interaction, r_colon, relevel
from rstyle.frames.grouping import aggregate, by, set_split, unsplit
from rstyle.frames.merging import merge
from rstyle.frames.missing import complete_cases, na_action, na_exclude, na_fail, na_omit, na_pass
from rstyle.frames.names import row_names, set_row_names
from rstyle.frames.reshaping import reshape
from rstyle.frames.scoping import (
    r_column,
    r_column_number,
    subset,
    transform,
    with_,
    within,
)
from rstyle.frames.stacking import data_matrix, expand_grid, stack, unstack

__all__ = [
    "I",
    "aggregate",
    "as_data_frame",
    "as_data_frame_matrix",
    "attach",
    "by",
    "cbind_data_frame",
    "complete_cases",
    "data_frame",
    "data_matrix",
    "detach",
    "expand_grid",
    "interaction",
    "is_data_frame",
    "merge",
    "na_action",
    "na_exclude",
    "na_fail",
    "na_omit",
    "na_pass",
    "r_attached",
    "r_colon",
    "r_column",
    "r_column_number",
    "rbind_data_frame",
    "relevel",
    "reshape",
    "row_names",
    "set_row_names",
    "set_split",
    "stack",
    "subset",
    "to_pandas",
    "to_polars",
    "transform",
    "unsplit",
    "unstack",
    "with_",
    "within",
]
