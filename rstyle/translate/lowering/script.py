"""One pass over the script that leaves only calls, assignments to names, and control flow."""

from rstyle.language.lexer import Token
from rstyle.language.problems import Refusal
from rstyle.language.syntax import (
    MADE_UP,
    SUBSCRIPTS,
    UPDATES,
    Assign,
    Block,
    Call,
    Constant,
    For,
    Function,
    Guarded,
    If,
    Jump,
    Name,
    Node,
    Number,
    Refused,
    Return,
    Text,
    While,
    call,
    is_call,
    is_dots,
    walk,
)
from rstyle.session.packages import PACKAGES
from rstyle.translate import library
from rstyle.translate.lowering.building import replace_children
from rstyle.translate.lowering.data_sets import data_call
from rstyle.translate.lowering.defaults import place_defaults
from rstyle.translate.lowering.forms import FORMS, delay_arguments, name_functions
from rstyle.translate.lowering.packages import Attach, is_built_in, quote_package
from rstyle.translate.lowering.replacement import whole_assignment

_OPERANDS: dict[str, tuple[int, ...]] = dict.fromkeys(
    [*library.OPERATOR_FUNCTIONS, *library.COMPARISONS, "&&", "||", "$", "::", ":::"], (2,)
)
_OPERANDS |= {"+": (1, 2), "-": (1, 2), "!": (1,), "(": (1,), "missing": (1,), "is.null": (1,), "force": (1,)}
del _OPERANDS["["], _OPERANDS["[["]
_LANGUAGE = {*_OPERANDS, *SUBSCRIPTS, *UPDATES, "{", "<-", "=", "if", "for", "while", "function", "..."}
_LANGUAGE |= {"return", "invisible", "stop"}
_NEEDLESS = ("rm", "flush.console")


def lower(script: Block, comments: list[Token]) -> Block:
    """The simpler script. A statement that Python does not need leaves a comment."""
    lowering = _Lowering(script, comments)
    return Block(script.place, [lowering.lower(statement, used=False) for statement in script.statements])


class _Lowering:
    def __init__(self, script: Block, comments: list[Token]) -> None:
        self.comments = comments
        self.functions: set[str] = set()
        self.variables: set[str] = set()
        self.in_function = self.in_loop = False
        for node in walk(script):
            if isinstance(node, Assign) and isinstance(node.target, Name):
                (self.functions if isinstance(node.value, Function) else self.variables).add(node.target.name)
            elif isinstance(node, Function):
                self.variables.update(node.names)
            elif isinstance(node, For):
                self.variables.add(node.variable.name)

    def is_defined(self, name: str) -> bool:
        return name in self.functions or (name in self.variables and name != "c")

    def lower(self, node: Node, used: bool = True) -> Node:
        """The node rewritten. `used` says whether anything but the top level may want its value."""
        try:
            return self.rewritten(node, used)
        except Refusal as refusal:
            return Refused(refusal.place, refusal.message)

    def rewritten(self, node: Node, used: bool) -> Node:
        match node:
            case Call():
                return self.call(node, used)
            case Assign():
                return self.assignment(node, used)
            case Block():
                last = len(node.statements) - 1
                node.statements = [
                    self.lower(line, used and i == last) for i, line in enumerate(node.statements)
                ]
            case If():
                node.condition, node.then = self.lower(node.condition), self.lower(node.then, used)
                node.otherwise = node.otherwise and self.lower(node.otherwise, used)
            case For():
                _check_name(node.variable)
                node.sequence, node.body = (
                    self.lower(node.sequence),
                    self.within(node.body, self.in_function, True),
                )
            case While():
                node.condition, node.body = (
                    self.lower(node.condition),
                    self.within(node.body, self.in_function, True),
                )
            case Function():
                node.parameters = [
                    p._replace(value=p.value and self.within(p.value, True, False)) for p in node.parameters
                ]
                node.body = self.within(node.body, True, False)
                place_defaults(node, self.is_defined)
            case Guarded():
                replace_children(node, lambda part: self.lower(part, used or part is node.manager))
            case Return():
                if not self.in_function:
                    raise Refusal(node.place, "return() stands outside any function; remove it")
                node.value = self.lower(node.value)
            case Jump() if not self.in_loop:
                raise Refusal(node.place, f"{node.keyword} stands outside any loop; remove it")
        return node

    def within(self, body: Node, function: bool, loop: bool) -> Node:
        outside = self.in_function, self.in_loop
        self.in_function, self.in_loop = function, loop
        body = self.lower(body, used=not loop)
        self.in_function, self.in_loop = outside
        return body

    def call(self, node: Call, used: bool) -> Node:
        if not used and _sets_chunk_options(node):
            self.comments.append(Token("comment", "# opts_chunk$set() is not needed", node.place))
            return Block(node.place, [])
        if is_dots(node.function):
            raise Refusal(node.place, "`...` cannot be called; take its elements from list(...)")
        node.function = self.lower(node.function)
        name = library.r_name(node.name)
        is_ours = node.name not in self.functions
        if name in _LANGUAGE and isinstance(node.function, Name):
            node.function.name = name
        if name in _OPERANDS and (
            len(node.operands) not in _OPERANDS[name] or any(map(is_dots, node.operands))
        ):
            raise Refusal(node.place, f"{name!r} is given the wrong number of arguments")
        if attaches := is_ours and name in ("library", "require"):
            quote_package(node)
        if not used and (is_built_in(node) if attaches else is_ours and name in _NEEDLESS):
            return self.omitted(node, name)
        if is_ours and name == "data" and not used:
            return data_call(node, self.in_function)
        if is_ours and name in FORMS and (rewritten := FORMS[name](node)) is not node:
            return self.lower(rewritten, used)
        if is_ours:
            delay_arguments(node)
            name_functions(node)
        node.arguments = [
            each._replace(value=each.value and self.lower(each.value)) for each in node.arguments
        ]
        return node

    def omitted(self, node: Call, name: str) -> Node:
        names = [operand.name for operand in node.operands if isinstance(operand, Name)]
        unmasks = any(
            library.constant(name) is not None or (library.signature(name) and name in self.functions)
            for name in names
        )
        if name == "rm" and (self.in_function or unmasks):
            raise Refusal(
                node.place, "rm() would uncover another object of this name; use a new name instead"
            )
        names += [operand.value for operand in node.operands if isinstance(operand, Text)]
        if (
            isinstance(first := node.operands[0] if name not in _NEEDLESS else None, Text)
            and PACKAGES[first.value].module
        ):
            return Attach(node.place, [], first.value)
        self.comments.append(Token("comment", f"# {name}({', '.join(names)}) is not needed", node.place))
        return Block(node.place, [])

    def assignment(self, node: Assign, used: bool) -> Node:
        place, target, value = node.place, node.target, self.lower(node.value)
        if isinstance(target, Text):
            target = Name(target.place, target.value)
        if isinstance(target, Name):
            _check_name(target)
            return Assign(place, target, value, node.remote and self.in_function)
        target = self.lower(target)
        if not isinstance(target, Call):
            return target if isinstance(target, Refused) else Refused(place, "this cannot be assigned to")
        if target.name == "is.na" and len(target.operands) == 1:
            target, value = call(place, "[", target.operands[0], value), Constant(place, "NA")
        remote = node.remote and self.in_function
        if not used and not isinstance(value, Assign | If | Block):
            return whole_assignment(target, value, remote)
        if isinstance(value, Number | Text | Constant):
            return Block(place, [whole_assignment(target, value, remote), call(place, "invisible", value)])
        if (
            not used
            and isinstance(value, If)
            and not any(isinstance(n, Block | Assign) or is_call(n, "return") for n in walk(value))
        ):
            return whole_assignment(target, value, remote)
        kept = f"{MADE_UP}value"
        steps = [Assign(place, Name(place, kept), value), whole_assignment(target, Name(place, kept), remote)]
        return Block(place, [*steps, call(place, "invisible", Name(place, kept))] if used else [*steps])


def _sets_chunk_options(node: Call) -> bool:
    """Whether it is the `knitr::opts_chunk$set()` that opens most .Rmd files, unless that sets `eval`."""
    words = [getattr(part, "value", None) or getattr(part, "name", None) for part in walk(node.function)]
    is_setter = is_call(node.function, "$") and "opts_chunk" in words and "set" in words
    return is_setter and all(name and name != "eval" for name, _, _ in node.arguments)


def _check_name(target: Name) -> None:
    if (
        target.name in _LANGUAGE - {"missing", "force", "stop"}
        or target.name.startswith(library.QUALIFIED)
        or not target.name
    ):
        raise Refusal(target.place, f"{target.name!r} cannot be redefined; choose another name")
