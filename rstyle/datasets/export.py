"""`python -m rstyle.datasets.export [RSCRIPT [PACKAGE [NAME ...]]]` exports data sets from R afresh."""

import json
import os
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from rstyle.datasets.store import files_of

HERE = Path(__file__).parent


def export(rscript: str, destination: Path, package: str = "datasets", *names: str) -> None:
    """Write an archive of all the data sets, or those named, and an index that credits them."""
    archive_file, index_file = files_of(package, destination)
    archive_file.parent.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder, zipfile.ZipFile(archive_file, "w") as archive:
        command = [rscript, "--vanilla", str(HERE / "export.R"), folder, package, *names]
        subprocess.run(command, check=True, env=os.environ | {"LC_ALL": "C.UTF-8"})
        index = json.loads(Path(folder, "index.json").read_bytes())
        for name in index:
            entry = zipfile.ZipInfo(f"{name}.json")  # undated, so that the same data give the same archive
            archive.writestr(entry, Path(folder, entry.filename).read_bytes(), zipfile.ZIP_DEFLATED, 9)
    index_file.write_text(json.dumps(index, indent=1, ensure_ascii=False) + "\n", "utf-8")


if __name__ == "__main__":
    export(sys.argv[1] if sys.argv[1:] else os.environ.get("RSCRIPT", "Rscript"), HERE, *sys.argv[2:])
