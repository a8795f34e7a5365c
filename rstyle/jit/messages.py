"""Short errors for what `@jit` cannot compile: the line, and the reason."""

import linecache
import re
from collections.abc import Collection
from typing import NamedTuple


class JitError(TypeError):
    """`@jit` met something that it cannot compile. The message gives the line and the reason.

    >>> try:
    ...     jit(lambda x: t_test(x))(c(1, 2, 4))
    ... except JitError as error:
    ...     print(str(error).splitlines()[-1])
    t_test() cannot be compiled; call it outside the @jit function
    """


class Place(NamedTuple):
    file: str
    line: int


def shown(place: Place) -> str:
    source = linecache.getline(*place).strip()
    return f"line {place.line} of {place.file}:\n" + (f"    {source}\n" if source else "")


def refusal(place: Place, reason: str) -> JitError:
    return JitError(f"@jit cannot compile {shown(place)}{reason}")


# What numba's report says, and what that means.
_PLAINER = {
    r"refused: (.*)": r"\1",
    r"Cannot unify (.*) and (.*) for '\$": r"an expression gives both \1 and \2; keep it to one kind",
    r"Cannot unify (.*) and (.*) for '([^.']*)": r"'\3' holds both \1 and \2; keep it to one kind of value",
    r"Can't unify return type": "it returns different kinds of value in different places",
    r">>> (?:static_)?[gs]etitem\((?:\w+\(.*?\)+(?:<.*?>)?), (?:\w*Tuple\([^)]*)?float64": (
        "an index must be an integer; use int(...)"
    ),
    r"Numba type of <class '[\w.]*Slot'>|use of a function of rstyle's": (
        "call the function by its own name, from a function defined outside this one"
    ),
    r"Cannot bind .* due to \"TypeError: (.*)\"": r"the call has no compiled form: \1",
    r"format spec in f-strings|Unknown attribute 'format'": "text cannot be formatted; use print(a, b)",
    r"Cannot infer the type of variable '([^.']*)": r"'\1' is never given anything to hold",
    r"Unknown attribute '(\w+)' of type (.*)": r"\2 has no compiled attribute '\1'",
    r"Variable '(\w+)' is not defined": r"'\1' is read above where it is set; give it a starting value",
    r"'NoneType' object has no attribute 'args'": "an array of integers cannot take floats in place",
    r"Invalid store of \[\d x i64\] to .*ArrayModel": (
        "a logical subscript cannot be paired with another vector; write np.flatnonzero(mask)"
    ),
    r"exception_match": "only a bare 'except:' or 'except Exception:' can be compiled",
    r"IMPORT_NAME": "move the import out of the function",
    r"yield in a closure": "a generator expression cannot be compiled; use a loop or a list",
    r">>> (.*)": r"there is no compiled form of \1",
}


def explain(report: str, files: Collection[str], fallback: Place) -> JitError:
    """The gist of numba's many lines, at the innermost place that is in the user's files."""
    report = re.sub(r"\x1b\[[0-9;]*m", "", report)
    mentions = re.findall(r'File "([^"\n]*)", line (\d+)|(?: at|@|Raised from) (.*?) \((\d+)\)', report)
    places = [(a or c, int(b or d)) for a, b, c, d in mentions]
    ours = (Place(file, line) for name, line in places for file in files if file.endswith(name.lstrip("./")))
    for pattern, wording in _PLAINER.items():
        if found := re.search(pattern, report):
            reason = found.expand(wording)
            break
    else:
        reason = next(
            line for line in report.splitlines() if line.strip() and not line.startswith("Failed in")
        )
    reason = reason.replace("unicode_type", "text")
    reason = re.sub(r"array\((\w+), (\d)d, \w\)", r"a \2-d array of \1", reason)
    return refusal(next(ours, fallback), re.sub(r"Literal\[\w+\]\((.*?)\)", r"\1", reason).strip()[:200])
