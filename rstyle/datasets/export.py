"""`python -m rstyle.datasets.export [RSCRIPT]` exports the data sets from R afresh."""

import json
import os
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

HERE = Path(__file__).parent


def export(rscript: str, destination: Path) -> None:
    """Write `data.zip`, with a JSON file for each data set, and `index.json`, which credits them."""
    with tempfile.TemporaryDirectory() as folder, zipfile.ZipFile(destination / "data.zip", "w") as archive:
        command = [rscript, "--vanilla", str(HERE / "export.R"), folder]
        subprocess.run(command, check=True, env=os.environ | {"LC_ALL": "C.UTF-8"})
        index = json.loads(Path(folder, "index.json").read_bytes())
        for name in index:
            entry = zipfile.ZipInfo(f"{name}.json")  # undated, so that the same data give the same archive
            archive.writestr(entry, Path(folder, entry.filename).read_bytes(), zipfile.ZIP_DEFLATED, 9)
    (destination / "index.json").write_text(json.dumps(index, indent=1, ensure_ascii=False) + "\n", "utf-8")


if __name__ == "__main__":
    export(sys.argv[1] if sys.argv[1:] else os.environ.get("RSCRIPT", "Rscript"), HERE)
