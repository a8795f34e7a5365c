"""Run a tutorial as a notebook, and write its page: R beside Python, above what both print and draw."""

import base64
import os
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path

import jupytext
import matplotlib.font_manager  # noqa: F401  # builds its cache now, or a notebook would announce doing so
from nbclient import NotebookClient
from nbformat import NotebookNode

from tests.tutorials.columns import steps


def execute(path: Path) -> NotebookNode:
    notebook = jupytext.read(path, fmt="py:percent")
    notebook.metadata = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    environment = {name: value for name, value in os.environ.items() if name != "MPLBACKEND"}
    environment["TQDM_DISABLE"] = "1"  # on a slow machine, a progress bar would be stray output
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


def write_tutorial(path: Path, folder: Path) -> None:
    notebook = execute(path)
    jupytext.write(notebook, folder / f"{path.stem}.ipynb")
    cells = (cell for cell in notebook.cells if cell.cell_type == "code")
    parts, heading = [], ""
    for number, step in enumerate(steps(path)):
        parts.append(step.text)
        heading = [heading, *re.findall(r"^#+ (.*)", step.text, re.MULTILINE)][-1]
        if number == 0:
            parts.append(
                f"Download this tutorial as a {{download}}`notebook <{path.stem}.ipynb>`"
                f" or as a {{download}}`script <{path.name}>`."
            )
        if step.python:
            code = [fenced("r", step.r)] * bool(step.r) + [fenced("python", step.python)]
            parts.append(box("columns", *code))
            parts.append(box("results", *results(next(cells), folder / f"{path.stem}_{number}", heading)))
    page = "\n\n".join(["---\nhide-toc: true\n---", *parts])
    (folder / f"{path.stem}.md").write_text(page + "\n", "utf-8")
