"""How the program was started, and asking its user."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from rstyle.printing.encodings import write_out
from rstyle.values.atoms import as_strings, strings_of
from rstyle.values.coerce import as_flag
from rstyle.values.traits import predicate, traits
from rstyle.values.vector import Vector


@contextmanager
def running_script(script: str, arguments: Sequence[str]) -> Iterator[None]:
    """Make it seem that Python was started with this script and these arguments."""
    usual, sys.argv = sys.argv, [script, *arguments]
    try:
        yield
    finally:
        sys.argv = usual


@predicate
def interactive() -> bool:
    """Whether the code runs at a prompt or in a notebook, and not as a script.

    >>> if interactive(): name = readline("Your name? ")
    """
    return hasattr(sys, "ps1")


@traits(effects=True)
def commandArgs(trailingOnly: bool = False, *, script: str | None = None) -> Vector:
    """The command line in the form that Rscript gives it, or with `trailingOnly` just the script's arguments.

    A script is named in the element `--file=`. A translation passes the R file's name as `script`, so that a
    figure which is named after its script keeps its name.

    >>> print_(commandArgs(script="figure.R")[1:3])
    [1] "--no-echo"    "--no-restore"
    """
    file, *arguments = [""] if interactive() else sys.argv
    if as_flag(trailingOnly, "trailingOnly"):
        return as_strings(arguments)
    if interactive():
        return as_strings([sys.executable])
    file = os.path.join(os.path.dirname(file), script) if script else file
    rest = ["--args", *arguments] if arguments else []
    return as_strings([sys.executable, "--no-echo", "--no-restore", f"--file={file}", *rest])


@traits(effects=True)
def readline(prompt: Any = "") -> str:
    """Show the prompt and give the user's answer. A script does not wait: as in R, its answer is "".

    >>> answer = readline("Go on? ")
    Go on?
    """
    text = "".join("NA" if part is None else part for part in strings_of(prompt)[:1])
    if interactive():
        return input(text).strip(" \t")
    write_out(text + "\n")
    return ""
