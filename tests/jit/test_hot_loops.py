"""Whole programs do the same with automatic compilation on and off."""

import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path
from unittest import mock

import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st

from rstyle import c, replicate, runif, sapply, set_seed
from rstyle.jit.auto import runner
from rstyle.jit.auto.runner import Runner
from rstyle.language.problems import TranslationError
from rstyle.translate import translate
from tests.jit.comparing import LIBRARY, check, compiled, handing_over
from tests.translate import strategies

ALL_ON_THE_MACHINE = {
    "metropolis": """
        y <- c(1.2, -0.3, 2)
        post <- function(m, s = 2) if (s <= 0) -Inf else sum(dt((y - m) / s, 3, log = TRUE))
        chain <- numeric(50); accepted <- 0L
        for (i in 2:41) {
          new <- rnorm(1, chain[i - 1])
          if (log(runif(1)) < post(new) - post(chain[i - 1])) {
            chain[i] <- new; accepted <- accepted + 1L; next
          }
          chain[i] <- chain[i - 1]
        }""",
    "in a function, with named columns": """
        gibbs <- function(n, target) {
          out <- matrix(NA, n, 2, dimnames = list(NULL, c("a", "b"))); p <- c(a = 0, b = 1)
          for (i in 1:n) { for (j in 1:2) p[j] <- target(p[3 - j]); out[i, ] <- p }
          out
        }
        draws <- gibbs(40, function(other) rnorm(1, other / 2))""",
    "growing vectors": "x <- c(); y <- NULL; for (i in 1:40) { x <- c(x, rpois(1, 2)); y[i] <- x[i] > 1 }",
    "copies stay copies": """
        bump <- function(v) { v[1] <- v[1] + 1; v }; x <- c(1, 2)
        for (i in 1:40) { old <- x; x <- bump(x); x[2] <- old[1]; part <- x[1:2]; x[1] <- x[1] * 1.5 }""",
    "outer assignment": """
        counter <- function() { n <- 0; function() { n <<- n + 1; n } }
        a <- counter(); b <- counter(); seen <- integer(3); note <- function(k) seen[k] <<- seen[k] + 1L
        z <- replicate(40, { note(sample(3, 1)); a() + b() * a() }); a(); b()""",
    "while": "n <- 0; while (n < 40) { n <- n + 1; repeat { u <- runif(1); if (u > 0.5) break } }",
    "lists": """
        d <- data.frame(x = 1:5, y = c(2, 1, 4, 3, 7)); step <- function(k) list(mean = mean(d$y[-k]), k = k)
        z <- lapply(rep(1:5, 8), function(k) step(k))""",
    "matrices": """
        X <- cbind(1, 1:6)
        z <- replicate(40, { y <- X %*% rnorm(2) + rexp(6)
          solve(t(X) %*% X, t(X) %*% y) + chol(diag(2)) %*% y[1:2] })""",
    "mixed results": "z <- sapply(1:40, function(i) if (i < 9) i else if (i %% 3) i > 19 else NA)",
    "strings": """
        states <- c("sun", "rain"); P <- matrix(c(.8, .4, .2, .6), 2, dimnames = list(states, states))
        s <- character(41); s[1] <- "sun"; days <- c(sun = 0, rain = 0)
        for (i in 2:41) { s[i] <- sample(states, 1, prob = P[s[i - 1], ]); days[s[i]] <- days[s[i]] + 1 }""",
    "a state in a list": """
        move <- function(state, by) { state$at <- state$at + with(by, rnorm(2, sd = size)); state }
        state <- list(at = c(0, 0), n = 0); trail <- NULL
        for (i in 1:40) { state <- move(state, list(size = i)); trail <- rbind(trail, state$at) }""",
    "arrays, lists and frames that are filled": """
        a <- array(0, c(40, 2, 2)); l <- list(); d <- data.frame(u = numeric(40)); before <- list(a, l, d)
        for (i in 1:40) { a[i, 1, ] <- runif(2); l[[i]] <- a[i, , ]; d$u[i] <- i; d[i, 1] <- d$u[i] / 2 }""",
    "further arguments": """
        run <- function(f, ...) { s <- 0; for (i in 1:40) s <- s + f(i, ...); s }
        g <- function(i, a = 1, b = 2) { stopifnot(i > 0); i * a - b }
        z <- c(run(g, 3), run(g, b = 5), run(g))""",
    "nested sapply": """
        z <- replicate(40, { m <- replicate(3, rnorm(4))
          sapply(apply(m, 1, sd), function(s) s + runif(1)) })""",
    "calls that Python answers once": """
        f <- function(n, type = c("aa", "bb")) { type <- match.arg(type); v <- seq(0, 1, length.out = n)
          v[1] <- v[1] + runif(1); switch(type, aa = sum(v), bb = quantile(v, 0.3)) }
        z <- sapply(1:40, function(i) f(2 + i %/% 9, if (i %% 7) "a" else "b"))""",
    "the layout of a matrix with attributes": """
        X <- structure(matrix(rnorm(600), 20), unit = "m"); v <- rnorm(30)
        for (i in 1:40) { X[1, 1] <- i; y <- X %*% v }""",
    "ranks": "z <- replicate(40, rank(runif(4)))",
    "matrices into rows and blocks": """
        m <- matrix(0, 41, 4)
        for (i in 1:40) { m[i, ] <- matrix(rnorm(4), 2^(i %% 3)); m[i + 0:1, 1:2] <- matrix(runif(4), 2) }""",
    "mapply": "z <- outer(1:8, seq(0.5, 2.5, 0.5), Vectorize(function(n, k) sum(dpois(0:n, k))))",
    "rows": "z <- apply(matrix(rnorm(120), 40), 1, function(row, k) median(row) * k, k = 2)",
    "names that are looked at": """
        x <- c(a = 3, b = 1, c = 2, d = 5); seen <- character(40)
        for (i in 1:40) { s <- sample(x); seen[i] <- names(s)[1]; z <- s["b"] + x[c(1, 5)] }""",
    "names that last": """
        x <- c(a = 3, b = 1, c = 2, d = 5); top <- 0; all <- NULL
        for (i in 1:40) { s <- sample(x, 2); u <- runif(1); if (u > top) { top <- u; best <- s } }
        for (i in 1:40) all <- c(all, sample(x, 2))
        z <- replicate(40, sample(x, 2), simplify = FALSE)""",
    "names in a loop that ends by itself": """
        x <- c(a = 3, b = 1, c = 2, d = 5); n <- 0
        while (n < 40) { s <- sample(x); n <- n + 1 }
        repeat { r <- sort(x * runif(4)); n <- n + 1; if (n > 70) break; q <- r[2:3] }""",
    "functions that a function's loop defines": """
        f <- function(n) { for (k in 1:n) s <- sapply(1:3, function(j) { a <- j; a * k }); s }
        z <- replicate(40, f(sample(3, 1)))""",
    "factors with NA or unused levels": """
        f <- factor(c("u", NA, "v", "u"), levels = c("v", "w", "u")); g <- f[-2]
        for (i in 1:40) { p <- sample(f); a <- p == "u"; b <- sample(g) != "x"; k <- table(sample(g, 2)) }""",
}
NAMED = """x <- setNames(rnorm(30), paste0("s", 1:30)); g <- rep(1:3, 10); f <- factor(c("t", "c", "p")[g])
    D <- as.matrix(dist(x)); means <- tapply(x, g, mean); n <- table(g); out <- numeric(400)
    series <- ts(rnorm(9), start = 1990); d <- data.frame(a = c(0, 0), b = 1:2)"""
WITHOUT_PYTHON = [
    "k <- sample(30); E <- D[k, k]; out[i] <- cor(D[lower.tri(D)], E[lower.tri(E)])",
    "E <- D[sample(30), ]; diag(E) <- 0; out[i] <- sum(E[row(E) > col(E)]) + max(apply(E, 1, sd))",
    "s <- sample(x, replace = TRUE); out[i] <- quantile(s, 0.9) - s[sample(30, 1)] + rank(s)[1]",
    "means[2] <- rnorm(1); out[i] <- sum((x - means[g])^2) + sum(rnorm(3, means, 1 / sqrt(n)))",
    "out[i] <- sum(unlist(lapply(sample(5), function(s) seq(s, 9, by = 2))))",
    "m <- do.call(rbind, lapply(1:3, function(j) c(a = j, b = runif(1)))); out[i] <- sum(m[, 'b'])",
    "p <- sample(f); m <- tapply(x, p, mean); out[i] <- m['t'] - mean(x[p == 'c']) + table(p, f)[1, 2]",
    "out[i] <- max(tapply(x, sample(g), sum)) + max(sapply(split(rnorm(30), f), var))",
    "out[i] <- max(table(sample(365, 23, TRUE))) + table(factor(sample(3, 5, TRUE), levels = 1:3))[2]",
    "v <- sapply(1:3, function(j) { u <- runif(j); u * i }); out[i] <- max(0, unlist(v), round(v[[1]], 1))",
    "s <- series[sample(9)]; r <- c(mean(s), sum(series * s)); names(r) <- c('a', 'b'); out[i] <- r['b']",
    "l <- list(1, 2); for (j in 1:2) l[[j]] <- runif(j + 1); out[i] <- max(rle(l[[2]] > 0.5)$lengths)",
    "if (i %% 50 == 0) d$a[1] <- i; out[i] <- d$a[1] + d[['b']][2]",
    "u <- runif(4); out[i] <- sum(outer(u, x, '>')) + sum(outer(u, u, function(a, b) abs(a - b)))",
]
PARTLY = {
    "printing": "s <- 0; for (i in 1:40) { s <- s + runif(1); if (i %% 15 == 0) cat(i, s, '\\n') }",
    "a warning": "x <- numeric(40); for (i in 1:40) x[i] <- sqrt(37 - i + runif(1))",
    "a handler": "tryCatch(for (i in 1:40) x <- rnorm(1, 0, 30 - i), warning = function(w) i)",
    "an error": "f <- function(k) {\n m[k, 1] }\nm <- diag(30)\nfor (i in 1:40) {\n s <- runif(1) +\n f(i) }",
    "a missing condition": "x <- c(1:30, NA); for (i in 1:40) { u <- runif(1); if (x[i] > u) n <- i }",
    "a variable with no value": "f <- function(i) { if (i < 30) v <- i; v }; z <- sapply(1:40, f)",
    "an early return": "f <- function() { for (i in 1:40) if (runif(1) < 0.02 || i > 30) return(i); 0 }; f()",
    "a new function": "f <- sqrt; s <- 0; for (k in 1:2) { for (i in 1:20) s <- s + f(i); f <- log }",
    "a seed in the loop": "s <- 0; for (i in 1:40) { if (i == 20) set.seed(2); s <- s + runif(1) }",
    "kinds of NA": "z <- lapply(list(NA, NA, NA, NA_integer_, NA, NA_real_), function(e) e)",
    "functions that the loop defines": """
        for (i in 1:40) { if (i %% 9) f <- function(a) { b <- a; b + i } else f <- function(a) { b <- a; -b }
          g <- function(a, by = 2) a * by; z <- g(runif(1)) }
        z <- c(z, f(1), g(1))
        h <- function(k, f) { for (i in 1:9) { f <- function(a) a + k; z <- f(i) }; f }; h(2, h(1, 0))(0)""",
    "an empty group": "for (i in 1:40) z <- tapply(1:4, factor(sample(2, 4, TRUE), levels = 1:2), sum)",
    "no items": "for (i in 1:40) z <- unlist(lapply(seq_len(i %% 5), function(j) rep(j, j - 1)))",
    "an error after names were forgotten": """
        x <- c(a = 3, b = 1, c = 2); m <- diag(30); for (i in 1:40) { u <- m[i, 1]; s <- sample(x) }""",
    "integers that grow": "n <- 1L; for (i in 1:80) n <- n * 3L",
}


@pytest.mark.parametrize("name", ALL_ON_THE_MACHINE)
def test_the_machine_takes_every_turn(name):
    seen, turns = check(translate(ALL_ON_THE_MACHINE[name]))
    assert turns >= 40 and not seen["error"]


@pytest.mark.parametrize("body", WITHOUT_PYTHON)
def test_labels_factors_and_lists_need_python_only_at_first(body):
    with mock.patch.object(Runner, "_call", autospec=True, side_effect=Runner._call) as calls:
        seen, turns = check(translate(f"{NAMED}\nfor (i in 1:400) {{ {body} }}"))
    assert turns >= 399 and not seen["error"] and calls.call_count < 400


@pytest.mark.parametrize("values", ["TRUE, NA", "NA, TRUE", "1L, NA", "NA, 1L", "NA, 1.5", "NA, 'a'"])
@pytest.mark.parametrize("size", [1, 2])
def test_a_sample_of_na_says_nothing_of_other_samples(values, size):
    check(translate(f"x <- c({values}); z <- lapply(1:40, function(i) sample(x, {size}, TRUE))"))


@pytest.mark.parametrize("bind", ["cbind", "rbind"])
@pytest.mark.parametrize("first", ["ts(1:2)", "ts(diag(2))", "data.frame(a = 1:2, b = 3:4)"])
@pytest.mark.parametrize("arguments", ["x, 1", "x, i * 2", "x * i, x", "x, i", "k = x, -i", "x, x", "x, u.v"])
def test_bound_columns_are_named_after_the_same_code(bind, first, arguments):
    check(translate(f"x <- {first}; u.v <- 1:2; for (i in 1:9) z <- {bind}({arguments})"))


@pytest.mark.parametrize("name", PARTLY)
def test_python_takes_the_turns_that_need_it(name):
    assert check(translate(PARTLY[name]))[1] > 0


SOLVED = {
    "optim": "f <- function(p, x) -sum(dnorm(x, p['m'], p[2], TRUE)); optim(c(m = 0, 9), f, x = rnorm(9))",
    "a warning": "optim(c(0, 0.01), function(p) -sum(dnorm(c(0, 0.001), p[1], p[2], TRUE)))",
    "a gradient that assigns": """
        k <- 1; gr <- function(p) { k <<- k + 0.1; 2 * (p - k) }
        optim(c(5, 6), function(p) sum((p - k)^2), gr, method = "BFGS", control = list(maxit = 5))""",
    "a branch that prints": "optimize(function(x) { if (x > 1) print(x); (x - 0.9)^2 }, c(0, 2))",
    "nested": """
        inner <- function(s) integrate(function(x) sapply(x, function(m) prod(dnorm(1:3, m, s))), -9, 9)$value
        integrate(Vectorize(inner), 1, 2)""",
    "an integrand for single points": "y <- 1:3; integrate(function(m) exp(-sum((y - m)^2)), -9, 9)",
    "a peak that is sought": "m <- 5012.3; integrate(function(x) dnorm(x, m, 1e-4), -Inf, Inf)",
    "others": "f <- function(x, a) (x - a)^2 - 1; uniroot(f, c(2, 9), a = 2)$root; nlm(f, 0, 3)",
}


@pytest.mark.parametrize("name", SOLVED)
def test_the_machine_answers_a_solver(name):
    with mock.patch.object(Runner, "start_one", autospec=True, side_effect=Runner.start_one) as asked:
        assert not check(translate(SOLVED[name]))[0]["error"]
    assert asked.called


LOOPS = [
    "for (turn in 1:4) {{\n{}\n}}",
    "r <- replicate(4, {{\n{}\nx }})",
    "g <- function(x, y) {{ for (turn in 1:4) {{\n{}\n}}; list(x, y, z, n, m) }}; r <- g(x, y)",
]


def test_generated_programs_do_the_same_on_and_off(request):
    turns = []

    @settings(max_examples=3000 if request.config.getoption("--every-kernel") else 100)
    @given(st.sampled_from(LOOPS), st.randoms(use_true_random=True))
    def compare(loop, random):
        lines = strategies.program(random.choice).splitlines()
        start, body, end = lines[:3], "\n".join(lines[3:-1]), lines[-1]
        silent = body.replace("print(", "w <- (")  # since a loop that always prints is left to Python
        try:
            python = translate("\n".join([*start, loop.format(silent), end]))
        except TranslationError:
            reject()
        turns.append(check(python)[1])

    compare()
    assert sum(turns) > len(turns) / 2


@pytest.mark.parametrize(
    ("body", "is_compiled"),
    [
        ("total = 0\n    while 0 <= total < 3: total += runif(1)\n    return total", True),
        ("return 2 ** (60 + sample(3, 1).item())", False),
        ("return int(runif(1) * 3) ** 70 + 1 // int(runif(1) * 9)", True),
        ("view = y[:2]; y[0] = runif(1); return view[0]", False),
        ("alias = y; alias += 1; return y[0]", False),
        ("return np.ones(2, bool)[0] + (runif(1) < 0.5)", False),
        ("return (runif(1) < 0.5) + (runif(1) < 0.5)", True),
        ("return next(_ticket) + runif(1)", False),
        ("return sum(each for each in y)", False),
    ],
)
def test_python_written_by_hand(body, is_compiled):
    start = "import numpy as np\ny = c(1, 2, 3); _ticket = iter(range(99))\n"
    python = f"{start}def trial():\n    {body}\nz = replicate(30, trial)"
    assert bool(check(python, translated=False)[1]) == is_compiled


@pytest.mark.parametrize(
    "python",
    [
        "z = replicate(9, lambda: rank(c(1, 1, 1), ties_method='random'))",
        "z = replicate(9, lambda: rank(c(1, 1, 1), True, 'random'))",
        "z = sapply([list_(1, c(1, 2)), [[1], [2, 3]]], lambda ragged: 1)",
        "z = lapply(range(1 - 2**53, 2**53, 2**51 + 1), lambda k: k)",
        "z = lapply(range(9), lambda i: array(0, c(2, 2, 2))); z[4][0, 0, 0] = 5",
        "z = lapply(range(9), lambda i: list_(a=list_(1, 2), b=runif(1))); z[4].a[0] = 5",
        "__k, _A__k = 7, 2\nclass A:\n    f = lambda i: i * __k\nz = sapply(range(9), A.f)",
    ],
)
def test_draws_items_names_and_results_are_not_mistaken(python):
    assert not check(python, translated=False)[0]["error"]


def test_a_row_is_assigned_without_a_copy_of_its_matrix():
    python = translate("m <- matrix(0, 200, 3); for (i in 1:200) m[i, ] <- matrix(rnorm(3), 3)")
    with mock.patch.object(Runner, "_call", autospec=True, side_effect=Runner._call) as calls:
        assert check(python)[1] == 200
    assert calls.call_count < 20


def test_a_source_that_has_changed_is_not_used(tmp_path):
    file, names = tmp_path / "model.py", {}
    exec(compile("f = lambda x: x + 1\n", str(file), "exec"), names)
    file.write_text("f = lambda x: x + 2\n")
    with handing_over("always") as counts:
        assert sapply(c(1, 2), names["f"]).tolist() == [2, 3]
    assert not counts


def test_only_hot_loops_are_handed_over():
    runner.MACHINE.get()
    assert check("s = 0\nfor i in range(100): s = s + i", mode="auto")[1] == 0
    assert check("s = 0\nfor i in range(10**6): s = (s + i) % 7", mode="auto")[1] > 10**5


def test_threads_share_a_function():
    results = {}

    def work(k):
        results[k] = sapply(range(3000), lambda i: i * k).tolist()

    with handing_over("always") as counts:
        threads = [threading.Thread(target=work, args=(k,)) for k in range(4)]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
    assert results == {k: [i * k for i in range(3000)] for k in range(4)} and sum(counts) == 12000


def test_ctrl_c_stops_an_endless_turn():
    code = compiled("for i in range(2):\n    while runif(1) < limit: pass")
    with handing_over("always"):
        exec(code, LIBRARY | {"limit": 0.5})
        threading.Timer(0.1, signal.raise_signal, [signal.SIGINT]).start()
        began = time.monotonic()
        with pytest.raises(KeyboardInterrupt):
            exec(code, LIBRARY | {"limit": 2.0})
    assert time.monotonic() - began < 10
    set_seed(1)
    assert replicate(1, lambda: runif(1)) == pytest.approx(0.2655087)


def test_the_command_names_the_line_of_an_error_either_way(tmp_path):
    (tmp_path / "a.R").write_text("m <- diag(30)\nfor (i in 1:40) {\n  s <- runif(1)\n  s <- m[i, 1]\n}\n")
    for mode in "always", "off":
        environment = os.environ | {"RSTYLE_AUTOJIT": mode, "PYTHONPATH": str(Path(__file__).parents[2])}
        command = [sys.executable, "-m", "rstyle", "run", "a.R"]
        done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
        assert done.returncode == 1 and done.stderr.startswith("a.R:4: Error")


def test_leaving_an_element_out_keeps_the_others_names():
    check("x = c(a=1, b=2, c=3, d=4)\nfor i in range(2, 5):\n    z = r_index(x, -i)\n")
