"""Random data and formulas, as R code: unbalanced, with empty cells, gaps, weights and collinear columns."""

import numpy as np

NUMBERS = ["x", "z", "log(p)", "I(x^2)", "poly(p, 2)", "cbind(z, p)", "twice", "scale(z)"]
FACTORS = ["a", "b", "o", "l", "factor(k)"]
FAMILIES = {"poisson": "count", "binomial": "cbind(count, 9)", "quasipoisson": "count", "Gamma(log)": "size"}


def vector(values):
    return f"c({', '.join(map(str, values))})"


def data(rng):
    n = int(rng.integers(45, 90))

    def numbers(values, gaps=0.0):
        return vector("NA" if rng.random() < gaps else round(value, 3) for value in values.tolist())

    def categories(levels):
        return vector(
            f'"{level}"' for level in rng.choice(list(levels), n, p=rng.dirichlet([4] * len(levels)))
        )

    x, gaps = rng.normal(2, 1, n), rng.choice([0, 0.04])
    y, k = (x + rng.normal(size=n)) * 10.0 ** rng.integers(0, 4), rng.integers(1, 4, n)
    return f"""d <- data.frame(
      y = {numbers(y, gaps)}, x = {numbers(x, gaps)},
      z = {numbers(rng.normal(size=n))}, p = {numbers(rng.uniform(1, 9, n))}, k = {numbers(k)},
      a = {categories("abc")}, b = factor({categories("uvwx")}), o = ordered({categories("123")}),
      l = {categories("ny")} == "y", w = {numbers(rng.integers(0, 9, n) / 2)},
      count = {numbers(rng.poisson(np.exp(1.5 + x / 4)) + 1)}, size = {numbers(rng.gamma(9, np.exp(x / 4)))})
    d$twice <- 2 * d$z - d$x"""


def right_side(rng):
    names = rng.permutation(NUMBERS + FACTORS * 2).tolist()
    forms = [
        "{} + {}",
        "{} * {}",
        "{} + {}:{}",
        "{} / {}",
        "{} + {} %in% {}",
        "({} + {} + {})^2",
        "{}:{}",
        "{}",
    ]
    forms += ["{0} * {1} + {2} - {0}", "{} * ({} + {})", "{} + {} + {} + {}"]
    return rng.choice(forms).format(*names) + rng.choice(["", "", "", " - 1", " + offset(z/9)"])


def options(rng):
    choices = [", weights = w", ", subset = p > 2", ", na.action = na.exclude", ", offset = p/20"]
    return "".join(choice for choice in choices if rng.random() < 0.2)


def program(seed):
    """A third of them fit a generalised model."""
    rng = np.random.default_rng(seed)
    lines = [data(rng)]
    if rng.random() < 0.3:
        lines.append(f'options(contrasts = c("{rng.choice(["contr.sum", "contr.helmert"])}", "contr.poly"))')
    if seed % 3:
        lines.append(f"fit <- lm(y ~ {right_side(rng)}, d{options(rng)})")
        # R forgets the offset if it drops the last column.
        lines.append('if (is.null(fit$offset) || any(diff(fit$assign))) drop1(fit, test = "F")')
        lines.append('confint(fit); predict(fit, d[1:3, ], interval = "confidence")')
    else:
        family = rng.choice(list(FAMILIES))
        lines.append(f"fit <- glm({FAMILIES[family]} ~ {right_side(rng)}, {family}, d{options(rng)})")
        lines.append('drop1(fit, test = "Chisq"); predict(fit, d[1:3, ], type = "response")')
    return "\n".join(
        [*lines, "fit; summary(fit); anova(fit); head(fitted(fit)); colnames(model.matrix(fit))"]
    )
