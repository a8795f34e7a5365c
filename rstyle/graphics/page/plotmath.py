"""From the labels of R's `expression()` to matplotlib's mathtext."""

from typing import Any

from rstyle.printing.words import words_of
from rstyle.values.quoted import Call, Symbol, is_call_of

_LETTERS = (
    "alpha beta gamma delta zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau upsilon chi psi omega"
)
_CAPITALS = "Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega"
_LIKE_LATIN = "Alpha Beta Epsilon Zeta Eta Iota Kappa Mu Nu Omicron Rho Tau Chi omicron"
_SYMBOLS = {
    name: f"\\{name} " for name in f"{_LETTERS} {_CAPITALS} phi nabla cdots ldots vartheta varphi".split()
}
_SYMBOLS |= dict(zip(_LIKE_LATIN.split(), "ABEZHIKMNOPTXo", strict=True))
_SYMBOLS |= {
    "epsilon": r"\varepsilon ", "infinity": r"\infty ", "partialdiff": r"\partial ", "degree": r"{}^\circ ",
    "...": r"\ldots ", "theta1": r"\vartheta ", "phi1": r"\varphi ", "minute": "'", "second": "''",
}  # fmt: skip
_INFIX = {
    "+": "+", "-": "-", "/": "/", "*": "", "~": r"\ ", ":": ":", "==": "=", "!=": r"\neq ", "<": "<",
    ">": ">", "<=": r"\leq ", ">=": r"\geq ", "%+-%": r"\pm ", "%*%": r"\times ", "%/%": r"\div ",
    "%.%": r"\cdot ", "%~~%": r"\approx ", "%~%": r"\sim ", "%==%": r"\equiv ", "%prop%": r"\propto ",
    "%in%": r"\in ", "%->%": r"\rightarrow ", "%<-%": r"\leftarrow ",
}  # fmt: skip
# Patterns by function and number of arguments; @0 stands for the first.
_PATTERNS = {
    ("(", 1): "(@0)", ("^", 2): "{@0}^{@1}", ("[", 2): "{@0}_{@1}", ("frac", 2): r"\frac{@0}{@1}",
    ("over", 2): r"\frac{@0}{@1}", ("atop", 2): r"\genfrac{}{}{0}{}{@0}{@1}", ("sqrt", 1): r"\sqrt{@0}",
    ("sqrt", 2): r"\sqrt[@1]{@0}", ("abs", 1): "|@0|", ("hat", 1): r"\hat{@0}",
    ("widehat", 1): r"\widehat{@0}", ("tilde", 1): r"\tilde{@0}", ("widetilde", 1): r"\widetilde{@0}",
    ("bar", 1): r"\overline{@0}", ("dot", 1): r"\dot{@0}", ("italic", 1): r"\mathit{@0}",
    ("bold", 1): r"\mathbf{@0}", ("plain", 1): r"\mathrm{@0}", ("phantom", 1): r"\ ",
    ("displaystyle", 1): "@0", ("textstyle", 1): "@0", ("sum", 1): r"\sum @0",
    ("sum", 3): r"\sum_{@1}^{@2}@0", ("prod", 1): r"\prod @0", ("prod", 3): r"\prod_{@1}^{@2}@0",
    ("integral", 1): r"\int @0", ("integral", 3): r"\int_{@1}^{@2}@0", ("group", 3): "@0@1@2",
    ("bgroup", 3): r"\left@0@1\right@2", ("{", 1): "{@0}",
}  # fmt: skip
_UNSUPPORTED = {"underline", "symbol", "bolditalic", "ring", "scriptstyle", "lim", "union", "intersect"}
_ESCAPES = {character: "\\" + character for character in " #$%_{}"}
_ESCAPES |= {
    "\\": r"\backslash ",
    "^": r"\wedge ",
    "~": r"\sim ",
    "\n": r"\ ",
    "-": "{-}",
    "'": "’",
    '"': "”",
}


def mathtext(code: Any) -> str:
    """The label as mathtext, without dollar signs."""
    if isinstance(code, Call):
        return _call(code)
    if isinstance(code, Symbol) and code.name in _SYMBOLS:
        return _SYMBOLS[code.name]
    if isinstance(code, float):
        return f"{code:.7g}"
    return "".join(_ESCAPES.get(character, character) for character in "".join(words_of(code)[:1]))


def _call(node: Call) -> str:
    name, parts = node.name, [mathtext(argument) for argument in node.arguments]
    if name == "^" and is_call_of(node.arguments[0], "["):
        return f"{parts[0]}^{{{parts[-1]}}}"  # both scripts hang on one base
    if pattern := _PATTERNS.get((name, len(parts))):
        start, *pieces = pattern.split("@")
        return start + "".join(parts[int(piece[0])] + piece[1:] for piece in pieces)
    if name in _INFIX:
        return _INFIX[name].join(parts if len(parts) > 1 else ["", *parts])
    if name in ("paste", "list"):
        return ("" if name == "paste" else r",\ ").join(parts)
    if name in _UNSUPPORTED or not (name[:1].isalpha() or not name):
        raise ValueError(f"{name!r} is not supported in a label; write that part as a string")
    return mathtext(node.function) + "(" + r",\ ".join(parts) + ")"
