"""Imports run in one direction, and each heavy library stays in its own folders."""

import ast
import graphlib
from pathlib import Path

import pytest

import rstyle

PACKAGE = Path(rstyle.__file__).parent
LAYERS = [
    "values", "engine", "special", "rng", "printing", "vectors", "maths", "matrices", "strings", "files",
    "iteration", "language", "session", "frames", "datasets",
    "distributions", "solvers", "summaries", "dates", "data_files", "series",
    "htest", "models", "multivariate", "graphics", "jit", "parallel", "packages", "translate",
]  # fmt: skip
ONLY_IMPORTERS = {
    "numba": ["engine", "jit"],
    "llvmlite": ["engine", "jit"],
    "matplotlib": ["graphics"],
    "joblib": ["parallel"],
}
MODULES = {
    ".".join(file.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__"): file
    for file in PACKAGE.rglob("*.py")
}


def imports_of(module):
    """The modules that one imports, even inside a function."""
    for node in ast.walk(ast.parse(MODULES[module].read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{module} has a relative import"
            inner = (f"{node.module}.{alias.name}" for alias in node.names)
            yield from (name if name in MODULES else node.module for name in inner)


def test_every_folder_is_a_layer():
    assert {file.parent.name for file in PACKAGE.glob("*/__init__.py")} == set(LAYERS)


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_imports_only_from_those_before_it(layer):
    allowed = ["loading", *LAYERS[: LAYERS.index(layer) + 1]]
    for module in (name for name in MODULES if f"{name}.".startswith(f"rstyle.{layer}.")):
        for imported in imports_of(module):
            top, *rest = imported.split(".")
            assert layer in ONLY_IMPORTERS.get(top, LAYERS), f"{module} imports {top}"
            if top == "rstyle" and layer != "translate":  # the translator reads the public signatures
                assert rest and rest[0] in allowed, f"{module} imports {imported}"


def test_no_modules_import_each_other():
    # The package itself is left out: it loads the translator, which reads its signatures, only on request.
    graph = {module: set(imports_of(module)) for module in MODULES if module != "rstyle"}
    order = list(graphlib.TopologicalSorter(graph).static_order())  # names a cycle, if there is one
    assert order.index("rstyle.values.coerce") < order.index("rstyle.distributions.logis")
