"""What to tell the user about R that rstyle lacks."""

import functools

from rstyle.datasets.store import index_of
from rstyle.session.packages import PACKAGES
from rstyle.translate.library import home_of, public_names

_GROUPS = {
    "use data.frame()": "tibble as_tibble data.table",
    "time-series models are not fitted; in Python, use statsmodels.tsa": (
        "ar arima arima0 HoltWinters StructTS stl spectrum spec.ar spec.pgram tsdiag"
    ),
    "use lm()": "lsfit ls.print ls.diag",
    "use spineplot()": "cdplot",
    "use mosaicplot()": "fourfoldplot",
    'use optim(), with method = "L-BFGS-B" for bounds': "nlminb",
    "use lowess() or smooth.spline()": "supsmu",
    "S4 and reference classes are not supported; use structure() with UseMethod(), or new.env()": (
        "setClass setMethod setGeneric setValidity setRefClass new isVirtualClass slot @"
    ),
    "the frames of other calls cannot be reached; pass the value, or an environment from new.env()": (
        "parent.frame sys.call sys.calls sys.function sys.frame sys.frames sys.nframe environment<- baseenv"
    ),
    "calls cannot be inspected at run time; write the call out, or pass a function": (
        "evalq match.call body formals"
    ),
    "R's own files are read, but not written; use write.csv()": "save saveRDS save.image",
    "nothing is fetched; download the file, and give its path": "url download.file",
    "write it on a line of its own, as in data(iris)": "data",
    "timings differ between R and Python; remove it, or use Python's time.perf_counter()": ("proc.time"),
    "use tryCatch() or withCallingHandlers()": "withRestarts geterrmessage warnings traceback",
    "use D() for each variable, and eval() for its value": "deriv deriv3",
    "use x <- x[seq_len(n)]": "length<-",
    "call the function by its name": "Recall",
    "remove it": "q quit Sys.sleep Sys.setlocale",
    "use print() or head()": "View edit fix",
    "in Python, use scipy.stats.multivariate_normal or multivariate_t": "pmvnorm qmvnorm pmvt qmvt",
    "write the sampler out; in Python, use PyMC": "MCMCregress MCMClogit MCMCprobit MCMCpoisson MCMCmetrop1R",
    "use future_lapply(), future_mapply() or parLapply()": (
        "parLapplyLB parSapplyLB clusterApplyLB clusterMap parRapply parCapply pvec mcparallel mccollect"
        " future %<-% future_Map future_apply future_tapply"
    ),
    "use the pipe |>": "%>%",
    "remove it, and use Python's help()": "? help example demo",
}
_ADVICE = {name: advice for advice, names in _GROUPS.items() for name in names.split()}


def needed_library(name: str) -> str:
    """The line that the script lacks, if one of the packages has the name."""
    homes = [
        each
        for each in PACKAGES
        if PACKAGES[each].module and (home_of(name, [each]) or name in index_of(each))
    ]
    return f"{name!r} is in the package {homes[0]}: add library({homes[0]}) before this" if homes else ""


def missing_function(name: str) -> str:
    if home_of(name, PACKAGES):
        return needed_library(name)
    shown = f"{name[:60]}()" if name[:1].isalpha() and not name.endswith("<-") else repr(name[:60])
    advice = _ADVICE.get(name) or _nearest(name[:30]) or "define it in the script, or call it from Python"
    return f"{shown} is not in rstyle: {advice}"


def missing_object(name: str) -> str:
    if name in _ADVICE and name not in ("data", "url"):
        return missing_function(name)
    other = needed_library(name)
    return f"object {name[:60]!r} not found: assign it first" + f"; or, {other}" * bool(other)


def _letters(name: str) -> str:
    return name.lower().replace(".", "").replace("_", "")


@functools.lru_cache(maxsize=1)
def _slips() -> dict[str, str]:
    """The function that each slip of the hand stands for: a wrong case or dot, or a letter lost or swapped.

    Other likenesses are left out, since one more letter makes another of R's functions, as in `rtnorm`.
    """
    names = [
        name for name in sorted(public_names()) if not name.startswith(("r_", "set_")) or name == "set_seed"
    ]
    slips = {}
    for name in names:
        word, shown = _letters(name), name.rstrip("_").replace("_", ".")
        for at in range(2, len(word) if len(word) > 3 else 0):
            slips[word[:at] + word[at + 1 : at + 2] + word[at] + word[at + 2 :]] = shown
            slips[word[:at] + word[at + 1 :] if len(word) > 5 else word] = shown
    return slips | {_letters(name): name.rstrip("_").replace("_", ".") for name in names}


def _nearest(name: str) -> str:
    meant = len(name) > 1 and name[0].isalpha() and _slips().get(_letters(name))
    return f"did you mean {meant}()?" if meant else ""
