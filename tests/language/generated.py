"""Random R source, from a seeded generator."""

NAMES = ["a", "x", "n.obs", "a_rather_long_name", "`two words`", "θ"]
CONSTANTS = r'1 2L 0.25 1e5 1e-20 123456.789 0x1.8p1 TRUE NULL NA Inf "a\"b\n"'
OPERATORS = "+ - * / ^ %% %/% %in% %*% : < == >= & && | || ~ <- <<-"
FORMS = [
    "(@)", "(@)", "-@", "!@", "~@", "f(@)", "g(@, n = @, @)", "m[@, ]", "m[[@]]", "m[@, @, drop = @]",
    "(@)$name", "stats::h(@)", "(@)(@)", "if (@) @", "if (@) @ else @", "{@; @}", "{@}",
    "if (@) {@} else {@}", "function(u, v = @) @", "for (i in @) @", "while (@) {@; next}", "repeat {@}",
    "(@) |> f(@)", "(a = @)",
]  # fmt: skip
FUNCTIONS = """exp log sin cos tan sinh cosh tanh sqrt pnorm dnorm asin acos atan gamma lgamma digamma
    trigamma log1p expm1 log2 log10 sinpi cospi tanpi factorial lfactorial"""


def filled(form, part):
    first, *rest = form.split("@")
    return first + "".join(part() + piece for piece in rest)


def any_code(random, depth):
    """An expression in any of R's syntax. A few are not R, as `a < b < c` is not."""
    if not depth or random.random() < 0.1:
        return random.choice(NAMES + CONSTANTS.split())
    form = random.choice(FORMS) if random.random() < 0.6 else f"@ {random.choice(OPERATORS.split())} @"
    return filled(form, lambda: any_code(random, depth - 1))


def formula(random, depth):
    """An expression that `D` can differentiate."""
    if not depth or random.random() < 0.1:
        return random.choice(["x", "x", "x", "a", "1", "2", "3", "0.5"])
    forms = [
        "@ + @",
        "@ - @",
        "@ * @",
        "@ / @",
        "(@)^2",
        "@^@",
        "(@)",
        "-@",
        random.choice(FUNCTIONS.split()) + "(@)",
    ]
    return filled(random.choice([*forms, forms[-1]]), lambda: formula(random, depth - 1))
