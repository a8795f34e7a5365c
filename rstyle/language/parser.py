"""From tokens to a syntax tree, by Pratt's top-down operator precedence (1973)."""

from rstyle.language.grammar import POWER, PREFIX, RIGHT_TO_LEFT
from rstyle.language.lexer import Token, tokenize
from rstyle.language.problems import Place, Refusal
from rstyle.language.syntax import (
    SUBSCRIPTS,
    Argument,
    Assign,
    Block,
    Call,
    Constant,
    For,
    Function,
    If,
    Jump,
    Name,
    Node,
    Number,
    Refused,
    Repeat,
    Text,
    While,
    call,
    children,
)
from rstyle.printing.names import CONSTANTS

DEEPEST_NESTING = 100
LONGEST_CHAIN = 1000
MOST_PARAMETERS = 255


def parse(code: str) -> tuple[Block, list[Token]]:
    """The script's tree, and its comments."""
    tokens = list(tokenize(code))
    parser = _Parser([token for token in tokens if token.kind != "comment"])
    script = Block(Place(1, 1), parser.statements("end"))
    for stray in parser.placeholders:
        raise Refusal(stray.place, "syntax error: `_` stands once in a pipe, as in f(y = _) or _$name")
    level: list[Node] = [script]
    for _ in range(LONGEST_CHAIN):
        level = [child for node in level for child in children(node)]
    if level:
        raise Refusal(level[0].place, f"more than {LONGEST_CHAIN} operations are chained here; split them up")
    return script, [token for token in tokens if token.kind == "comment"]


class _Parser:
    def __init__(self, tokens: list[Token]) -> None:
        self.tokens, self.position, self.depth = tokens, 0, 0
        self.brackets: list[Token] = []
        self.placeholders: dict[Node, None] = {}
        """Each `_` that no pipe has filled yet."""

    def peek(self) -> Token:
        """The next token. Within round and square brackets, line ends do not count."""
        if self.brackets and self.brackets[-1].kind != "{":
            self.skip_lines()
        return self.tokens[self.position]

    def skip_lines(self) -> None:
        while self.tokens[self.position].kind == "\n":
            self.position += 1

    def accept(self, kind: str) -> bool:
        found = self.peek().kind == kind
        self.position += found
        return found

    def expect(self, *kinds: str) -> Token:
        token = self.peek()
        if token.kind not in kinds:
            raise self.unexpected(token)
        self.position += 1
        return token

    def unexpected(self, token: Token) -> Refusal:
        if token.kind == "end" and self.brackets:
            return Refusal(
                self.brackets[-1].place, f"syntax error: this {self.brackets[-1].text} is never closed"
            )
        what = {"end": "end of input", "\n": "end of line", "text": "string"}.get(
            token.kind, repr(token.text[:40])
        )
        advice = {
            "else": "; outside braces, `else` must be on the line where its `if` ends",
            ">": "; a console transcript must begin with a prompt" if token.place.column == 1 else "",
        }
        return Refusal(token.place, f"syntax error: unexpected {what}{advice.get(token.kind, '')}")

    def open(self) -> None:
        self.skip_lines()
        self.brackets.append(self.expect("("))

    def close(self, kind: str) -> None:
        self.expect(kind)
        self.brackets.pop()

    def statements(self, closing: str) -> list[Node]:
        found = []
        while self.peek().kind != closing:
            if not (self.accept("\n") or self.accept(";")):
                found.append(self.expression())
                if self.peek().kind != closing:
                    self.expect("\n", ";")
        return found

    def expression(self, power: int = 0) -> Node:
        """An expression whose operators all bind more tightly than `power`."""
        self.skip_lines()
        token = self.tokens[self.position]
        self.depth += 1
        if len(self.brackets) > DEEPEST_NESTING or self.depth > LONGEST_CHAIN:
            raise Refusal(token.place, f"the code is nested more than {DEEPEST_NESTING} levels deep")
        self.position += 1
        left = self.operand(token)
        compared = False
        while POWER.get((token := self.peek()).kind, 0) > power:
            if compared and POWER[token.kind] == POWER["<"]:
                raise self.unexpected(token)
            compared = POWER[token.kind] == POWER["<"]
            self.position += 1
            left = self.operation(left, token)
        self.depth -= 1
        return left

    def operand(self, token: Token) -> Node:
        place = token.place
        match token.kind:
            case "_":
                self.placeholders[placeholder := Name(place, "_")] = None
                return placeholder
            case "name" if token.text:
                return Name(place, token.text)
            case "number":
                return _number(token)
            case "text":
                return Text(place, token.text)
            case kind if kind in CONSTANTS:
                return Constant(place, kind)
            case kind if kind in PREFIX:
                return call(place, kind, self.expression(PREFIX[kind]))
            case "(":
                self.position -= 1
                return call(place, "(", self.bracketed())
            case "{":
                self.brackets.append(token)
                block = Block(place, self.statements("}"))
                self.close("}")
                return block
            case "if":
                return self.conditional(place)
            case "for":
                self.open()
                variable = self.expect("name")
                self.expect("in")
                sequence = self.expression()
                self.close(")")
                return For(place, Name(variable.place, variable.text), sequence, self.body())
            case "while":
                return While(place, self.bracketed(POWER["="]), self.body())
            case "repeat":
                return Repeat(place, Constant(place, "TRUE"), self.body())
            case "break" | "next":
                return Jump(place, token.kind)
            case "function" | "\\":
                self.open()
                return Function(place, _parameters(self.arguments(")")), self.body())
        raise self.unexpected(token)

    def body(self) -> Node:
        return self.expression(POWER["?"])

    def bracketed(self, power: int = 0) -> Node:
        self.open()
        inner = self.expression(power)
        self.close(")")
        return inner

    def conditional(self, place: Place) -> If:
        node = If(place, self.bracketed(POWER["="]), self.body())
        end = self.position
        if self.brackets:
            self.skip_lines()
        if self.peek().kind == "else":
            node.else_line = self.expect("else").place.line
            node.otherwise = self.body()
        else:
            self.position = end
        return node

    def operation(self, left: Node, token: Token) -> Node:
        kind, place = token.kind, left.place
        if kind in ("(", "[", "[["):
            self.brackets.append(token)
            arguments = self.arguments(")" if kind == "(" else "]")
            if kind == "(":
                return Call(place, Name(place, left.value) if isinstance(left, Text) else left, arguments)
            if kind == "[[":
                self.expect("]")
            return Call(place, Name(token.place, kind), [Argument(None, left, place), *arguments])
        if kind in ("$", "@", "::", ":::"):
            self.skip_lines()
            member = self.expect("name", "text")
            return call(place, kind, left, Text(member.place, member.text))
        right = self.expression(POWER[kind] - (kind in RIGHT_TO_LEFT))
        if kind in ("=", "<-", "<<-"):
            return Assign(place, left, right, remote=kind == "<<-", by_equals=kind == "=")
        if kind in ("->", "->>"):
            return Assign(place, right, left, remote=kind == "->>")
        if kind == "|>":
            return self.piped(left, right)
        operation = call(token.place, "^" if kind == "**" else token.text, left, right)
        operation.place = place
        return operation

    def piped(self, left: Node, right: Node) -> Node:
        """`left |> right` as the call that it stands for."""
        inner = right
        while isinstance(inner, Call) and inner.arguments and inner.name in (*SUBSCRIPTS, "@"):
            if (first := inner.arguments[0].value) in self.placeholders:
                return self.filled(inner, 0, left, right)
            inner = first or Node(inner.place)
        if not isinstance(right, Call) or right.name in ("!", *POWER):
            raise Refusal(right.place, "the right side of |> must be a call, such as f()")
        for position, argument in enumerate(right.arguments):
            if argument.name and argument.value in self.placeholders:
                return self.filled(right, position, left, right)
        right.arguments.insert(0, Argument(None, left, left.place))
        right.place = left.place
        return right

    def filled(self, holder: Call, position: int, left: Node, right: Node) -> Node:
        name, placeholder, place = holder.arguments[position]
        self.placeholders.pop(placeholder or left)
        holder.arguments[position], right.place = Argument(name, left, place), left.place
        return right

    def arguments(self, closing: str) -> list[Argument]:
        found: list[Argument] = []
        while found or self.peek().kind != closing:
            token, start = self.peek(), self.position
            name = None
            if self.accept("name") or self.accept("text") or self.accept("NULL"):
                if self.accept("="):
                    name = token.text
                else:
                    self.position = start
            value = None if self.peek().kind in (",", closing) else self.expression(POWER["="])
            found.append(Argument(name, value, token.place))
            if not self.accept(","):
                break
        self.close(closing)
        return found


def _number(token: Token) -> Node:
    text = token.text.rstrip("Li")
    if len(text) > 250:
        return Refused(token.place, "numbers of over 250 digits are not supported")
    hexadecimal = text[:2] in ("0x", "0X")
    try:
        value = float.fromhex(text) if hexadecimal else float(text)
    except OverflowError:
        value = float("inf")
    if token.text.endswith("i"):
        return Constant(token.place, f"{value!r}i" if hexadecimal else token.text)
    if value == float("inf"):
        return Constant(token.place, "Inf")
    if value.is_integer() and value < 2**53 and (hexadecimal or text.isdigit() or text != token.text):
        return Number(token.place, int(value), token.text)
    return Number(token.place, value, repr(value) if hexadecimal or text.isdigit() else text)


def _parameters(arguments: list[Argument]) -> list[Argument]:
    if len(arguments) > MOST_PARAMETERS:
        raise Refusal(arguments[0].place, f"a function may have {MOST_PARAMETERS} parameters; pass a list")
    parameters: dict[str, Argument] = {}
    for name, value, place in arguments:
        if name is None and isinstance(value, Name):
            name, value = value.name, None
        if not name or name in parameters:
            raise Refusal(place, "syntax error: each parameter must be a name, and a new one")
        parameters[name] = Argument(name, value, place)
    return list(parameters.values())
