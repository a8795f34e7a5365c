"""Reading and writing tables as text, and reading R's own saved files.

Each function imports the modules that do its work, so that reading does not load what only writing needs.
"""

from rstyle.data_files.fixed_width import read_fwf
from rstyle.data_files.reading import read_csv, read_csv2, read_delim, read_delim2, read_table, type_convert
from rstyle.data_files.saved import load, readRDS
from rstyle.data_files.scanning import scan
from rstyle.data_files.writing import write_csv, write_csv2, write_table

__all__ = [
    "load",
    "readRDS",
    "read_csv",
    "read_csv2",
    "read_delim",
    "read_delim2",
    "read_fwf",
    "read_table",
    "scan",
    "type_convert",
    "write_csv",
    "write_csv2",
    "write_table",
]  # fmt: skip
