"""Writes the tests' Python calls in R, so that one line serves both languages."""

import ast
import contextlib
import io
import warnings

import rstyle

SETUP = (
    "x = c(3, 1, NA, 3, 2); v = c(a=2, b=9, c=4); s = c('b', 'A', NA, 'a', 'b'); b = c(True, NA, False); "
    "f = factor(c('u', 'w', 'u', 'v')); m = matrix(c(4, 1, 2, 7, 5, 3), 2); "
    "a = array(seq(1, 12), c(2, 3, 2)); "
    "p = matrix(c(4, 1, 2, 3), 2, dimnames=list_(c('r', 's'), c('y', 'z'))); e = numeric(0); "
    "h = array(seq(1, 4), c(2, 2), list_(k=c('r', 's'), l=c('y', 'z'))); l = list_(a=1, b=c(2, 3))"
)
OPERATORS = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Div: "/",
    ast.Pow: "^",
    ast.MatMult: "%*%",
    ast.BitAnd: "&",
    ast.BitOr: "|",
    ast.USub: "-",
    ast.Invert: "!",
    ast.Lt: "<",
    ast.Gt: ">",
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.LtE: "<=",
    ast.GtE: ">=",
}


def r_name(name):
    if name.startswith("set_") and name != "set_seed":
        return f"`{name[4:]}<-`"
    return name if name in ("seq_len", "seq_along", "rep_len") else name.rstrip("_").replace("_", ".")


def in_r(node):
    match node:
        case ast.Module(body):
            return "; ".join(map(in_r, body))
        case ast.Expr(value):
            return in_r(value)
        case ast.Assign([target], value):
            return f"{in_r(target)} <- {in_r(value)}"
        case ast.Call(function, args, keywords):
            arguments = [*map(in_r, args), *(f"{r_name(k.arg)} = {in_r(k.value)}" for k in keywords)]
            return f"{in_r(function)}({', '.join(arguments)})"
        case ast.Lambda(args, body):
            parameters = ", ".join(parameter.arg for parameter in args.args)
            return f"(function({parameters}) {in_r(body)})" if parameters else in_r(body)
        case ast.BinOp(left, operator, right) | ast.Compare(left, [operator], [right]):
            return f"({in_r(left)} {OPERATORS[type(operator)]} {in_r(right)})"
        case ast.UnaryOp(operator, operand):
            return f"({OPERATORS[type(operator)]}{in_r(operand)})"
        case ast.Attribute(value, name):
            return f"{in_r(value)}${name}"
        case ast.Name(name):
            return r_name(name)
    if isinstance(node.value, complex):
        return f"{node.value.imag}i"
    return {"True": "TRUE", "False": "FALSE", "None": "NULL"}.get(repr(node.value), repr(node.value))


def used_setup(code):
    """The code, after those assignments of SETUP that it refers to."""
    used = {node.id for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Name)}
    return "; ".join([*(line for line in SETUP.split("; ") if line[0] in used), code])


def evaluate(code):
    """The value of the code's last expression."""
    *steps, last = used_setup(code).split("; ")
    names = {name: getattr(rstyle, name) for name in rstyle.__all__}
    exec("; ".join(steps), names)
    return eval(last, names)


def assert_prints_as_in_r(r, code):
    expected = r.text(in_r(ast.parse(used_setup(code))))
    with warnings.catch_warnings(action="ignore", category=rstyle.RWarning):
        value = evaluate(code)
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        rstyle.print_(value)
    assert lines(printed.getvalue()) == lines(expected)


def lines(text):
    return [line.rstrip() for line in text.strip("\n").splitlines()]
