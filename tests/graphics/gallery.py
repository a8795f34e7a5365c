"""Draw the examples in R (left) and rstyle (right): `python -m tests.graphics.gallery FOLDER [NAME ...]`."""

import argparse
import linecache
import subprocess
import tempfile
from pathlib import Path

from PIL import Image

import rstyle
from tests.graphics.examples import EXAMPLES, PYTHON_DATA, R_DATA
from tests.oracle import RSCRIPT


def run(code):
    """Run Python code as a file would run, so that labels can be taken from its text, and give its names."""
    file = f"<example {hash(code)}>"
    linecache.cache[file] = (len(code), None, code.splitlines(keepends=True), file)
    names = {name: getattr(rstyle, name) for name in rstyle.__all__}
    exec(compile(code, file, "exec"), names)
    return names


def draw(name, file, res):
    rstyle.png(file, 6, 6, "in", res=res)
    try:
        run(f"{PYTHON_DATA}\n{EXAMPLES[name][1]}\n")
    finally:
        rstyle.dev_off()


def draw_in_r(names, folder, res):
    pages = [
        f'png("{name}.png", 6, 6, "in", res={res})\n{R_DATA}\n{EXAMPLES[name][0]}\ndev.off()'
        for name in names
    ]
    Path(folder, "gallery.R").write_text("\n".join(pages) + "\n")
    subprocess.run([RSCRIPT, "gallery.R"], cwd=folder, check=True, stdout=subprocess.DEVNULL)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("names", nargs="*", default=list(EXAMPLES), help="by default, all examples")
    parser.add_argument("--res", type=int, default=96, help="pixels per inch")
    options = parser.parse_args()
    if not RSCRIPT:
        parser.error("R is needed: put Rscript on PATH, or name it in RSCRIPT")
    options.folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        draw_in_r(options.names, scratch, options.res)
        for name in options.names:
            draw(name, Path(scratch, "ours.png"), options.res)
            with (
                Image.open(Path(scratch, f"{name}.png")) as left,
                Image.open(Path(scratch, "ours.png")) as right,
            ):
                pair = Image.new("RGB", (2 * left.width, left.height))
                pair.paste(left)
                pair.paste(right, (left.width, 0))
            pair.quantize(dither=Image.Dither.NONE).save(options.folder / f"{name}.png", optimize=True)
    print(f"{len(options.names)} pictures are in {options.folder}")


if __name__ == "__main__":
    main()
