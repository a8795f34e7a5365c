"""R as the oracle: a live R process, and the answers recorded from one."""

import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import numpy as np

RSCRIPT = os.environ.get("RSCRIPT") or shutil.which("Rscript")
PACKAGES_RSCRIPT = os.environ.get("PACKAGES_RSCRIPT")
"""An R with knitr, coda and the other packages, which are not built for the newest R."""
RECORDINGS = Path(__file__).parent / "recordings"
END = "<end of answer>"

SERVER = r"""
local({
  attached <- search()
  requests <- file("stdin", "r")
  while (length(request <- readLines(requests, 2)) == 2) {
    rm(list = ls(globalenv(), all.names = TRUE), envir = globalenv())
    for (name in setdiff(search(), attached)) detach(name, character.only = TRUE)
    options(digits = 7, scipen = 0, width = 80, show.signif.stars = TRUE, na.action = "na.omit",
            contrasts = c(unordered = "contr.treatment", ordered = "contr.poly"))
    RNGkind("default", "default", "default")
    pdf(NULL)
    tryCatch(suppressWarnings({
      code <- parse(text = URLdecode(request[2]), encoding = "UTF-8", keep.source = FALSE)
      if (request[1] == "text") {
        for (line in code) with(withVisible(eval(line, globalenv())), if (visible) print(value))
      } else {
        capture.output(result <- eval(code, globalenv()))
        cat(sprintf("%.17g", as.numeric(unlist(result))))
      }
    }), error = function(e) cat("\n<error>", conditionMessage(e)))
    graphics.off()
    cat("\n<end of answer>\n")
    flush(stdout())
  }
})
"""


class RError(Exception):
    """R stopped with an error."""


class Oracle:
    def answer(self, mode, code):
        raise NotImplementedError

    def text(self, code):
        """What the R code prints at the console."""
        printed, failed, message = self.answer("text", code).partition("\n<error>")
        if failed:
            raise RError(message.strip())
        return printed

    def value(self, code):
        """The numbers in the R code's last value, flattened column by column."""
        printed, failed, message = self.answer("value", code).partition("\n<error>")
        if failed:
            raise RError(message.strip())
        return np.array(printed.replace("NA", "nan").split(), dtype=float)


class LiveR(Oracle):
    """One R process, which starts every request with a clean workspace."""

    def __init__(self, rscript=RSCRIPT):
        self.folder = tempfile.TemporaryDirectory()
        Path(self.folder.name, "server.R").write_text(SERVER)
        self.process = subprocess.Popen(
            [rscript, "--vanilla", "server.R"],
            cwd=self.folder.name,
            env={**os.environ, "LC_ALL": "C.UTF-8"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )

    def answer(self, mode, code):
        escaped = code.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")
        print(mode, escaped, sep="\n", file=self.process.stdin, flush=True)
        lines = []
        for line in self.process.stdout:
            if line.rstrip("\n") == END:
                return "".join(lines).removesuffix("\n")
            lines.append(line)
        raise RuntimeError(f"R ended while it ran: {code}")

    def close(self):
        self.process.communicate()
        self.folder.cleanup()


class RecordedR(Oracle):
    """The answers of one test module. With a live R, they are checked against it or recorded afresh."""

    def __init__(self, module, live=None, recording=False):
        self.file = RECORDINGS / f"{module}.json"
        self.live, self.recording = live, recording
        self.answers = {} if recording or not self.file.exists() else json.loads(self.file.read_text("utf-8"))

    def answer(self, mode, code):
        key = f"{mode}: {code}"
        if self.recording:
            self.answers[key] = self.live.answer(mode, code)
        assert key in self.answers, f"not recorded; run `pytest --record` on this file:\n{code}"
        if self.live and not self.recording:
            assert_same_answer(mode, self.live.answer(mode, code), self.answers[key])
        return self.answers[key]

    def save(self):
        self.file.write_text(json.dumps(self.answers, indent=0, ensure_ascii=False) + "\n", "utf-8")


def assert_same_answer(mode, live, recorded):
    if mode == "text" or "<error>" in live + recorded:
        assert live == recorded, "the recording differs from live R"
    else:  # another processor may round R's last digits differently
        numbers = [np.array(text.replace("NA", "nan").split(), dtype=float) for text in (live, recorded)]
        np.testing.assert_allclose(*numbers, rtol=1e-11, err_msg="the recording differs from live R")
