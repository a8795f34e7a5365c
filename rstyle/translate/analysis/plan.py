"""What the analysis tells the handlers: the form that each operation may safely take."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from enum import Enum, auto

from rstyle.translate.scopes import Variable
from rstyle.translate.syntax import Call, Function, Name, Node

Target = Function | str | None
"""A function of the script, the library's by its R name, or (None) any function."""


class Form(Enum):
    HELPER = auto()
    """Always right, and so the form of whatever the analysis did not reach."""
    PLAIN = auto()
    FLOAT = auto()
    """Plain arithmetic, once an operand is made a float."""
    COPY = auto()
    """By NumPy's `.copy()`."""
    # Subscripts that NumPy has too:
    POSITION = auto()
    POSITIONS = auto()
    RUN = auto()
    AFTER = auto()
    BUT_LAST = auto()
    MASK = auto()
    ALL = auto()


class Role(Enum):
    """A question about a node other than how it is evaluated. PLAIN says that it needs nothing more."""

    INTEGER = auto()
    CONDITION = auto()
    SEQUENCE = auto()
    COPY = auto()
    LABEL = auto()
    WORD = auto()
    """PLAIN if it is text, and may be one bare string."""
    FOLDING = auto()
    """PLAIN unless the operation is what turns a logical into a number."""
    BARE_NA = auto()
    """PLAIN if it is an NA that R may hold as a logical, where rstyle holds a number."""
    WHOLE = auto()
    """PLAIN if it compares whole numbers, which R may hold as integers on one side only."""
    SOURCE = auto()
    """PLAIN if it compares functions, which R does by their source."""
    FLOAT_LEFT = auto()
    FLOAT_RIGHT = auto()


@dataclass
class Plan:
    forms: dict[Hashable, Form] = field(default_factory=dict)
    callees: dict[Node, set[Target]] = field(default_factory=dict)
    """What each call may call, and what each function passed to the library may be."""
    meanings: dict[Name, set[Variable | None]] = field(default_factory=dict)
    """The variables that a called name may turn out to be. None is the library."""
    effects: dict[Call, bool] = field(default_factory=dict)
    """Whether a call, its arguments aside, may draw, print, stop or assign with `<<-`."""
    vectorized: dict[Node, set[bool]] = field(default_factory=dict)
    """Whether a call goes through `Vectorize`, which evaluates all the arguments first."""
    closures: set[Function] = field(default_factory=set)
    """The functions whose inner functions may outlive their call."""
    escaped: set[Function] = field(default_factory=set)
    """The functions that may be called from where the analysis cannot see."""
    omitted: set[tuple[Function, str]] = field(default_factory=set)
    """The parameters for which some call gives no argument."""
    passes_null: bool = True
    """Whether NULL may be passed where a missing argument must be told from it."""

    def settle(self, key: Hashable, form: Form) -> Form:
        """Note the form that suits one visit to a node, and return the form that suits all so far."""
        earlier = self.forms.get(key, form)
        if earlier is not form:
            form = Form.FLOAT if {earlier, form} == {Form.PLAIN, Form.FLOAT} else Form.HELPER
        self.forms[key] = form
        return form

    def allow(self, key: Hashable, plain: bool) -> bool:
        return self.settle(key, Form.PLAIN if plain else Form.HELPER) is Form.PLAIN

    def form(self, node: Hashable, role: Role | None = None) -> Form:
        return self.forms.get((node, role) if role else node, Form.HELPER)

    def is_plain(self, node: Hashable, role: Role | None = None) -> bool:
        return self.form(node, role) is Form.PLAIN
