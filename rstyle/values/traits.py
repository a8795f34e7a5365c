"""What a public function declares about itself, for the translator and for `@jit`.

    @traits("number")                      # one double, and no effects
    def mean(x, ...): ...

A function that declares nothing is taken to have effects, and to return anything. That is always safe: it
only makes translations wordier. `tests/translate/test_facts.py` checks each declaration against real results.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from math import inf
from typing import Any, Literal, TypeVar

Function = TypeVar("Function", bound=Callable[..., Any])

Shape = Literal[
    "anything",
    "nothing",  # None, which R does not print
    "number",  # one scalar, of whatever type
    "spread",  # one scalar for vectors, and a matrix for matrices
    "vector",  # a Vector with one axis
    "matrix",
    "array",  # a Vector with any number of axes
    "values",  # a scalar or a Vector
    "widest",  # element by element: shaped as the arguments are when recycled together
    "last",  # a Vector with no more axes than the last argument
    "elements",  # some of the data, in any order: a vector, if the data is one
    "converted",  # the data without its labels, in another type
    "relabelled",  # the data with other labels
    "tabulated",  # an array of what the function in `calls` returns, as in `outer`
    "diagonal",  # as in `diag`
    "draws",  # a vector as long as the first argument says, or a scalar for one draw
    "joined",  # the data end to end, as in `c`
    "repeats",  # as in `rep`
    "sequence",  # as in `seq`
    "sample",  # as in `sample`
    "simplified",  # what the function in `calls` returns, put together as in `sapply`
    "vectorised",  # the function that was passed, as in `Vectorize`
    "list",
    "frame",  # a data frame, with a column for each keyword
    "object",  # a factor or the like, which has R's operators and subscripts of its own
]
Element = Literal[
    "double",
    "logical",
    "character",
    "integer",  # stored as int64
    "whole",  # R's integer, stored as float64
    "count",  # R's integer, as a Python int
    "position",  # in the data, counted from 0. A translation adds 1.
    "number",  # integer if the data is integer or logical, and otherwise double
    "same",  # taken from the data
    "pooled",  # taken from the data, with numbers stored as float64
]
Bounds = tuple[float, float]

ANY, NOT_NEGATIVE, FINITE = (-inf, inf), (0.0, inf), (-1.7e308, 1.7e308)


@dataclass(frozen=True)
class Traits:
    """Where several parameters are meant, their names are in one string, as in "nrow ncol"."""

    shape: Shape = "anything"
    of: Element = "double"
    data: str = ""
    """The parameters that hold the data, if not the first. "..." is `*args` and `**kwargs`."""
    length: str = ""
    """The parameter whose value is the result's length, or two for its rows and columns."""
    like: str = ""
    """The parameter that is as long as the result."""
    measures: Literal["", "length", "rows", "columns"] = ""
    """What of the data the result counts."""
    counts_up: bool = False
    """Whether the result is 1, 2, 3 and so on."""
    within: Bounds = ANY
    domain: Bounds | None = None
    """If the data is within these bounds, the result has no NA or NaN. None promises nothing."""
    complete: bool = False
    """Whether the result has no NA or NaN, whatever the data."""
    rounds: bool = False
    """Whether the result is the data made whole, if there is no other argument."""
    fields: Mapping[str, Literal["number", "count", "vector", "array", "values", "point"]] = field(
        default_factory=dict
    )
    """The numbers that a list is sure to have. Vectors that share a key are equally long, and a "point" is
    as long as the data."""
    is_new: bool = False
    """Whether the result shares memory with nothing else, though its shape does not say so."""
    unless: str = ""
    """Parameters that, when given, void what is declared of the result."""

    effects: bool | str = False
    """Whether it matters when, or whether, it is called: it draws, prints, plots or sets something.
    A parameter's name says that it does so only if that is given."""
    visible: Literal[True, False, "asked", "not plot", "as called"] = True
    """Whether R prints the result: always, never, if no setting is changed, if `plot` is off, or as it would
    for the function in `calls`."""
    asks_type: bool = False
    """Whether it tells integers from doubles."""

    calls: Mapping[str, str] = field(default_factory=dict)
    """The parameters that take a function, and a word for each argument that the function is given: an
    "element" or a "part" of the data, a "number", a "vector" of doubles, a "point" as long as the data, or
    "anything". "..." stands for arguments that cannot be foreseen."""
    has_origin: bool = False
    """Whether it hands out positions that count from its keyword `index_from`. R code passes 1."""
    lazy: Mapping[str, str] = field(default_factory=dict)
    """The parameters that take a function where R takes an expression, and the function's own parameter."""
    in_data: str = ""
    """The parameters that R evaluates among the columns of `data`. They take a string of R code too."""
    words: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The parameters for which R lets these strings go without quotes, as in `binomial(link = probit)`."""
    skips: str = ""
    """The parameters that R may never evaluate. The helper `r_` + name takes them as functions."""
    first: str = ""
    """The parameter that R evaluates first, if it does not go from left to right."""
    labels: Literal["", "keywords", "variables"] = ""
    """Whether keywords are data that label the result, and whether the names of variables do so too."""
    shows: Mapping[str, str] = field(default_factory=dict)
    """The parameters whose text, as the caller wrote it, ends up in a title or a print-out; and for each, the
    keywords that together take its place in a plot."""
    graphical: bool = False
    """Whether it takes graphical parameters and the keywords of its methods too."""
    choices: Mapping[str, tuple[str | int, ...]] = field(default_factory=dict)
    """The only values that a parameter takes, where R's takes more."""
    refused: str | Callable[[dict[str, Any]], str] = ""
    """Why a translation must not call it, or a function that says so of some calls. That is given each
    argument by its parameter: a constant as it is, any other whole number as NaN, and the rest as `...`."""

    def __call__(self, function: Function) -> Function:
        """Note the traits on the function, which is otherwise left as it is."""
        vars(function)["traits"] = self
        return function


traits = Traits
UNDECLARED = traits(effects=True)

pure = traits()
elementwise = traits("widest")
draws = traits("draws", effects=True)
draws_counts = traits("draws", of="integer", within=NOT_NEGATIVE, effects=True)
predicate = traits("number", of="logical", complete=True)
procedure = traits("nothing", effects=True)
plots = traits("nothing", effects=True, graphical=True)


def traits_of(function: object) -> Traits:
    return getattr(function, "traits", UNDECLARED)
