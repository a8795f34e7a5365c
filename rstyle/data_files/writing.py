"""`write_table` and its relatives."""

from typing import Any

from rstyle.printing.words import as_string
from rstyle.values.atoms import as_value, mode_of
from rstyle.values.coerce import NA, as_flag
from rstyle.values.conditions import warn
from rstyle.values.traits import procedure


@procedure
def write_table(
    x: Any,
    file: Any = "",
    append: bool = False,
    quote: Any = True,
    sep: str = " ",
    eol: str = "\n",
    na: str = "NA",
    dec: str = ".",
    row_names: Any = True,
    col_names: Any = True,
    qmethod: str = "escape",
    fileEncoding: str = "",
    *,
    guard_formulas: bool = True,
) -> None:
    """Write a data frame or matrix to a file, which is replaced only once the new one is whole, or print it.

    `quote` is a flag, or the numbers from 1 of the columns to quote. `row_names` and `col_names` are flags or
    the names; NA for `col_names` heads the row names with a blank. Text that a spreadsheet would run as a
    formula gets an apostrophe in front, which reading takes off. `guard_formulas=False` gives R's bytes.

    >>> write_table(data_frame(dose=c(0.5, 1), note=c("ok", "=1+1")))
    "dose" "note"
    "1" 0.5 "ok"
    "2" 1 "'=1+1"
    """
    from rstyle.data_files.access import write_text
    from rstyle.data_files.lines import Spelling, table_lines

    spelling = Spelling.checked(sep, eol, na, dec, qmethod, guard_formulas)
    if (append := as_flag(append, "append")) and col_names is not False and file != "":
        warn("appending column names to file")
    write_text(
        file,
        table_lines(x, quote, row_names, col_names, spelling),
        as_string(fileEncoding, "fileEncoding"),
        append,
    )


def _writer(name: str, usual_sep: str, usual_dec: str, marks: str) -> Any:
    """One of the two functions that differ only in their separator and decimal mark."""

    @procedure
    def write(
        x: Any,
        file: Any = "",
        append: bool | None = None,
        quote: Any = True,
        sep: str | None = None,
        eol: str = "\n",
        na: str = "NA",
        dec: str | None = None,
        row_names: Any = True,
        col_names: Any = None,
        qmethod: str | None = None,
        fileEncoding: str = "",
        *,
        guard_formulas: bool = True,
    ) -> None:
        if append:  # R warns, and then overwrites the file
            raise ValueError(f"{name} cannot append: use write_table(append=True, sep={usual_sep!r})")
        for argument, value in {"col.names": col_names, "sep": sep, "dec": dec, "qmethod": qmethod}.items():
            if value is not None:
                warn(f"attempt to set '{argument}' ignored")
        numbered = mode_of(as_value(row_names)) != "logical" or as_flag(row_names, "row_names")
        write_table(
            x, file, False, quote, usual_sep, eol, na, usual_dec, row_names, NA if numbered else True,
            "double", fileEncoding, guard_formulas=guard_formulas,
        )  # fmt: skip

    write.__name__ = write.__qualname__ = name
    write.__doc__ = f"""As `write_table`, with a header, {marks}.

    As in R, these cannot be changed, and `sep`, `dec`, `col_names` and `qmethod` only give a warning.

    >>> {name}(data_frame(dose=0.5, site="north"), row_names=False)
    "dose"{usual_sep}"site"
    0{usual_dec}5{usual_sep}"north"
    """
    return write


write_csv = _writer("write_csv", ",", ".", "commas between the fields, and decimal points")
write_csv2 = _writer("write_csv2", ";", ",", "semicolons between the fields, and decimal commas")
