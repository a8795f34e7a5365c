"""What the analysis tells the handlers: the facts of each expression, and the form that it may take."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from enum import Enum, auto

from rstyle.language.syntax import Call, Function, Name, Node
from rstyle.translate.analysis.facts import ANYTHING, Facts
from rstyle.translate.scopes import Variable

Target = Function | str | None
"""A function of the script, the library's by its R name, or (None) any function."""


class Form(Enum):
    HELPER = auto()
    """Always right, and so the form of whatever the analysis did not reach."""
    PLAIN = auto()
    """Python's own syntax."""
    FLOAT_LEFT = auto()
    FLOAT_RIGHT = auto()
    """Plain arithmetic, once that operand is made a float."""
    COPY = auto()
    """By the Vector's `.copy()`."""
    DROPPED = auto()
    """Plain subscripts within `drop()`, since an axis may have length 1."""
    RANGE = auto()
    """A loop over Python's `range`."""
    # One subscript, with an example in R:
    POSITION = auto()  # x[i]
    POSITIONS = auto()  # x[c(3, 1)]
    RUN = auto()  # x[2:n]
    AFTER = auto()  # x[-(1:k)]
    BUT_LAST = auto()  # x[-length(x)]
    MASK = auto()  # x[x > 0]
    NAME = auto()  # m[, "a"]
    ALL = auto()  # m[i, ]


class Use(Enum):
    """What becomes of a value. The less that can show of it, the plainer its Python may be."""

    KEPT = auto()
    """It may be stored or printed, so that 100000 must be told from 100000L."""
    TYPED = auto()
    """It goes into a number that takes its type, as in `abs(x)`."""
    POOLED = auto()
    """It goes into a Vector, which takes a Python int for a double."""
    COMPUTED = auto()
    """Only its number matters."""
    COMPARED = auto()
    """Not even the sign of a zero matters. So it is with subscripts."""
    TESTED = auto()
    """It is a condition, so that NA is an error."""


@dataclass
class Plan:
    """A loop's body is analysed until its facts stop widening, so the last entry for a node suits all."""

    asks_types: bool = False
    """Whether the script may tell integers from doubles by more than how 100000 prints."""
    operands: set[Variable] = field(default_factory=set)
    """The variables that go through `r_operands`: as their function starts, or at their one assignment."""
    facts: dict[Node, Facts] = field(default_factory=dict)
    uses: dict[Node, Use] = field(default_factory=dict)
    forms: dict[Hashable, Form] = field(default_factory=dict)
    copies: dict[Hashable, Form] = field(default_factory=dict)
    """How to copy the value of an assignment, a parameter or the like. PLAIN is not at all."""
    typed: dict[Node, bool] = field(default_factory=dict)
    """Whether a Python int must be given R's type, as `1e5` or `as_integer(5)`."""
    callees: dict[Node, set[Target]] = field(default_factory=dict)
    """What each call may call. Under `call.function`: the functions that are passed to a library call."""
    meanings: dict[Name, set[Variable | None]] = field(default_factory=dict)
    """The variables that a called name may turn out to be. None is the library."""
    effects: dict[Call, bool] = field(default_factory=dict)
    """Whether a call, its arguments aside, may draw, print, stop or assign with `<<-`."""
    vectorized: dict[Node, set[bool]] = field(default_factory=dict)
    """Whether a call goes through `Vectorize`, which evaluates all the arguments first."""
    closures: set[Function] = field(default_factory=set)
    """The functions whose inner functions may outlive their call."""
    escaped: set[Function] = field(default_factory=set)
    """The functions that the script may call by way of a parameter, a list or the like."""
    omitted: set[tuple[Function, str]] = field(default_factory=set)
    """The parameters for which some call gives no argument."""

    def allow(self, key: Hashable, plain: bool) -> bool:
        self.forms[key] = Form.PLAIN if plain else Form.HELPER
        return plain

    def form(self, key: Hashable) -> Form:
        return self.forms.get(key, Form.HELPER)

    def is_plain(self, key: Hashable) -> bool:
        return self.form(key) is not Form.HELPER

    def of(self, node: Node) -> Facts:
        return self.facts.get(node, ANYTHING)
