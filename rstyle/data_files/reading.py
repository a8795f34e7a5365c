"""`read_table` and its relatives, and `type_convert`."""

from types import SimpleNamespace
from typing import Any

from rstyle.values.atoms import as_value, strings_of
from rstyle.values.attributes import labels_of, names_of, set_attributes
from rstyle.values.categorical import Factor
from rstyle.values.coerce import as_flag
from rstyle.values.conditions import warn
from rstyle.values.frame import DataFrame, new_frame
from rstyle.values.rlist import RList
from rstyle.values.shaping import shaped
from rstyle.values.traits import pure, traits


def _read(arguments: dict[str, Any], usual_sep: str, usual_dec: str) -> DataFrame:
    from rstyle.data_files.tables import read_frame

    return read_frame(SimpleNamespace(**arguments), usual_sep, usual_dec)


@traits(effects=True, is_new=True)
def read_table(
    file: Any = None,
    header: bool | None = None,
    sep: str | None = None,
    quote: str = "\"'",
    dec: str | None = None,
    numerals: str = "allow.loss",
    row_names: Any = ...,
    col_names: Any = None,
    as_is: Any = None,
    tryLogical: bool = True,
    na_strings: Any = "NA",
    colClasses: Any = None,
    nrows: int = -1,
    skip: int | None = None,
    check_names: bool = True,
    fill: bool | None = None,
    strip_white: bool = False,
    blank_lines_skip: bool = True,
    comment_char: str = "#",
    allowEscapes: bool = False,
    flush: bool = False,
    stringsAsFactors: bool = False,
    fileEncoding: str = "",
    encoding: str = "unknown",
    text: Any = None,
    skipNul: bool = False,
    *,
    guard_formulas: bool = True,
) -> DataFrame:
    """A data frame from a file or from `text`, with white space between the fields unless `sep` is given.

    A first line that is one field short is a header, and the first column then names the rows. Otherwise
    `row_names` are the names, or their column's name or number from 1, or None for 1, 2, 3. Rows that are too
    short are an error unless `fill`, and rows that are too long unless `flush`. The text is UTF-8 unless
    `fileEncoding` names another. `guard_formulas` takes off the apostrophes that `write_table` adds.

    >>> read_table(text="dose alive\\n0.5 TRUE\\n1 NA", header=True)
      dose alive
    1  0.5  TRUE
    2  1.0    NA
    """
    return _read(locals(), "", ".")


def _reader(name: str, usual_sep: str, usual_dec: str, marks: str) -> Any:
    """One of the four functions that differ only in their separator and decimal mark."""

    @traits(effects=True, is_new=True)
    def read(
        file: Any = None,
        header: bool = True,
        sep: str | None = None,
        quote: str = '"',
        dec: str | None = None,
        fill: bool | None = None,
        comment_char: str = "",
        numerals: str = "allow.loss",
        row_names: Any = ...,
        col_names: Any = None,
        as_is: Any = None,
        tryLogical: bool = True,
        na_strings: Any = "NA",
        colClasses: Any = None,
        nrows: int = -1,
        skip: int | None = None,
        check_names: bool = True,
        strip_white: bool = False,
        blank_lines_skip: bool = True,
        allowEscapes: bool = False,
        flush: bool = False,
        stringsAsFactors: bool = False,
        fileEncoding: str = "",
        encoding: str = "unknown",
        text: Any = None,
        skipNul: bool = False,
        guard_formulas: bool = True,
    ) -> DataFrame:
        return _read(locals(), usual_sep, usual_dec)

    example = f"dose{usual_sep}body weight\n0{usual_dec}5{usual_sep}12"
    read.__name__ = read.__qualname__ = name
    read.__doc__ = f"""A data frame from a file or from `text`, with a header, {marks}.

    Unless `sep` and `skip` are given, another separator and a title above the header are recognised, and a
    message says what was assumed. The other arguments are those of `read_table`.

    >>> {name}(text={example!r})
      dose body.weight
    1  0.5          12
    """
    return read


read_csv = _reader("read_csv", ",", ".", "commas between the fields, and decimal points")
read_csv2 = _reader("read_csv2", ";", ",", "semicolons between the fields, and decimal commas")
read_delim = _reader("read_delim", "\t", ".", "tabs between the fields, and decimal points")
read_delim2 = _reader("read_delim2", "\t", ",", "tabs between the fields, and decimal commas")


@pure
def type_convert(
    x: Any,
    na_strings: Any = "NA",
    as_is: bool | None = None,
    dec: str = ".",
    numerals: str = "allow.loss",
    tryLogical: bool = True,
) -> Any:
    """Text as logicals, integers, doubles or complex numbers if all of it allows; in a frame, by column.

    Other text becomes a factor unless `as_is`.

    >>> type_convert(c("1", "2.5", ""), as_is=True)
    [1] 1.0 2.5  NA
    """
    from rstyle.data_files.conversion import Rules, converted

    if as_is is None:
        warn("'as.is' should be specified by the caller; using TRUE")
    keeps_text = as_is is None or as_flag(as_is, "as_is")
    rules = Rules.checked(na_strings, dec, numerals, tryLogical)
    rules = rules._replace(na_strings=rules.na_strings | {(absent := "\0")})

    def convert(value: Any) -> Any:
        if isinstance(value, DataFrame):
            return new_frame(list(map(convert, value)), value._names, value._rows)
        if isinstance(value, RList):
            return RList([convert(as_value(part)) for part in value], names_of(value))
        result = converted(
            [absent if text is None else text for text in strings_of(value)], rules, None, keeps_text
        )
        if isinstance(result, Factor):
            return result
        return set_attributes(shaped(result, value.shape), labels_of(value))

    return convert(as_value(x))
