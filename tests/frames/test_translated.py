"""Scripts with data frames print what R prints, and read as plain Python."""

# ruff: noqa: E501 (a script is a line)

import contextlib
import io
import linecache
import warnings

import pytest

from rstyle.language.lookup import ATTACHED
from rstyle.translate import translate
from tests.translate.running import body

SETUP = 'd <- data.frame(id = 1:4, dose.mg = c(0.5, 2, NA, 1), site = c("n", "s", "n", "s"), time = c(9, 7, 8, 6))\n'
SCRIPTS = """
x <- c(a = 1, b = -2); replace(x, x < 0, NA); replace(x, "z", "u"); replace(x, which.max(x), 0); x; replace(d, d == 1, NA); d
s <- sweep(d[c(1, 4)], 2, c(1, 7)); s; s$time; s[2]; length(s); s[s > 1] <- 0; s; sweep(s, 1, 1:4, "/"); sweep(s, 2, 0:1, ">")
a <- data.frame(k = c(10, 9, 100), u = 1:3); b <- data.frame(k = c("9", "100", "10"), v = 1:3); merge(a, b); merge(b, a); merge(a, transform(b, k = factor(k)))
dput(d); dput(head(iris, 2)); dput(mtcars[1:2, 1:3]); dput(letters); dput(NULL); dput(1:3)
f <- gl(2, 2); g <- gl(2, 1, 4); (f:g)[2]; h <- function(a, b) a:b; h(f, g); with(warpbreaks, table(wool:tension)); as.Date(1):as.Date(3)
set.seed(1); m <- matrix(round(runif(200), 1), 40); m[3, 2] <- NA; m[4, 1:2] <- Inf; m[5, ] <- 1 + 1:5 * 6e-6; max.col(m); runif(1); max.col(m, "first"); max.col(m, "last")
for (n in c(2, 4, 9)) print(abbreviate(c(state.name, rownames(mtcars)), n, named = FALSE))
abbreviate(names(iris), 3, strict = TRUE); abbreviate(c(" x y ", NA, "")); abbreviate(c("ant", "elephant"), dot = TRUE); abbreviate(names(swiss), use.classes = FALSE)
k <- 4:1; table(a = d$site, k); with(d, table(late = time > 7, site)); table(a = d$site, k, deparse.level = 0); table(a = d$site, k + 1)
options(stringsAsFactors = FALSE); str(data.frame(s = "a"))
mean(cars); paste(data.frame(f = factor("u"), n = 2)); f <- reorder(d$site, d$time); f[1:2]; g <- f; g[1] <- "s"; g
l <- reshape(d, direction = "long", varying = c(2, 4), v.names = "v", timevar = "t"); names(reshape(l, direction = "wide", v.names = "v")); names(reshape(l, direction = "wide", idvar = "id", timevar = "t", v.names = "v"))
l <- reshape(d[1:2], direction = "long", varying = 2, v.names = "v"); names(reshape(l, direction = "wide", idvar = "id", timevar = "time"))
d[2, ]; d[-1, 2]; d[, "site"]; d["id"]; d[[2]]; d[[2, "site"]]; d$do; d$none; d[d$dose.mg > 0.7, ]
d[order(-d$time), 1:3]; d[, c(TRUE, FALSE)]; d[2:3, "id", drop = FALSE]; d[1, , drop = TRUE]; d[cbind(1:2, 3:4)]
d$z <- d$id * 2; d$id[2] <- 9; d[["w"]] <- "k"; d$time <- NULL; d[6, ] <- list(1, 2, "w", 4, "z"); d
d[is.na(d)] <- 0; d[d$site == "n", "time"] <- -1; d[2, c("id", "site")] <- list(0, "q"); d[[1, 2]] <- 7; d
e <- data.frame(row_names = c("a", "b"), x = 1:2); e; cbind(e["x"], row_names = 3:4); do.call(data.frame, e); merge(e, e, by = "row_names")
row_names <- c("p", "q"); x <- 1:2; data.frame(row_names, x); cbind(d, row_names); eval(quote(data.frame(row_names = 1:2, check_names = 3)))
e <- d; e$id[1] <- 0; e[2, "time"] <- 0; x <- d$time; d$time[3] <- 0; d; e; x
f <- function(x) { x$id[1] <- 0; x[2, 1] <- 0; x }; f(d); d
names(d)[2] <- "dose"; rownames(d) <- letters[1:4]; colnames(d)[1] <- "k"; row.names(d)[1] <- "z"; d
d$site <- factor(d$site); levels(d$site) <- c("north", "south"); d$site[1] <- "south"; d; str(d)
d[] <- lapply(d, as.character); str(d); d[1:2] <- lapply(d[1:2], as.numeric); sapply(d, class)
for (i in seq_len(nrow(d))) d$u[i] <- d[i, "time"]^2; d; for (column in d) print(column); for (n in names(d)) cat(n, "")
r <- NULL; for (i in 1:3) r <- rbind(r, data.frame(i, square = i^2)); r
r <- data.frame(a = numeric(0), b = character(0)); for (i in 1:2) r[i, ] <- list(i, "x"); r[nrow(r) + 1, ] <- c(5, "y"); r
x <- 1:2; y.z <- c("a", "b"); data.frame(x, y.z); data.frame(n = 3:4, x); data.frame(1:2, d$id[1:2], log(x), `a b` = 1)
m <- matrix(1:4, 2); l <- list(u = 1:2); e <- d[1:2, 1:2]; data.frame(m, l, e); data.frame(k = 0, e, m = m)
e <- d[1:2, ]; v <- 4:1; rbind(d, e); cbind(d, v); cbind(k = 0, d, v); rbind(a = e, b = e); rbind(e, e, make.row.names = FALSE)
do.call(rbind, split(d, list(d$site, d$id > 2))); do.call(data.frame, list(a.b = 1, c = 2)); d[do.call(order, d[3:4]), ]
n <- d[c(1, 4)]; g <- log(n); h <- g; h[1, 1] <- 5; g[1, ]; g[, 2]; g[2]; g$id; h; (n * 2)[2, "time"]; cumsum(n)[[1]]
u <- duplicated(d[3]); u[4]; d[!u, ]; length(u); a <- is.na(d); a[3, 2]; a[7]; t(d[c(1, 4)])[2, 3]; head(d, 2)[2]; rev(d)[1]
with(d, tapply(dose.mg, site, mean, na.rm = T)); with(d, time / id); with(d[1:2, ], sum(id)); with(list(a = 2), a + pi)
id <- 100; k <- 2; with(d, id * k); f <- function(time, p) with(d, time + p); f(0, 1); time <- with(d, time); time
with(d, { m <- mean(id); id <- id - m; print(id); m }); with(d, sapply(1:2, function(d) id[d])); with(d, table(site, id > 2))
with(d, for (i in id) cat(i, "")); with(d, invisible(id)); with(d, t.test(time, id))$data.name; with(d, data.frame(id, site))
subset(d, dose.mg > 0.5, select = c(id, site)); subset(d, time > 6, -site); subset(d, select = id:site); subset(d, , c(1, time))
cut <- 7; keep <- "site"; subset(d, time > cut, keep); subset(d[4:1, ], id > 1 & site == "s"); v <- 1:5; subset(v, v > 3)
d |> subset(id > 1) |> transform(z = id * 2) |> with(sum(z)); with(d, subset(data.frame(a = 1:4), a > id[2]))
transform(d, kg.day = dose.mg / time, id = NULL); stack(d, select = c(id, time)); subset(as.matrix(d[c(1, 4)]), TRUE, time)
within(d, { a <- id * 2; b <- a + 1; time[id > 2] <- 0; rm(site) }); within(d, id <- -id); within(d, if (FALSE) z <- 1)
attach(d); mean(time[id > 2]); tapply(id, site, sum); f <- function() dose.mg; f(); id[1] <- 0; id; d$id; detach(d)
site <- "mine"; attach(d); site; time <- time * 2; time; attach(list(id = 7)); id; detach(); id; detach("d")
attach(d); eval(quote(id + time)); local({ k <- 1; with(d, id + k) }); (function() with(d, { k <- 2; k }))(); detach(d)
e <- new.env(); e$k <- 1; k <- 2; with(e, k); assign("j", 3); with(d, id * j); with(d, tryCatch(log(site), error = function(e) id))
class(d) <- c("trial", "data.frame"); print.trial <- function(x, ...) { cat("Trial\\n"); NextMethod() }; d[1:2, ]; subset(d, id > 3); str(d)
d$day <- as.Date("2024-01-30") + d$id; d[d$day > "2024-02-01", ]; d[1, "day"] <- NA; d[order(d$day), ]; tapply(d$id, d$day, sum); split(d$day, d$site)
split(d$time, d$site) <- lapply(split(d$time, d$site), rev); split(d, d$id > 2) <- list(d[3:4, ], d[1:2, ]); d; anyDuplicated(d[3])
do.call(rbind.data.frame, list(list(a = 1, b = "x"), list(a = 2, b = "y"))); v <- 1:2; cbind.data.frame(v, s = "a"); na.fail(d[1:2, ])
as.data.frame.matrix(table(d$site, d$id)); ftable(d$site, d$id, dnn = c("s", "i")); deparse(data.frame(a = 1:2))
attach(d); time <- 0; time; rm(time); time; detach(d); w <- reshape(d[c(1, 2, 4)], direction = "wide"); reshape(w)[1:3, ]
for (i in 1:2) { x <- d$time; e <- d; d$time[i] <- 0; d$si[i] <- "z"; print(x); print(e) }; d; f <- function(p) { p$time[4] <- 1; p }; f(d); d
d$site <- factor(d$site); d[1, ] <- list(2.5, TRUE, "s", "late"); d[2, 3:4] <- list("w", NA); d[7, ] <- list(1L, 2, "n", 3); d; str(d)
f <- function() top <<- 2; f(); subset(d, id > top); for (s in c("n", "s")) print(subset(d, site == s, id)); lapply(1:2, function(k) subset(d, id == k)$time)
by(d[c(1, 4)], d$site, colMeans); by(d$time, list(s = d$site), sum); ave(d$time, d$site, FUN = function(x) x - min(x))
aggregate(d[c("id", "dose.mg")], by = list(site = d$site), FUN = mean, na.rm = TRUE); aggregate(d$id, d["site"], function(x) c(n = length(x), top = max(x)))
merge(d, data.frame(place = c("n", "w"), lat = c(60, 40)), by.x = "site", by.y = "place", all = TRUE)
expand.grid(p.hat = c(0.1, 0.5), 1:2); interaction(d$site, d$id > 1, drop = TRUE); with(d, ftable(site, id > 2, time > 7))
apply(d, 1, function(row) row["site"]); as.data.frame(table(d$site)); x <- c(2, 3); as.data.frame(x); print(d, row.names = FALSE)
l <- reshape(d, varying = c("dose.mg", "time"), v.names = "y", timevar = "what", direction = "long"); l; na.omit(l)[1:2, ]
"""


def printed(code):
    python, file = translate(code), f"<script {hash(code)}>"
    linecache.cache[file] = (
        len(python),
        None,
        python.splitlines(True),
        file,
    )  # so that calls see their own text
    with contextlib.redirect_stdout(io.StringIO()) as output, warnings.catch_warnings(action="ignore"):
        exec(compile(python, file, "exec"), {})
    return output.getvalue()


@pytest.mark.parametrize("script", SCRIPTS.strip().splitlines())
def test_as_in_r(r, script):
    assert printed(SETUP + script) == r.text(SETUP + script)
    assert not ATTACHED


@pytest.mark.parametrize(
    ("code", "python"),
    [
        ("x <- with(d, tapply(dose.mg, site, mean))", 'x = tapply(d["dose.mg"], d.site, mean)'),
        (
            "x <- subset(d, id %in% 1, select = c(id, site))",
            'x = subset(d, is_element(d.id, 1), select=c("id", "site"))',
        ),
        ("k <- 2; x <- with(d, sum(k))", 'x = sum(r_column(d, "k", lambda: k))'),
        (
            "d <- rev(d); d$id[2] <- 0",
            'd = r_assign_field(d, "id", r_assign(r_own_field(d, "id"), 2, value=0))',
        ),
        ("x <- rbind(d, d)", "x = rbind(d, d)"),
        ('e <- read.csv("f"); e$z <- 1', 'e = read_csv("f"); e = r_assign_field(e, "z", 1)'),
    ],
)
def test_known_columns_read_as_python(code, python):
    assert body(SETUP + code).endswith(python)
