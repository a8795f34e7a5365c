"""Run a tutorial as a notebook, and write its page: R beside Python, above what both print and draw."""

import base64
import os
import re
import tempfile
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import jupytext
import matplotlib.font_manager  # noqa: F401  # builds its cache now, or a notebook would announce doing so
from nbclient import NotebookClient
from nbformat import NotebookNode

from tests.tutorials.columns import solutions_to, steps


def execute(path: Path) -> NotebookNode:
    notebook = jupytext.read(path, fmt="py:percent")
    notebook.metadata = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    environment = {name: value for name, value in os.environ.items() if name != "MPLBACKEND"}
    # A progress bar on a slow machine, or the notice that loops are being compiled, would be stray output.
    environment |= {"TQDM_DISABLE": "1", "RSTYLE_AUTOJIT": "off"}
    with tempfile.TemporaryDirectory() as folder:
        client = NotebookClient(notebook, timeout=300, record_timing=False, coalesce_streams=True)
        return client.execute(cwd=folder, env=environment, transport_encryption="auto")


def box(name: str, *parts: str) -> str:
    return "\n\n".join([f'<div class="{name}">', *parts, "</div>"])


def fenced(language: str, text: str) -> str:
    return f"```{language}\n{text.rstrip()}\n```"


def results(cell: NotebookNode, stem: Path, heading: str) -> Iterator[str]:
    """The cell's print-outs and figures. A warning or an echoed value stops the build."""
    for number, output in enumerate(cell.outputs):
        if output.get("name") == "stdout":
            yield fenced("text", output.text)
        elif output.output_type == "display_data":
            picture = stem.with_name(f"{stem.name}_{number}.png")
            picture.write_bytes(base64.b64decode(output.data["image/png"]))
            yield f"![A figure for: {heading}]({picture.name})"
        else:
            raise RuntimeError(f"stray output in {stem.name}: {output}")


def sections(path: Path, notebook: NotebookNode, stem: Path) -> Iterator[tuple[str, str]]:
    """Each text of a file that has been run, with the code and results that follow it."""
    cells = (cell for cell in notebook.cells if cell.cell_type == "code")
    heading = ""
    for number, step in enumerate(steps(path)):
        heading = [heading, *re.findall(r"^#+ (.*)", step.text, re.MULTILINE)][-1]
        if step.python:
            code = [fenced("r", step.r)] * bool(step.r) + [fenced("python", step.python)]
            shown = results(next(cells), stem.with_name(f"{stem.name}_{number}"), heading)
            yield step.text, f"{box('columns', *code)}\n\n{box('results', *shown)}"
        else:
            yield step.text, ""


def folded_solutions(tutorial: Path, folder: Path) -> Iterator[str]:
    path = solutions_to(tutorial)
    _repeated, *rest = sections(path, execute(path), folder / f"{path.stem}_solution")
    _, *solutions = re.split(r"^## Exercise .*", "\n\n".join(chain(*rest)), flags=re.MULTILINE)
    for number, solution in enumerate(solutions, 1):
        yield f"<details><summary>Solution to exercise {number}</summary>\n\n{solution}\n\n</details>"


def write_tutorial(path: Path, folder: Path) -> None:
    notebook = execute(path)
    jupytext.write(notebook, folder / f"{path.stem}.ipynb")
    opening, *rest = chain(*sections(path, notebook, folder / path.stem))
    downloads = (
        f"Download this tutorial as a {{download}}`notebook <{path.stem}.ipynb>`"
        f" or as a {{download}}`script <{path.name}>`."
    )
    parts = ["---\nhide-toc: true\n---", opening, downloads, *rest, *folded_solutions(path, folder)]
    (folder / f"{path.stem}.md").write_text("\n\n".join(parts) + "\n", "utf-8")
