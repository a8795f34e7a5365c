"""The settings of the caller's session, which a task must find wherever it runs."""

import importlib
import os
import sys
from collections.abc import Iterator
from contextlib import chdir, contextmanager, nullcontext
from typing import Any, NamedTuple, Self

import numpy as np

from rstyle.language.lookup import ATTACHED
from rstyle.values.generics import USERS_METHODS
from rstyle.values.keywords import PACKAGED
from rstyle.values.settings import SETTINGS


class Surroundings(NamedTuple):
    options: dict[str, Any]
    methods: dict[tuple[str, str], Any]
    attached: list[Any]
    packages: list[str]
    folder: str
    deepest: int
    on_float_errors: Any

    @classmethod
    def here(cls) -> Self:
        attached = [each._replace(original=None, scope={}) for each in ATTACHED]
        process = os.getcwd(), sys.getrecursionlimit(), np.geterr()
        return cls(dict(SETTINGS), dict(USERS_METHODS), attached, list(PACKAGED), *process)

    def _install(self) -> None:
        SETTINGS.update(self.options)
        USERS_METHODS.clear()
        USERS_METHODS.update(self.methods)
        ATTACHED[:] = self.attached
        sys.setrecursionlimit(self.deepest)

    @contextmanager
    def entered(self) -> Iterator[None]:
        """They hold within the block, and what the block changes of them is undone."""
        for package in self.packages:
            importlib.import_module(package)
        before = self.here()._replace(attached=ATTACHED.copy())
        # A worker on another machine may have no such folder.
        in_folder = chdir(self.folder) if os.path.isdir(self.folder) else nullcontext()
        try:
            self._install()
            with in_folder, np.errstate(**self.on_float_errors):
                yield
        finally:
            before._install()
