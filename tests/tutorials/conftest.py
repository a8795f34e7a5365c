import itertools

import pytest

from tests.parallel.conftest import default_plan  # noqa: F401  # a tutorial calls `plan`


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    """Tutorials and examples write files."""
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def run(tmp_path):
    """Run code from a file of its own, where plot labels and `@jit` can read it."""
    files = (tmp_path / f"cell_{number}.py" for number in itertools.count())

    def run(code, names):
        file = next(files)
        file.write_text(code, "utf-8")
        names["__name__"] = "__main__"
        exec(compile(code, file, "exec"), names)

    return run
