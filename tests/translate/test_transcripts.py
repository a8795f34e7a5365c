"""Console transcripts: what was typed is run, what R printed is not, and a doubtful line is named."""

import re

import pytest

from rstyle.translate import TranslationError, translate
from tests.translate.running import printed

# What R printed is between « and ».
TRANSCRIPTS = {
    "a prompt after unfinished output": '> x <- 1\n> cat("a")\n«a»> x <- 2\n> x\n«[1] 2\n»',
    "several of them": '> cat(1, "")\n«1 »> cat(2)\n«2»> for (i in 1:2) {\n+ cat(i) }\n«12»> 3\n«[1] 3\n»',
    "after a function": "> f <- function(x) cat(x)\n> g <- function() f(5)\n> g()\n«5»> 6\n«[1] 6\n»",
    "after a comparison": "> for (i in 1:3) if (i > 1) cat(i)\n«23»> i > 2\n«[1] TRUE\n»",
    "a last prompt": "> cat(1)\n«1»> ",
    "a body without +": "> s <- 0\n> for (i in 1:3) {\n    s <- s + i\n  }\n> s\n«[1] 6\n»",
    "a body without + or braces": "> for (i in 1:2)\n    print(i)\n«[1] 1\n[1] 2\n»",
    "a body with >": "> if (TRUE) {\n> print(1)\n> }\n«[1] 1\n»",
    "output that starts with +": '> cat("+ 1\\n+---+\\n")\n«+ 1\n+---+\n»> 2\n«[1] 2\n»',
    "a sign from a format": '> cat(sprintf("%+d\\n", 3L))\n«+3\n»',
    "output that starts with >": '> c(">50" = 1, low = 2)\n«>50 low \n  1   2 \n»> 3\n«[1] 3\n»',
    "> within output": '> print("a> b")\n«[1] "a> b"\n»> cat("x > 1\\n")\n«x > 1\n»',
    "a missing value": '> cat(1); factor(c(NA, "a"))\n«1[1] <NA> a   \nLevels: a\n»',
    "a string over lines": "> nchar('a\n+ (\n+ ')\n«[1] 4\n»",
    "a dangling operator": "> 1 +\n+ 2 +\n+\n+ 3\n«[1] 6\n»",
    "an error": '> x <- 1\n> x <- stop("no")\nError: no\n> x\n«[1] 1\n»',
    "a journal's prompt": "R> sum(1,\n+    2)\n«[1] 3\n»",
    "R's greeting": "R version 4.6.1\nType 'q()' to quit R.\n\n> 1\n«[1] 1\n»",
}


@pytest.mark.parametrize("name", TRANSCRIPTS)
def test_a_transcript_prints_its_own_output(name):
    marked = TRANSCRIPTS[name]
    assert printed(re.sub("[«»]", "", marked)) == "".join(re.findall("«([^»]*)»", marked))


@pytest.mark.parametrize(
    ("transcript", "message"),
    [
        ("> x <- 1\n+ x <- 2\n> x", "<R>:2:1: this line may be code or output"),
        ("> if (FALSE) 1\n+ else 2", "<R>:2:1: this line may be code or output"),
        ('> cat("x > 1")\nx > 1\n> 2', "<R>:2:1: this line may be code or output"),
        ('> cat("> 1\\n")\n> 1\n> 2', "<R>:2:1: this line may be code or output"),
        ("> x <- 1 +\n> 2", "<R>:2:1: the command before this prompt is incomplete"),
        ("> sum(1,\n[1] 3\n> 2", "<R>:2:1: syntax error"),
        ("> 1\n[1] 1\n> cat(2)\n2> no_such()", r"<R>:4:4: no_such\(\)"),
    ],
)
def test_a_doubtful_line_is_named(transcript, message):
    with pytest.raises(TranslationError, match=message):
        translate(transcript)
