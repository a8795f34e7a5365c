"""What the names of ?plotmath are called in mathtext, and how plain text is written there."""

import re

_GREEK = (
    "alpha beta gamma delta zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau upsilon chi psi omega"
    " Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega vartheta varsigma"
)
_LIKE_LATIN = "Alpha Beta Epsilon Zeta Eta Iota Kappa Mu Nu Omicron Rho Tau Chi omicron"


def _commands(pairs: str) -> dict[str, str]:
    """From words such as "infinity:infty", or "alpha" where R and mathtext agree."""
    return {pair.split(":")[0]: f"\\{pair.split(':')[-1]} " for pair in pairs.split()}


SYMBOLS = _commands(
    f"{_GREEK} phi:varphi varphi:phi phi1:phi theta1:vartheta sigma1:varsigma omega1:varpi epsilon:varepsilon"
    " infinity:infty partialdiff:partial nabla aleph cdots ldots ...:cdots"
)
SYMBOLS |= dict(zip(_LIKE_LATIN.split(), "ΑΒΕΖΗΙΚΜΝΟΡΤΧο", strict=True))
SYMBOLS |= {"Upsilon1": "ϒ", "degree": "°", "minute": "′", "second": "″"}

OPERATORS = {"+": "+", "-": "-", "/": "/", "*": "", "~": r"\ ", ":": ":", "==": "=", "<": "<", ">": ">"}
OPERATORS |= _commands(
    "!=:neq <=:leq >=:geq %+-%:pm %/%:div %*%:times %.%:cdot %~~%:approx %=~%:cong %==%:equiv %prop%:propto"
    " %~%:sim %subset%:subset %subseteq%:subseteq %notsubset%:nsubset %supset%:supset %supseteq%:supseteq"
    " %in%:in %notin%:notin %<->%:leftrightarrow %->%:rightarrow %<-%:leftarrow %up%:uparrow %down%:downarrow"
    " %<=>%:Leftrightarrow %=>%:Rightarrow %<=%:Leftarrow %dblup%:Uparrow %dbldown%:Downarrow"
)
TIGHT_OPERATORS = {
    name: rf"\text{{{sign}}}" for name, sign in zip(("+", "-", "==", "<", ">"), "+−=<>", strict=True)
}
ACCENTS = _commands("hat tilde dot ring:mathring bar:overline widehat widetilde")
FACES = {
    "plain": "",
    "italic": r"\mathit",
    "math": r"\mathit",
    "bold": r"\mathbf",
    "bolditalic": r"\mathbfit",
}
BIG_OPERATORS = _commands("sum prod integral:int union:bigcup intersect:bigcap")
LIMITS = ("lim", "liminf", "limsup", "inf", "sup", "min", "max")
DELIMITERS = _commands("lceil rceil lfloor rfloor langle rangle { }")
DELIMITERS |= {"(": "(", ")": ")", "[": "[", "]": "]", "|": "|", "||": "|", "": ".", ".": "."}

_NOT_ITSELF = r"(?!(?<=\d)\.\d)[^0-9A-Za-z()/\x80-\U0001ffff]"


def literal(text: str) -> str:
    """Mathtext that draws each character as it is, and spaces none of them as an operator."""

    def escaped(match: re.Match[str]) -> str:
        character = match[0].replace("\n", " ")
        if character == "#":
            return r"{\#}"  # matplotlib 3.9 would read a letter after it as part of a command
        if character in " $%_{}":
            return "\\" + character
        return r"\text{" + character.replace("\\", "\\\\") + "}"

    return re.sub(_NOT_ITSELF, escaped, text)
