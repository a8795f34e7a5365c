"""The examples of R's own help pages, run in R and as translations: `python -m tests.translate.help_pages`.

The examples are read from the installed R, and none is kept. Each page is cut into chunks at its blank lines.
A chunk runs after those before it that translate and run, so that a refusal costs only what depends on it.
"""

import argparse
import ast
import collections
import contextlib
import hashlib
import io
import math
import re
import runpy
import tempfile
import warnings
from pathlib import Path

import rstyle
from rstyle.translate import TranslationError, translate
from tests.oracle import LiveR

PACKAGES = ["base", "stats", "graphics", "grDevices", "utils"]
VERDICTS = ["same", "left out", "refused", "crashed", "wrong"]
"""A page has the last of these that any of its chunks has."""
MARK = "<next chunk>"
EXTRACT = r"""
for (page in names(pages <- tools::Rd_db("%s"))) {
  tools::Rd2ex(pages[[page]], connection <- textConnection("lines", "w", local = TRUE), commentDontrun = TRUE)
  close(connection)
  places <- attr(tryCatch(parse(text = lines, keep.source = TRUE), error = function(e) NULL), "srcref")
  last <- 0
  for (place in places) {
    if (!last) cat("<next page>", sub("\\.Rd$", "", basename(page)), "\n", sep = "")
    else if (place[1] > last + 1 && any(trimws(lines[(last + 1):(place[1] - 1)]) == "")) cat("<next chunk>\n")
    if (place[3] > last) writeLines(lines[max(place[1], last + 1):place[3]])
    last <- place[3]
  }
}
"""
PARTICULAR = re.compile(r"\b(commandArgs|[gs]etwd|install\.packages|Sys\.(Date|time)|temp(dir|file))\(")
"""A chunk is left out if it depends on when and where it runs, or if R stops at it."""
NUMBER = re.compile(r"-?\d+\.?\d*(?:e[-+]?\d+)?")
HELPER = re.compile(rf"\b({'|'.join(name for name in rstyle.__all__ if name.startswith('r_'))})\b")


def examples(r, package):
    """The chunks of each page."""
    pages = (page.split("\n", 1) for page in r.text(EXTRACT % package).split("<next page>")[1:])
    return {f"{package}::{name}": code.split(MARK + "\n") for name, code in pages}


def script(chunks):
    return "set.seed(1)\n" + "".join(f'{chunk}cat("{MARK}")\n' for chunk in chunks)


def is_translated(chunks):
    try:
        return bool(translate(script(chunks), "example.R"))
    except TranslationError:
        return False


def run(python):
    """What each chunk prints, up to the one that raises, and then the error."""
    settings, failure = rstyle.options(), None
    with contextlib.redirect_stdout(io.StringIO()) as output, contextlib.redirect_stderr(io.StringIO()):
        try:
            with warnings.catch_warnings(action="ignore"):
                rstyle.pdf(None)  # as in R
                run_as_file(python)
        except Exception as error:
            failure = f"{type(error).__name__}: {error}"
        rstyle.graphics_off()
    rstyle.options(settings), rstyle.RNGkind("default", "default", "default"), rstyle.palette("default")
    return output.getvalue().split(MARK)[:-1], failure


def run_as_file(python):
    """Labels such as "data:  x" are read from the calling file."""
    file = Path(f"example_{hashlib.sha256(python.encode()).hexdigest()[:16]}.py").absolute()
    file.write_text(python, "utf-8")
    runpy.run_path(str(file))


def difference(expected, found):
    """The first line that differs in a word, or in a number by more than its last printed digit."""
    for wanted, got in zip([*expected.split("\n"), None], [*found.split("\n"), None], strict=False):
        if wanted != got and not (wanted and got and _are_alike(wanted, got)):
            return f"R prints {wanted!r}, and the translation {got!r}"
    return None


def _are_alike(wanted, got):
    pairs = zip(NUMBER.findall(wanted), NUMBER.findall(got), strict=False)
    return NUMBER.sub("#", wanted).split() == NUMBER.sub("#", got).split() and all(
        math.isclose(float(a), float(b), rel_tol=2e-6, abs_tol=1e-12) for a, b in pairs
    )


def judge(chunks, r):
    """A verdict and a remark for each chunk, and the lines of Python for those that run."""
    verdicts = {}
    while True:
        kept = []
        for number in (number for number in range(len(chunks)) if number not in verdicts):
            if PARTICULAR.search(chunks[number]):
                verdicts[number] = "left out", ""
            elif is_translated([chunks[each] for each in [*kept, number]]):
                kept.append(number)
            else:
                verdicts[number] = "refused", ""
        if not kept:
            return verdicts, []
        code = script([chunks[number] for number in kept])
        *expected, _ = r.answer("text", code + "options(warn = 0); palette('default')\n").split(MARK)
        if len(expected) < len(kept):
            verdicts[kept[len(expected)]] = "left out", ""
            continue
        python = translate(code, "example.R")
        found, failure = run(python)
        if failure:
            verdicts[kept[min(len(found), len(kept) - 1)]] = "crashed", failure
            continue
        for number, *texts in zip(kept, expected, found, strict=True):
            verdicts[number] = ("wrong", remark) if (remark := difference(*texts)) else ("same", "")
        return verdicts, lines_of(python)


def lines_of(python):
    """Each line of code, and whether it is part of a `def`."""
    functions = [node for node in ast.walk(ast.parse(python)) if isinstance(node, ast.FunctionDef)]
    inside = {number for node in functions for number in range(node.lineno, node.end_lineno + 1)}
    lines = ((line.strip(), number in inside) for number, line in enumerate(python.splitlines()[3:], 4))
    return [(line, is_inside) for line, is_inside in lines if line and line[0] != "#" and MARK not in line]


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("pages", nargs="*", help="only these, such as base::seq")
    parser.add_argument("--helpers", action="store_true", help="list the lines that call a helper")
    options, r = parser.parse_args(), LiveR()
    packages = [name for name in PACKAGES if not options.pages or f"{name}::" in " ".join(options.pages)]
    pages = {name: chunks for package in packages for name, chunks in examples(r, package).items()}
    by_page, by_chunk, total, helped = (collections.Counter() for _ in range(4))
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for name in options.pages or pages:
            verdicts, lines = judge(pages[name], r)
            by_chunk.update(verdict for verdict, _ in verdicts.values())
            by_page[max((verdict for verdict, _ in verdicts.values()), key=VERDICTS.index)] += 1
            for number, (verdict, remark) in sorted(verdicts.items()):
                if remark:
                    print(f"{name}, chunk {number + 1}: {verdict}: {remark[:300]}", flush=True)
            for line, is_inside in lines:
                total[is_inside] += 1
                helped[is_inside] += bool(HELPER.search(line))
                if options.helpers and HELPER.search(line):
                    print(f"{name}: {line}")
    r.close()
    for title, counts in (("pages", by_page), ("chunks", by_chunk)):
        print(f"{counts.total()} {title}:", ", ".join(f"{counts[verdict]} {verdict}" for verdict in VERDICTS))
    for title, parts in (("in all", [True, False]), ("in functions", [True]), ("elsewhere", [False])):
        some, every = (sum(counts[part] for part in parts) for counts in (helped, total))
        print(f"lines that call a helper, {title}: {some} of {every}, or {some / max(every, 1):.1%}")


if __name__ == "__main__":
    main()
