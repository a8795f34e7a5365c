"""R code as people have it: a script, a console transcript, or the chunks of a Markdown file.

Whatever is not code is blanked, so that lines and columns stay those of the user's file.
"""

import re
from pathlib import PurePath

from rstyle.translate.lexer import PADDING
from rstyle.translate.problems import Place, Refusal

LARGEST_SOURCE = 5_000_000

_FENCE = re.compile(r"[ \t]*(`{3,}|~{3,})[ \t]*(.*)")
_R_CHUNK = re.compile(r"\{?\.?r\b", re.IGNORECASE)
_NOT_RUN = re.compile(r"\beval *[=:] *(FALSE|F|false)\b")
_PROMPT = re.compile(r"^\s*[>+] ?")
_TRANSCRIPT = re.compile(r"[ \t]*>|R version \d")


def too_large() -> Refusal:
    return Refusal(
        Place(1, 1), f"the source is over {LARGEST_SOURCE // 10**6} MB; split it, or keep data out of it"
    )


def split_lines(text: str) -> list[str]:
    return re.split(r"\r\n|\r|\n", text.removeprefix("\ufeff"))


def extract_code(text: str, filename: str) -> str:
    """The R code in the text of a file."""
    if len(text) > LARGEST_SOURCE:
        raise too_large()
    lines = split_lines(text)
    suffix = PurePath(filename).suffix.lower()
    if suffix in (".rmd", ".md", ".qmd") or (suffix != ".r" and any(map(_opens_chunk, lines))):
        return "\n".join(_chunks(lines))
    return "\n".join(_without_prompts(lines))


def _opens_chunk(line: str) -> bool:
    fence = _FENCE.match(line)
    return bool(fence and _R_CHUNK.match(fence[2]))


def _chunks(lines: list[str]) -> list[str]:
    code = [""] * len(lines)
    start, opening, found = 0, None, False
    for number, line in enumerate(lines):
        fence = _FENCE.match(line)
        if not opening:
            start, opening = number, fence
        elif fence and fence[1].startswith(opening[1]) and not fence[2].strip():
            chunk = lines[start + 1 : number]
            options = " ".join([opening[2], *(line for line in chunk if line.startswith("#|"))])
            found |= _opens_chunk(lines[start])
            if _opens_chunk(lines[start]) and not _NOT_RUN.search(options):
                code[start + 1 : number] = _without_prompts(chunk)
            opening = None
    if opening:
        raise Refusal(Place(start + 1, 1), f"this chunk is never closed by {opening[1][:9]}")
    if not found:
        raise Refusal(Place(1, 1), "no R chunk was found; one starts with ```{r} or ```r")
    return code


def _without_prompts(lines: list[str]) -> list[str]:
    first = next((line for line in lines if line.strip() and not line.lstrip().startswith("#")), "")
    if not _TRANSCRIPT.match(first):
        return lines
    code, typing = [], False
    for line in lines:
        prompt = line.lstrip()[:1]
        typing = prompt == ">" or (typing and prompt == "+")
        blanked = _PROMPT.sub(lambda match: PADDING * len(match[0]), line)
        code.append(blanked if typing else line if prompt == "#" else "")
    return code
