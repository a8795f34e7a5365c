"""Text for a console whose encoding lacks some characters, as Windows' does when it is redirected."""

import codecs
import sys


def _code_points(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    codes = map(ord, error.object[error.start : error.end])
    return "".join(f"<U+{code:0{4 if code < 0x10000 else 8}X}>" for code in codes), error.end


codecs.register_error("rstyle.code_points", _code_points)


def write_out(text: str) -> None:
    """Write to standard output. As in R, a character that it cannot take is spelled out: <U+03BC> for μ."""
    try:
        sys.stdout.write(text)
    except UnicodeEncodeError:
        sys.stdout.write(text.encode(sys.stdout.encoding, "rstyle.code_points").decode(sys.stdout.encoding))
