"""Damaged and random R through the parser and the translator: `python -m tests.language.fuzz SECONDS`.

Each input must be translated or refused. Anything else, or a slow answer, is a failure.
"""

import contextlib
import itertools
import random
import re
import sys
import time
import traceback
from pathlib import Path

from rstyle import deparse, parse
from rstyle.translate import TranslationError, translate
from tests.language.generated import any_code

SLOW_SECONDS = 10
LINES = [
    line
    for file in sorted(Path(__file__).parents[1].rglob("*.R"))
    for line in file.read_text("utf-8").splitlines()
    if line.strip()
]
TOKEN = re.compile(r"[\w.]+|<<?-|\|>|%\w*%|.", re.DOTALL)
WORDS = r"""[[ ]] <- <<- -> |> :: ... ..1 function if else for in repeat NULL 0x 0x1p 0x1.p99999 1e999 1i 5L
    r"( \x \u{ \ud83d \377 `` "" quote( bquote( substitute( expression( eval( hist( table( .( """
PIECES = [*"()[]{},;=\n\\\"'`#$@~?_:^!%\0\r\ud800é“", *WORDS.split()]


def sample(source):
    """A few lines of real or generated R, with a few tokens dropped, added, swapped or repeated."""
    start = source.randrange(len(LINES))
    text = "\n".join(LINES[start : start + source.randint(1, 6)])
    if source.random() < 0.3:
        text = source.choice(["%s", "quote(%s)", "plot(%s)", "f <- function(x) substitute(x); f(%s)"])
        text %= any_code(source, source.randint(1, 4))
    tokens = TOKEN.findall(text)
    for _ in range(source.randint(0, 3)):
        at, other = source.randrange(len(tokens) + 1), source.choice(tokens or PIECES)
        repeated = tokens[at : at + source.randint(1, 4)] * source.choice([2, 2, 30, 400])
        tokens[at : at + source.randint(0, 1)] = source.choice(
            [[], [other], [source.choice(PIECES)], repeated]
        )
    return "".join(tokens)


def check(text):
    started = time.process_time()
    with contextlib.suppress(TranslationError):
        translate(text, keep_going=True)
    try:
        code = parse(text=text)
    except ValueError as error:
        assert re.match(r"<text>:\d+:\d+: |an expression may|R code may", str(error))
    else:
        deparse(code)
    assert time.process_time() - started < SLOW_SECONDS


def main(seconds):
    end, failures = time.monotonic() + seconds, 0
    for seed in itertools.count(first := random.randrange(10**9)):
        if time.monotonic() > end:
            print(f"{seed - first} inputs, {failures} failures")
            return bool(failures)
        try:
            check(text := sample(random.Random(seed)))
        except Exception:
            failures += 1
            print(f"seed {seed}: {text[:300]!r}\n{traceback.format_exc(-2)}", flush=True)


if __name__ == "__main__":
    sys.exit(main(float(sys.argv[1])))
