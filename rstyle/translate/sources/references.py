"""Where a chunk's code comes from: its own lines, other chunks, or other files."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from rstyle.translate.sources.chunks import Chunk
from rstyle.translate.sources.lines import LARGEST_SOURCE, SourceLine, numbered, split_lines, too_large
from rstyle.translate.sources.options import Option, Options, chunk_options

_REFERENCE = re.compile(r"\s*<<(.+)>>\s*$")
_DEEPEST = 30


def strings_in(option: Option, name: str) -> list[str]:
    values = option.values
    if not values or not all(isinstance(value, str) for value in values):
        raise option.line.refusal(f"the option {name} must be written out as text, not as {option.code[:60]}")
    return values


def _unwrapped(option: Option, function: str) -> Option | None:
    """The argument, if the option is a call of this function."""
    call = re.fullmatch(rf"(?:{function})\((.*)\)", option.code)
    return option._replace(code=call[1]) if call else None


class References:
    def __init__(self, folder: Path) -> None:
        self.folders = [folder]
        """Of the document, and of each child that is being read."""
        self.labelled: dict[str, tuple[Options, list[SourceLine]]] = {}
        self.size = 0

    def register(self, chunks: list[Chunk]) -> None:
        """A chunk may refer to a later one, so all are noted first."""
        for chunk in chunks:
            options, lines = chunk_options(chunk)
            label = _label(options) if _has_code(lines) else ""
            if label and self.labelled.setdefault(label, (options, lines))[1] != lines:
                raise chunk.opening.refusal(f"two chunks have the label {label[:60]!r}; rename one")

    def count(self, lines: list[SourceLine]) -> None:
        """References can multiply a document's code, which must stay within the limit on a file."""
        self.size += sum(len(line.code) + 1 for line in lines)
        if self.size > 3 * LARGEST_SOURCE:  # a line is counted when it is read, fetched and written
            raise too_large()

    def options(self, chunk: Chunk) -> Options:
        """Its own, and those that it takes from other chunks by `opts.label` or `ref.label=I(...)`."""
        own, _ = chunk_options(chunk)
        if own.get("eval") and own["eval"].values == [False]:
            return own
        lender = own.get("opts.label")
        if "ref.label" in own and (as_is := _unwrapped(own["ref.label"], "I")):
            own["ref.label"], lender = as_is, lender or as_is
        if lender and lender.values == [True]:
            lender = own.get("ref.label")
        borrowed: Options = {}
        for label in strings_in(lender, "opts.label") if lender else []:
            borrowed |= self.labelled.get(label, ({}, []))[0]
        return borrowed | own

    def code(self, chunk: Chunk, options: Options) -> list[SourceLine]:
        _, lines = chunk_options(chunk)
        files = options.get("file")
        if "code" in options and not (files := _unwrapped(options["code"], "readLines|xfun::read_utf8")):
            texts = split_lines("\n".join(strings_in(options["code"], "code")))
            lines = [chunk.opening.saying(text) for text in texts]
        elif files:
            lines = [line for name in strings_in(files, "file") for line in self.read(name, files.line)]
        elif "ref.label" in options:
            labels = re.split(r"\s*[,;]\s*", ",".join(strings_in(options["ref.label"], "ref.label")))
            lines = [line for label in labels for line in self.fetch(label)]
        elif not _has_code(lines):
            lines = self.fetch(_label(options))
        return list(self.expanded(lines, []))

    def fetch(self, label: str) -> list[SourceLine]:
        self.count(lines := self.labelled.get(label, ({}, []))[1])
        return lines

    def expanded(self, lines: list[SourceLine], within: list[str]) -> Iterator[SourceLine]:
        """With each `<<label>>` replaced by that chunk's code."""
        for line in lines:
            if not (reference := _REFERENCE.match(line.code)):
                yield line
            elif reference[1] not in self.labelled:
                raise line.refusal(f"no chunk has the label {reference[1][:60]!r}")
            elif reference[1] in within or len(within) > _DEEPEST:
                raise line.refusal(f"the chunk {reference[1][:60]!r} refers to itself")
            else:
                yield from self.expanded(self.fetch(reference[1]), [*within, reference[1]])

    def read(self, name: str, place: SourceLine) -> list[SourceLine]:
        path = self.folders[-1] / name
        try:
            if not path.is_file() or path.stat().st_size > LARGEST_SOURCE:
                raise place.refusal(f"{path} must be a file, of at most {LARGEST_SOURCE // 10**6} MB")
            lines = numbered(path.read_text("utf-8"))
        except (OSError, UnicodeError) as error:
            raise place.refusal(f"cannot read {path}: {error}") from None
        self.count([*lines, place.saying(" " * 1000)])  # so that even empty files add up
        return [line._replace(number=place.number, elsewhere=f"{path}:{line.number}") for line in lines]

    @contextmanager
    def opened(self, name: str, place: SourceLine) -> Iterator[list[SourceLine]]:
        """The lines of a child document, whose own files are named from its folder."""
        if len(self.folders) > _DEEPEST:
            raise place.refusal(f"{name[:60]} is a child of itself")
        lines = self.read(name, place)
        self.folders.append((self.folders[-1] / name).parent)
        try:
            yield lines
        finally:
            self.folders.pop()


def _label(options: Options) -> str:
    return str((options["label"].values or [""])[0]) if "label" in options else ""


def _has_code(lines: list[SourceLine]) -> bool:
    return any(line.code.strip() for line in lines)
