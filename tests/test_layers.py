"""Imports run in one direction, and each heavy library stays in its own folders."""

import ast
from pathlib import Path

import pytest

import rstyle

PACKAGE = Path(rstyle.__file__).parent
LAYERS = [
    "engine", "special", "rng", "base", "distributions", "solvers", "summaries", "htest", "graphics",
    "jit", "translate",
]  # fmt: skip
ONLY_IMPORTERS = {"numba": ["engine", "jit"], "llvmlite": ["engine", "jit"], "matplotlib": ["graphics"]}


def imports_of(layer):
    for file in (PACKAGE / layer).rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                yield from ((file.name, alias.name.split(".")) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                assert not node.level, f"{file.name} has a relative import"
                yield from ((file.name, [*node.module.split("."), alias.name]) for alias in node.names)


def test_every_folder_is_a_layer():
    assert {file.parent.name for file in PACKAGE.glob("*/__init__.py")} == set(LAYERS)


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_imports_only_from_those_before_it(layer):
    allowed = LAYERS[: LAYERS.index(layer) + 1]
    for file, (top, *rest) in imports_of(layer):
        assert layer in ONLY_IMPORTERS.get(top, LAYERS), f"{file} imports {top}"
        if top == "rstyle" and layer != "translate":  # the translator reads the public signatures
            assert rest and rest[0] in allowed, f"{file} imports rstyle.{'.'.join(rest)}"
