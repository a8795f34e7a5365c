"""Build the documentation site: `python docs/site/build.py OUTPUT_FOLDER`. Any warning is an error."""

import argparse
import re
import shutil
import sys
import tempfile
from pathlib import Path

from sphinx.cmd.build import main as sphinx

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
sys.path.append(str(ROOT))  # for the tests' reader of a tutorial's columns

from reference import write_reference  # noqa: E402
from two_columns import write_tutorial  # noqa: E402

from tests.tutorials.columns import TUTORIALS  # noqa: E402

MENU = {
    "Learn": [
        "tutorials/README",
        "docs/porting",
        "docs/notebooks",
        "docs/translator",
        "docs/documents",
        "docs/ja",
    ],
    "Manual": [
        "docs/frames",
        "docs/data",
        "docs/distributions",
        "docs/random",
        "docs/solvers",
        "docs/models",
        "docs/diagnostics",
        "docs/more-models",
        "docs/smoothing",
        "docs/multivariate",
        "docs/graphics",
        "docs/packages",
        "docs/meta-analysis",
        "docs/jit",
        "docs/parallel",
        "docs/text",
        "docs/expressions",
        "docs/programming",
        "docs/coverage",
        "api/index",
    ],
    "Evidence": ["docs/accuracy", "docs/laws", "docs/performance"],
    "Project": ["docs/architecture", "docs/changelog"],
}

# Where a link that works in the repository leads on the site.
RELINKED = {
    r"(\d_\w+)\.py\)": r"\1.md)",
    r"\]\(((?:\.\./)?tutorials)/?\)": r"](\1/README.md)",
    r"\]\(\.\./README\.md": "](../index.md",
}


def menu(entries: list[str], caption: str = "") -> str:
    return "\n".join(
        ["\n```{toctree}", ":hidden:", f":caption: {caption}" * bool(caption), "", *entries, "```\n"]
    )


def append(page: Path, text: str) -> None:
    page.write_text(page.read_text("utf-8") + text, "utf-8")


def gather(source: Path) -> None:
    """Lay the pages out as in the repository, with the code that they link to."""
    for folder in ("docs", "rstyle", "tests", "tutorials"):
        shutil.copytree(ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "README.md", source / "index.md")
    for page in source.rglob("*.md"):
        text = page.read_text("utf-8")
        for link, target in RELINKED.items():
            text = re.sub(link, target, text)
        page.write_text(text, "utf-8")
    append(source / "index.md", "".join(menu(pages, caption) for caption, pages in MENU.items()))
    append(source / "tutorials/README.md", menu([path.stem for path in TUTORIALS]))


def build(output: Path) -> int:
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch, "source")
        gather(source)
        topics = write_reference(source / "api")
        append(source / "api/index.md", menu(topics))
        for path in TUTORIALS:
            print(f"running {path.name}", flush=True)
            write_tutorial(path, source / "tutorials")
        options = [
            "--fail-on-warning",
            "--quiet",
            "--conf-dir",
            HERE,
            "--doctree-dir",
            Path(scratch, "trees"),
        ]
        return sphinx([str(argument) for argument in (*options, source, output)])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path, help="the folder for the built pages")
    output = parser.parse_args().output.resolve()
    if status := build(output):
        sys.exit(status)
    print(f"The site is at {output / 'index.html'}")
