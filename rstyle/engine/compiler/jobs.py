"""A function to compile, and the one way to its machine code: from the cache, compiling first if need be."""

import functools
import hashlib
import pickle
from pathlib import Path
from types import FunctionType
from typing import Any

from rstyle.engine.compiler import cache, loader
from rstyle.engine.compiler.contents import describe_body

_loaded: dict[str, loader.Code] = {}


class Job:
    """A copy of the template that sees `names` as globals.

    If `takes` is a count, it becomes a C function from that many integers, most of them addresses, to an
    integer. If it is a tuple of `routine.type_of`s, it becomes a function that Python calls.
    """

    def __init__(self, template: Any, takes: int | tuple[object, ...], /, **names: Any) -> None:
        self._recipe = functools.partial(Job, template, takes, **names)
        self._takes = takes
        self._function = FunctionType(
            template.__code__, template.__globals__ | names, None, template.__defaults__
        )
        contents = repr([takes, *describe_body(self._function, {})])
        digest = hashlib.sha256(toolchain() + contents.encode()).hexdigest()
        self.name = f"{names.get('kernel', template).__name__.strip('_<>')}_{digest[:24]}"
        """Made from all that goes into the machine code, so that stale code is never found."""

    def __reduce__(self) -> tuple[Any, ...]:
        return self._recipe, ()  # another process names the job afresh, after the source that it sees

    def load(self) -> loader.Code | None:
        """The code, if it has been compiled."""
        if self.name not in _loaded and (content := cache.read(self.name)):
            _loaded[self.name] = loader.load(self.name, *pickle.loads(content))
        return _loaded.get(self.name)

    def load_or_compile(self) -> loader.Code:
        if self.name not in _loaded:
            _loaded[self.name] = loader.load(self.name, *pickle.loads(self.compile()))
        return _loaded[self.name]

    def compile(self) -> bytes:
        """Fill the cache's entry, or wait for the process that is doing so. Gives its content."""
        with cache.claimed(self.name):
            if not (content := cache.read(self.name)):
                from rstyle.engine.compiler.emit import machine_code

                self._function.__qualname__ = self.name
                content = pickle.dumps(machine_code(self._function, self._takes, self.name))
                cache.write(self.name, content)
        return content

    @functools.cached_property
    def seconds_lost(self) -> float:
        """How long others had spent interpreting for want of this code, when this process first asked."""
        return cache.seconds_lost(self.name)

    def note_loss(self, seconds: float) -> None:
        cache.note_loss(self.name, seconds)


@functools.cache
def toolchain() -> bytes:
    """A digest of what compiles a job, and of the machine that runs it."""
    sources = [file.read_bytes() for file in sorted(Path(__file__).parent.glob("*.py"))]
    return hashlib.sha256(b"".join([repr(loader.platform()).encode(), *sources])).digest()
