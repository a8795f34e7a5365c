"""Random R programs that mix operators, subscripts, copies and control flow."""

from hypothesis import strategies as st

NUMBERS = ["0", "1", "2", "3", "-1", "-2", "0.5", "2.5", "7", "1e3", "NA_real_", "TRUE", "FALSE"]
NUMBERS += ["NA", "NA_integer_", "-0", "0L", "2L", "-1L", "100000", "100000L", "Inf"]
VECTORS = [
    "c(1, 2, 3)",
    "c(4, -1, 0, 2.5)",
    "1:4",
    "numeric(3)",
    "c(a = 1, b = 5)",
    "c(2, NA, 1)",
    "integer(3)",
]
VECTORS += ["c(TRUE, FALSE, TRUE)", "rpois(3, 2)", "runif(4)", "sample(3)", "rep(NA_real_, 3)", "numeric(0)"]
VECTORS += ["rep(NA, 3)", "c(1, NA) > 0", "c(0L, 100000L)"]
MATRICES = [
    "cbind(a = 1:2, b = c(0, NA))",
    "matrix(NA, 2, 2)",
    "matrix(1:6, 2)",
    "matrix(c(2, 0, -1, 3), 2)",
    "diag(3)",
]
OPERATORS = ["+", "-", "*", "/", "+", "-", "*", "^", "%%", "%/%", "<", ">", "==", ">=", "&", "|"]
FUNCTIONS = [
    "sum", "length", "rev", "abs", "floor", "cumsum", "sort", "is.na", "mean", "max", "min", "which.max",
    "sqrt", "order", "c", "as.numeric", "diff", "round", "-", "!", "f", "seq_along", "t", "exp", "any",
    "is.integer", "is.logical", "unique", "range", "as.integer", "which.min", "all", "log",
]  # fmt: skip
LIST_PARTS = ["l$a", "l$b", "l$a[2]", "l$b[n]", "l[[1]][1]", "l[[3]]"]
CONDITIONS = ["n > 1", "length(x) <= 3", "n <= 2 && n > 0", "n < length(x)", "n != 0", "!(n >= 2)"]
SEQUENCES = ["1:3", "1:n", "2:4", "seq_along(x)", "seq_len(n)", "c(2, 1)"]
VARIABLES = ["x", "y", "z", "n", "m"]


def operation(x, operator, y):
    return f"(({x}) {operator} ({y}))"


def expression(choose, depth, names):
    def inner():
        return expression(choose, depth - 1, names)

    def subscript():
        name = choose(names)
        return choose(
            [*"12312", "-1", "0", "1:2", "2:n", "n", "-(1:2)", "c(2, 1)", name, f"{name} > 1", inner()]
        )

    if depth <= 0:
        return choose(choose([names, names, names, NUMBERS, NUMBERS, VECTORS]))
    forms = [
        lambda: operation(inner(), choose(OPERATORS), inner()),
        lambda: operation(inner(), choose(OPERATORS), choose(NUMBERS)),
        lambda: f"{choose(FUNCTIONS)}({inner()})".join("()"),
        lambda: f"{choose(names)}[{subscript()}]",
        lambda: f"m[{choose(['', '1', '2', '1:2', '-1', 'n'])}, {choose(['', '1', '2', '1:2', '-1'])}]",
        lambda: f"c({inner()}, {inner()})",
        lambda: f"(if (sum({inner()}, na.rm = TRUE) > 2) {inner()} else {inner()})",
        lambda: choose(
            [f"ifelse({inner()} > 1, c({inner()}, 1), 0)", f"sapply(1:3, function(k) k * {choose(names)}[k])"]
        ),
        inner,
    ]
    return choose(forms)()


def statement(choose, depth, names):
    def value():
        return expression(choose, choose([0, 1, 1, 2]), names)

    def body(*more):
        return "; ".join(statement(choose, depth - 1, [*names, *more]) for _ in range(choose([1, 2])))

    def subscript():
        return choose([*"1235", "-1", "1:2", "n", names[-1], names[-1], "x > 1", ""])

    forms = [
        lambda: f"{choose('xyz')} <- {value()}",
        lambda: f"n <- {choose(['length(x)', 'n + 1', 'n - 1', 'sample(3, 1)', 'sum(!is.na(y))'])}",
        lambda: f"{choose('xy')} <- {choose(['x', 'y', 'x[1:2]', 'y[-1]', 'm[1, ]', 'f(x)', 'n <- 2'])}",
        lambda: f"{choose('xy')}[{subscript()}] <- {choose([value(), choose(NUMBERS), names[-1]])}",
        lambda: f"m[{choose('12')}, {choose(['', '1', '2'])}] <- {choose([*NUMBERS, 'n'])}",
        lambda: f"{choose(LIST_PARTS)} <- {choose(['x', 'y', '1', 'n'])}",
        lambda: choose(
            ["x <- l$a", "y <- l[[2]]", "k <- l", "l <- k", "l <- list(a = x, b = x)", "k$a[1] <- 6"]
        ),
        lambda: f"print({value()})",
    ]
    if depth > 0:
        forms += [
            lambda: f"for (i in {choose(SEQUENCES)}) {{ {body('i')} }}",
            lambda: f"if ({choose(CONDITIONS)}) {{ {body()} }} else {{ {body()} }}",
            lambda: (
                f"j{depth} <- 0; while (j{depth} < 3) {{ j{depth} <- j{depth} + 1; {body(f'j{depth}')} }}"
            ),
        ]
    return choose(forms)()


def program(choose):
    """A script, given a function that picks one of a list."""
    start = f"x <- {choose(VECTORS)}; y <- {choose(VECTORS)}; n <- {choose('0123')}; m <- {choose(MATRICES)}"
    start += f"; z <- {choose(NUMBERS)}; l <- k <- list(a = x, b = 1:2)"
    function = choose(
        [
            "v",
            "{ v[1] <- 9; v }",
            "{ x <- x[1]; v + x }",
            "v[1]",
            "1 / v",
            "-v * v + 1",
            "if (length(v) > 1) v[2] else v^2",
            "{ y[2] <<- 4; 1 }",
        ]
    )
    lines = [statement(choose, 2, VARIABLES) for _ in range(choose([2, 3, 5]))]
    return "\n".join(
        ["set.seed(1)", start, f"f <- function(v) {function}", *lines, "x; y; z; n; m; l; k", ""]
    )


@st.composite
def programs(draw):
    return program(lambda choices: choices[draw(st.integers(0, len(choices) - 1))])
