"""The command line: `rstyle translate` and `rstyle run`."""

import argparse
import atexit
import gc
import io
import os
import re
import sys
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from pathlib import Path

from rstyle.language.problems import Place, Refusal, TranslationError
from rstyle.printing.cells import pad, widest
from rstyle.translate.pipeline import Translation, translated
from rstyle.translate.running import run_script
from rstyle.translate.sources.lines import LARGEST_SOURCE, split_lines, too_large

REFUSED = 2
_WIDEST_COLUMN = 72


def _parser() -> argparse.ArgumentParser:
    shared = argparse.ArgumentParser(add_help=False)
    shared.add_argument(
        "file", help="an R script, console transcript, .Rmd, .qmd or .md file; - for standard input"
    )
    shared.add_argument(
        "--encoding", default="utf-8", help="the file's encoding, such as cp932 (default: utf-8)"
    )
    shared.add_argument(
        "--keep-going", action="store_true", help="translate the rest; refused lines raise when run"
    )
    parser = argparse.ArgumentParser(
        prog="rstyle", description="R in, Python out: the same numbers, or a refusal."
    )
    commands = parser.add_subparsers(dest="command", required=True)
    translate = commands.add_parser("translate", parents=[shared], help="write the Python for an R script")
    translate.add_argument(
        "-o", "--output", metavar="OUT.py", help="where to write (default: standard output)"
    )
    translate.add_argument("--side-by-side", action="store_true", help="show each R line beside its Python")
    run = commands.add_parser("run", parents=[shared], help="translate an R script and run it")
    run.add_argument("arguments", nargs="*", help="for commandArgs(); put -- first if any starts with a dash")
    return parser


def _read(path: str, filename: str, encoding: str) -> str:
    with open(sys.stdin.fileno() if path == "-" else path, "rb", closefd=path != "-") as file:
        data = file.read(LARGEST_SOURCE + 1)
    if len(data) > LARGEST_SOURCE:
        raise TranslationError(filename, [too_large()])
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        before = split_lines(data[: error.start].decode(encoding, "replace"))
        advice = "name its encoding, as in --encoding cp932 (Shift-JIS), cp1252 or utf-16"
        refusal = Refusal(Place(len(before), len(before[-1]) + 1), f"the file is not in {encoding}; {advice}")
        raise TranslationError(filename, [refusal]) from None


def _side_by_side(text: str, translation: Translation) -> Iterator[str]:
    source = ["", *(line.expandtabs(4) for line in split_lines(text.rstrip()))]
    python: list[list[str]] = [[] for _ in source]
    row = 0
    for line in translation.lines:
        row = min(max(row, line.origin and translation.source.line(line.origin).number), len(source) - 1)
        python[row].append(line.text)
    width = min(widest(source), _WIDEST_COLUMN)
    for left, right in zip(source, python, strict=True):
        for r_line, python_line in zip_longest([left], right, fillvalue=""):
            yield f"{pad(r_line, width, 'left')} | {python_line}".rstrip() + "\n"


def _may_replace(path: Path) -> bool:
    """Only Python and earlier translations are overwritten, since R code may be in a file of any name."""
    if not path.is_file() or path.suffix.lower() in (".py", ".pyw"):
        return True
    with path.open("rb") as file:
        start = file.read(200)
    return not start or bool(re.match(rb"[ |]*from rstyle import \*", start))


def _write(path: Path, text: str) -> None:
    from rstyle.data_files.access import write_file  # which `rstyle run` need not load

    if not path.parent.is_dir():
        raise OSError(f"cannot write {path.name}: there is no folder {path.parent}")
    write_file(str(path), [text], "utf-8", append=False)


def _perform(options: argparse.Namespace) -> int:
    filename = "<stdin>" if options.file == "-" else options.file
    text = _read(options.file, filename, options.encoding)
    translation = translated(text, filename)
    if translation.refusals:
        print(TranslationError(filename, translation.refusals), file=sys.stderr)
        if not options.keep_going:
            return REFUSED
    if options.command == "run":
        return run_script(translation, filename, options.arguments)
    output = "".join(_side_by_side(text, translation)) if options.side_by_side else translation.python
    if not options.output or options.output == "-":
        sys.stdout.buffer.write(output.encode())  # Python source is UTF-8, whatever the locale
        sys.stdout.flush()
    else:
        target = Path(options.output).resolve()
        if target == Path(options.file).resolve() or not _may_replace(target):
            raise OSError(f"the output would overwrite {options.output}; name a .py file, or a new one")
        _write(target, output)
    return REFUSED if translation.refusals else 0


def _allow_any_text() -> None:
    """Files and pipes get UTF-8, whatever the locale. A terminal gets escapes for what it cannot show."""
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")


def main(arguments: Sequence[str] | None = None) -> int:
    if arguments is None:  # the process is ours, so it need not free each object before it ends
        atexit.register(gc.freeze)
    _allow_any_text()
    options = _parser().parse_args(arguments)
    try:
        return _perform(options)
    except TranslationError as error:
        print(error, file=sys.stderr)
        return REFUSED
    except BrokenPipeError:  # as after `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except (OSError, LookupError) as error:
        if isinstance(error, KeyError | IndexError):
            raise
        print(f"rstyle: {error}", file=sys.stderr)
        return REFUSED


if __name__ == "__main__":
    sys.exit(main())
