"""Telling the kinds of source apart."""

from pathlib import Path

from rstyle.language.problems import Place, Refusal
from rstyle.translate.sources import chunks
from rstyle.translate.sources.lines import LARGEST_SOURCE, Source, SourceLine, numbered, too_large
from rstyle.translate.sources.transcripts import is_transcript, typed_lines

_KNITTED = (".rmd", ".rmarkdown", ".qmd")


def read_source(text: str, filename: str) -> Source:
    """The R code in the text of a file. Where the name does not tell its kind, the text does."""
    if len(text) > LARGEST_SOURCE:
        raise too_large()
    lines, path = numbered(text), Path(filename)
    suffix = path.suffix.lower()
    if suffix in _KNITTED or (suffix not in (".r", ".md") and any(map(chunks.opens_knitr_chunk, lines))):
        return _knitted(lines, path.parent, suffix == ".qmd")
    if suffix == ".md" or (suffix != ".r" and any(map(chunks.opens_r_block, lines))):
        return _markdown(lines, path.parent)
    return Source(typed_lines(lines) if is_transcript(lines) else lines)


def _knitted(lines: list[SourceLine], folder: Path, is_quarto: bool) -> Source:
    from rstyle.translate.sources.documents import Document
    from rstyle.translate.sources.options import Header

    if not (pieces := list(chunks.knitr_pieces(lines, is_quarto))):
        advice = "knitr runs only those that start with ```{r}; to run ```r blocks, name the file .md"
        raise Refusal(Place(1, 1), f"no R chunk was found: {advice}")
    header = Header(lines)
    source = Source([lines[0].saying(""), *header.parameters()], folder=folder)
    Document(source, folder, header.quarto_options() if is_quarto else {}, is_quarto).add(pieces)
    return source


def _markdown(lines: list[SourceLine], folder: Path) -> Source:
    from rstyle.translate.sources.documents import Document

    if not (pieces := list(chunks.markdown_pieces(lines))):
        raise Refusal(Place(1, 1), "no R chunk was found; one starts with ```{r} or ```r")
    source = Source([lines[0].saying("")])
    Document(source, folder, {}, is_quarto=False).add([*pieces])
    return source
