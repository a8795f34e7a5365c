"""Variables by their names: `assign`, `rm`, `ls` and the global environment."""

from rstyle.language.problems import Refusal
from rstyle.language.syntax import (
    Argument,
    Assign,
    Block,
    Call,
    Constant,
    Function,
    Name,
    Node,
    Number,
    Text,
    children,
    is_call,
    walk,
)
from rstyle.translate import library
from rstyle.translate.lowering.building import (
    assigned_name,
    called,
    library_call,
    matched,
    own_functions,
    rewrite,
    variables_in,
)
from rstyle.values.collation import collation_key

_READERS = {
    "exists": "x where envir frame mode inherits", "get": "x pos envir mode inherits",
    "get0": "x envir mode inherits ifnotfound", "mget": "x envir mode ifnotfound inherits",
    "ls": "name pos envir all.names pattern sorted",
}  # fmt: skip
_SYNTAX = ("(", "{", "if", "for", "while", "repeat", "function", "<-", "<<-", "=", "&&", "||")
_ONLY_LOOKING = (*_READERS, "new.env", "identical", "environmentName", "print", "eval")


def lower_variables(script: Block, is_open: bool) -> set[str]:
    """Change the script in place. Returns how the names start that it may assign by a computed name."""
    variables = _Variables(script, is_open)
    rewrite(script, variables.assignment)
    rewrite(script, variables.rule)
    return variables.starts


def top_level_names(script: Block) -> set[str]:
    remote = (node for node in walk(script) if isinstance(node, Assign) and node.remote)
    return {*map(assigned_name, walk(script, into_functions=False)), *map(assigned_name, remote)} - {""}


class _Variables:
    def __init__(self, script: Block, is_open: bool) -> None:
        self.script, self.is_open, self.own = script, is_open, own_functions(script)
        self.starts: set[str] = set()
        nodes = list(walk(script))
        calls = [node for node in nodes if isinstance(node, Call)]
        self.erased = {part for node in calls if called(node, self.own) == "rm" for part in walk(node)}
        self.looks = any(
            called(node, self.own) in ("exists", "ls", "get0")
            and node not in self.erased
            and self.is_global(node)
            for node in calls
        )
        """Whether the script asks which variables there are, so that `rm` matters."""
        targets = {part for node in nodes if isinstance(node, Assign) for part in walk(node.target)}
        readers = [node for node in calls if called(node, self.own) in ("$", "[[", "get", "environmentName")]
        self.read_from = {part for node in readers if node not in targets for part in node.operands}
        looking = [node for node in calls if called(node, self.own) in (*_ONLY_LOOKING, "assign", "rm")]
        tame = {*script.statements, *(part for node in looking for part in children(node))}
        if any(is_globalenv(node) and node not in tame for node in nodes):
            self.starts.add("")

    def is_global(self, node: Call) -> bool:
        """Whether the call has no environment of its own to look in."""
        try:
            given, _ = matched(node, _READERS[called(node, self.own)])
        except Refusal:
            return False
        return all(is_globalenv(given[key]) for key in ("envir", "where", "pos", "name") if key in given)

    def assignment(self, node: Node, function: Function | None) -> Node:
        if not isinstance(node, Call) or called(node, self.own) != "assign":
            return node
        given, _ = matched(node, "x value pos envir inherits immediate")
        name, where = given.get("x"), given.get("envir") or given.get("pos")
        is_here = not where or (not function and is_globalenv(where))
        is_plain = isinstance(name, Text) and name.value.replace(".", "_").isidentifier()
        if isinstance(name, Text) and is_plain and is_here and "value" in given and "inherits" not in given:
            return Assign(node.place, Name(name.place, name.value), given["value"])
        if function and not where:
            raise Refusal(
                node.place, "within a function, assign() needs an environment, or a name written out"
            )
        if not where or is_globalenv(where) or isinstance(where, Number) or "inherits" in given:
            first = name.operands[0] if is_call(name, "paste", "paste0") and name.operands else name
            self.starts.add(first.value if isinstance(first, Text) else "")
        return node

    def rule(self, node: Node, function: Function | None) -> Node:
        if isinstance(node, Name) and node.name == ".GlobalEnv":
            return library_call(node.place, "globalenv")
        name = called(node, self.own)
        if name == "environment" and node not in self.read_from:
            message = "environment() serves only to read a function's variable, as in environment(f)$n"
            raise Refusal(node.place, f"{message}; keep other state in new.env()")
        if isinstance(node, Call) and name == "get" and len(node.operands) == 1:
            word = node.operands[0].value if isinstance(node.operands[0], Text) else ""
            if word in _SYNTAX:
                raise Refusal(node.place, f"{word!r} is syntax, and no function; write it out")
            return Name(node.place, word) if word in self.own or library.is_function(word) else node
        if isinstance(node, Call) and name in ("rm", "remove"):
            return self.removal(node, function)
        if isinstance(node, Call) and name == "ls" and self.is_global(node):
            is_erased = node in self.erased
            return self.listing(node, function) if self.looks or not is_erased else node
        return node

    def removal(self, node: Call, function: Function | None) -> Node:
        given, names = matched(node, "... list pos envir inherits")
        if "envir" not in given and (function or not self.looks):
            return node  # which is left out, or refused
        if not all(isinstance(value, Name | Text) for _, value, _ in names):
            raise Refusal(node.place, "rm() takes names, or a vector of them as `list`")
        words = [
            Text(place, getattr(value, "name", None) or getattr(value, "value", ""))
            for _, value, place in names
        ]
        removal = library_call(node.place, "rm", *words, **given)
        removal.function = Name(node.place, library.HELPER + "rm")
        return removal

    def listing(self, node: Call, function: Function | None) -> Node:
        """Python's names are not R's, so the script's own are listed, less those not yet assigned."""
        place, (given, _) = node.place, matched(node, _READERS["ls"])
        if self.is_open or self.starts or (function and not given.keys() & {"name", "envir"}):
            raise Refusal(place, "ls() cannot list these variables; keep them in a list or in new.env()")
        shows_all = getattr(given.get("all.names"), "name", "") in ("TRUE", "T")
        names = sorted(
            (name for name in top_level_names(self.script) if shows_all or name[0] != "."), key=collation_key
        )
        listed: Node = library_call(
            place, "as.character", library_call(place, "c", *(Text(place, name) for name in names))
        )
        if "pattern" in given:
            listed = library_call(place, "grep", given["pattern"], listed, value=Constant(place, "TRUE"))
        where = library_call(place, "globalenv")
        test = library_call(place, "exists", Name(place, "name"), where, inherits=Constant(place, "FALSE"))
        return library_call(place, "Filter", Function(place, [Argument("name", None, place)], test), listed)


def is_globalenv(node: Node) -> bool:
    return is_call(node, "globalenv", library.QUALIFIED + "globalenv") or (
        isinstance(node, Name) and node.name == ".GlobalEnv"
    )


def unbound_names(script: Block) -> set[str]:
    """The names that are read as variables, but that neither the script nor rstyle defines."""
    nodes = list(walk(script))
    bound = {
        *map(assigned_name, nodes),
        *(name for node in nodes if isinstance(node, Function) for name in node.names),
    }
    unbound = variables_in(script) - bound
    return {name for name in unbound if not library.is_function(name) and library.constant(name) is None}
