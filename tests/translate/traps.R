## assignment copies
a <- b <- numeric(3); a[1] <- 1; b; kept <- a; a[2] <- 5; kept
v <- 1:5; part <- v[2:3]; v[2] <- 0; part; part[2] <- -1; v
m <- matrix(0, 2, 2); row <- m[1, ]; turned <- t(m); m[1, 2] <- 4; row; turned
l <- list(m = m); m[1, 1] <- 9; l$m; inner <- l$m; inner[2, 2] <- 3; l$m
## arguments are copies
spoil <- function(v) { v[1] <- -1; v }; x <- c(1, 2); spoil(x); x
same <- function(v) v; y <- same(x); y[2] <- 7; x; z <- same(x); x[1] <- 0; z
start <- function(v = c(1, 2)) v; s <- start(); s[1] <- 5; start()
keep <- function(v) { force(v); function() v }; get.x <- keep(x); x[2] <- 8; get.x()
## a loop keeps what it started with
x <- c(1, 2, 3); for (e in x) { x[3] <- 100; print(e) }
saved <- list(); for (i in 1:2) { x[1] <- i; saved[[i]] <- x }; saved
for (v in saved) { v[2] <- 0; print(v) }; saved[[1]]
## lists are changed in place, and still behave as values
v <- c(1, 2); l <- list(a = v, b = v); l$a[1] <- 0; l$n <- 1; l$n <- l$n + 1; l$c <- v; l$c[2] <- 5; l; v
old <- l; part <- l$b; l$b[2] <- 7; l[["a"]][2] <- 8; old$b; part; old$a; r <- rep(list(v), 2); r[[1]][1] <- 9; r
for (e in r) { r[[2]][2] <- -1; print(e) }; change <- function(s) { s$a[1] <- 4; s$z <- 1; s }; length(change(l)); l$a; length(l)
twice <- function() { w <- c(0, 0); list(w, w) }; p <- twice(); p[[1]][1] <- 1; p[[2]]; l <- list(long = 1:2); l$lo[1] <- 0; l
l <- list(1, 2); l[2:1] <- l; l; l[[2]] <- l; l[[c(2, 1)]] <- 5; l[[5]] <- 0; l; h <- hist(1:4, plot = FALSE); h$counts[1] <- 9; h$counts
## superassignment
memo <- c(1, 1); fib <- function(n) { if (is.na(memo[n])) memo[n] <<- fib(n - 1) + fib(n - 2); memo[n] }; fib(9); memo
counter <- function() { n <- 0; function() { n <<- n + 1; n } }; one <- counter(); two <- counter(); one(); one(); two()
tally <- c(0, 0); bump <- function(i) tally[i] <<- tally[i] + 1; before <- tally; bump(2); before; tally
tally + bump(1); replicate(2, { bump(1); tally })
set <- function() created <<- 5; set(); created
account <- function(sum) list(pay = function(x) sum <<- sum + x, show = function() sum); mine <- account(1); mine$pay(2); mine$show()
## what a branch learns of a variable is forgotten after it
limit <- 3; limit <- -1; x <- c(10, 20, 30); fs <- list(function(a) { if (a) { if (limit < 1) return(0) }; x[limit] }); fs[[1]](FALSE)
a <- 1; a <- 2; scaler <- function(k) function(x) k * x
twice <- scaler(a)
twice(4); f <- function(n) if (n == 0) 0 else c(n, f(n - 1))[1:2]; f(2)
## a global is read until a local hides it
level <- 10; f <- function() { level <- level + 1; level }; f(); level
g <- function(low) { if (low) level <- 0; level }; g(TRUE); g(FALSE)
x <- 1:3; h <- function() { x[2] <- 0; x }; h(); x
k <- function() { for (i in 1:2) level <- level * 2; level }; k()
late <- function(own) { if (own) later <- 1; later }; late(TRUE); later <- 2; late(FALSE)
## names
c <- 5; t <- 2; c(c, t); t(1:2); sd <- sd(1:3); sd; sapply(1:2, sd)
lambda <- 1; `my var` <- 2; my.var <- 3; my_var <- 4; range <- range(5); range(1:2); int <- 6; for (i in 1:2) print(lambda + `my var` + my.var + my_var + range + int)
pi; pi <- 3; pi; T; if (F) T <- 0; T
scaled <- function(x, mean, sd) (x - mean(x)) / sd + mean; scaled(1:3, sd = 2, mean = 1)
mean(1:2); mean <- function(x) base::mean(x) + 1; mean(1:2)
`%+%` <- function(a, b) paste(a, b); "a" %+% "b"
`second<-` <- function(x, value) { x[2] <- value; x }; v <- 1:3; second(v) <- 9; v
## integers behave as doubles
p <- 1; for (i in 1:25) p <- p * i; p
x <- 7; for (i in 1:5) x <- (1103515245 * x + 12345) %% 2^31; x
2^-2; 0^-1; 10^400; 2^62 + 1 - 2^62; 5 %/% 0; 5 %% 0; -5 %/% 2; 5.5 %% -2; 0 / 0; (-8)^0.5; Inf %/% 2; (-Inf)^0.5
set.seed(1); k <- rpois(2, 50); k^20; k^-1; k * 1e18; k[1] <- 0.5; k
z <- integer(2); z[1] <- 2.5; z; n <- 100000; n; 100000L; 0x10; 1e3L
## logicals count
b <- c(TRUE, FALSE, TRUE); b + b; b - b; b * b; -b; b / b; b^2; sum(b); TRUE + TRUE; -TRUE; b[2] <- 5; b
1 & 2; c(0, 2) | 0; !c(0, 2); !5; 3 && 2; xor(TRUE, FALSE)
## missing values
x <- c(1, NA, 3); x > 2; x[x > 2]; which(x > 2); !(x > 2); x > 2 & FALSE; x > 2 | TRUE; sum(x > 2); x == NA
NA && FALSE; NA || TRUE; NA && TRUE; if (x[2] > 0 || TRUE) 1; sqrt(-1) > 0; (0 / 0) == 1; x[9] < 1
x[x > 2] <- 0; x; ifelse(x > 0, 1, 2); b <- c(TRUE, FALSE); b[2] <- NA; b; b[4] <- TRUE; b
keep <- rep(NA, 3); for (i in 1:3) keep[i] <- i != 2; keep; c(10, 20, 30)[keep]
## vector subscripts
x <- c(a = 1, b = 2, c = 3); x[2]; x[-2]; x["c"]; x[c("a", "z")]; x[["b"]]; x[5]; length(x[0]); x[]; x[c(TRUE, NA)]; x[c(0, 2, NA)]
x["d"] <- 4; x; x[7] <- 1; x; x[-1] <- 0; x; x[] <- 2; x
y <- 11:15; y[-length(y)]; y[-5]; y[-9]; y[-(1:2)]; y[c(3, 1)]; y[2:1]; y[4:7]; y[1.9]; length(y[y > 99]); length(y[NULL]); y[order(-y)]; y[c(-1, -2, 0)]
y[c(TRUE, FALSE)] <- 0; y; y[2:3] <- c(7, 8); y; y[y > 7] <- -1; y; y[2] <- "a"; y; y[2] <- "longer"; y; y[7]; 5[1]
## matrix subscripts
m <- matrix(1:6, 2); m[2, ]; m[, 2]; m[, 2:3]; m[, -1]; m[1, 2, drop = FALSE]; m[, 1:1]; m[4]; m[m > 2]; m[cbind(1:2, 2:3)]; m[[2, 3]]; m[c(1, NA), ]
m[, c(TRUE, FALSE, TRUE)]; m[c(2, 1), c(3, 1)]; m[m > 4] <- 0; m; m[, 1] <- 9:8; m[1, ] <- 0; m; m[, 2:3] <- 1:4; m; m[cbind(1, 1)] <- 5; m
dimnames(m) <- list(c("a", "b"), c("x", "y", "z")); m["a", ]; m[, "y"]; m["a", "y"]; m["b", "z"] <- 0; m[, -1]; m[c("b"), , drop = FALSE]
a <- array(1:12, c(2, 3, 2)); a[2, 3, 1]; a[, , 2]; a[1, , ] <- 0; a[, 1, ]
## lists
l <- list(alpha = 1, beta = list(x = 1:2), 3); l$al; l[["al"]]; l$none; l[[3]]; l[c(1, 3)]; l[-1]; l[[c(2, 1)]]; l[["beta"]]$x
l$beta$x[2] <- 0; l$beta; l$alpha <- NULL; l[["new"]] <- "s"; l[4] <- 4; l[[2]] <- NULL; l; l[1:2] <- NULL; l
e <- NULL; e$a <- 1; e; e <- c(); e[["k"]] <- 2; e; v <- 1:2; v[2] <- list("a"); v; NULL[1]; list(a.b = 1, lambda = 2, names = 3)$names
## replacement functions
x <- 1:4; names(x) <- c("a", "b"); x; names(x)[3] <- "c"; x; names(x) <- NULL; dim(x) <- c(2, 2); x
m <- diag(2); other <- m; diag(m) <- 5:6; colnames(m) <- c("u", "v"); rownames(m) <- 1:2; m; other; is.na(other) <- 1; other
f <- factor(c("a", "b", "a")); levels(f)[1] <- "z"; f[2] <- "z"; f; f[-1]; f == "z"; c(10, 20)[f]
y <- x[1] <- 7; y; set <- function(v) v[1] <- 3; (set(1:2))
## recycling and matrices
1:6 + 1:2; 1:4 > 2:3; matrix(1:6, 2) * c(1, 10); 1:3 + matrix(1:6, 2); matrix(1:4, 2) == 1:2; numeric(0) + 1:2; NULL * 2; c(a = 1, b = 2) * c(1, 2, 3, 4)
1:2 %*% 1:2; 1:2 %*% t(1:2); diag(2) %*% 1:2; 1:2 %*% diag(2); 1:2 %o% 1:2; 2 %in% 1:3; "1" == 1; "a" < "B"
x <- 1:2; y <- 3:4; cbind(x, y); rbind(x, 0, x); out <- NULL; for (i in 1:2) out <- rbind(out, c(i, i^2)); out; c(a = 1, 2, a = 3); list(k = 1, 2)
## precedence
n <- 3; 1:n - 1; -1:n; -2^2; 2^-1^2; !1 == 2; 1 - 2 - 3; 1 - (2 - 3); 2 * 7 %% 4; (2^3)^2; 1:3 |> rev() |> sum(); -n %/% 2; 5 -> z; z; 2 ** 3
## loops
n <- 0; for (i in 1:n) print(i); for (i in seq_len(n)) print(i); for (i in 3:1) print(i); i; for (i in 0.5:2) print(i); for (i in 1:2.5) print(i)
for (e in matrix(1:4, 2)) cat(e, ""); for (e in "word") print(e); for (e in list(1, "a")) print(e); for (e in NULL) print(e); for (i in 1:2) { i <- i * 5; print(i) }
x <- c(4, 5); for (i in seq_along(x)) print(x[i]); i <- 1; while (i <= 3) { print(x[i]); i <- i + 1 }
set.seed(1); while ((u <- runif(1)) < 0.8) print(u)
## functions
f <- function(first, second = first * 2, ...) c(first, second, ...); f(1); f(sec = 1, 2); f(1, 2, 3, extra.one = 4); f(second = NULL, 1)
g <- function(x, n = length(x)) { x <- x[-1]; n }; g(1:5); h <- function(a, b) if (missing(b)) a else a + b; h(1); h(1, 2)
k <- function(a, b = 2) { b <- b + 1; if (missing(a)) b else a }; k(); k(7); w <- function(x, by = NULL) { if (is.null(by)) by <- 1; x * by }; w(2); w(2, 3)
pass <- function(...) seq(...); pass(0, 1, len = 3); outer.f <- function(...) f(...); outer.f(sec = 5, 1); (function(x) x + 1)(1); (\(x) x)(2)
sapply(1:2, f, first = 10); sapply(list(1:9), quantile, prob = 0.5); apply(matrix(c(1, 5, 3, 2), 2), 1, which.max); sapply(list(1:2, 3:4), "[", 2); sapply(1:2, `+`, 1)
adder <- function(n) function(x) x + n; adder(1)(2); fs <- list(f = f); fs$f(sec = 3, 1); local({ z <- 2; z * 2 }); sapply(list(1, NULL), is.null); outer(1:2, 1:2, "<")
## switch
f <- function(k) switch(k, a = , b = "early", c = { z <- 1; z + 1 }, "other"); f("a"); f("c"); f("q"); f(3); switch(2, "x", "y"); is.null(switch("z", a = 1)); switch("z", a = 1)
x <- switch(paste0("a", "b"), ab = 1, 2); x; switch(1.5 + 1, 10, 20)
## what is printed
quiet <- function() invisible(1); quiet(); (quiet()); sets <- function() y <- 2; sets(); says <- function() cat("said\n"); says(); shows <- function(x) print(x); shows(3); y <- shows(4); y
maybe <- function(x) if (x > 0) x; maybe(1); maybe(-1); if (FALSE) 1; if (TRUE) 2 else 3; { 1; 2 }; NULL; (z <- 3); invisible(4); sapply(1:2, print)
## the order of random draws
set.seed(1); f <- function(a, b) b - 2 * a; f(runif(1), rnorm(1)); rnorm(sd = runif(1), mean = rexp(1), n = 1); cor(runif(3), rnorm(3))
ifelse(runif(1) < 2, rnorm(1), rexp(1)); runif(1); x <- numeric(3); x[sample(3, 1)] <- runif(1); x; x[sample(5, 1)] <- runif(1); x
g <- function(x = runif(1)) { y <- runif(1); x - y }; g(); boot <- function(x) replicate(2, mean(sample(x, replace = TRUE))); boot(rnorm(4)); list(a = runif(1), runif(1))
pick <- function() if (runif(1) < 0.5) sin else cos; use <- function(fn, x) { u <- runif(1); fn(x + u) }; use(pick(), rnorm(1))
## strings stay strings
s <- 'say "hi"\\n'; s; cat("tab\there\n", '\u3042', '\x41\101', r"(a\b)", "\n"); nchar("\")\n__import__('os')"); c("a", "b") == "a"; letters[2:3]; max("word"); paste(NA_character_, .Machine$integer.max)
## arguments are followed to their first use
set.seed(1); inner <- function(v) mean(v); f <- function(x) inner(x) + runif(1); f(rnorm(3))
g <- function(x, n) { if (n < 0) stop("no"); s <- 0; for (i in 1:n) s <- s + x[i]; s }; g(rnorm(2), 2)
h <- function(x, first) { if (first) return(x[1]); x[2] }; h(runif(2), TRUE); k <- function(a, b) if (a > 0 && TRUE) b else -b; k(1, runif(1))
w <- function(x) { repeat { y <- x; break }; y }; w(runif(1)); for (u in list(1, 2)) { p <- if (u > 1) inner else function(v) v; print(p(runif(1))) }
## missing arguments
f <- function(a, b = 2) if (missing(b)) a else a + b; f(1); f(1, 5); g <- function(a) { if (missing(a)) a <- 0; if (!missing(a)) a }; h <- function(a) f(1, a); h(3)
k <- function(n = m + 1, m = 2 * 3) n; k(); k(m = 0); mapply(FUN = function(a, b) a - b, 1:2, a = 10); is.null(5); sapply(1:2, "==", 1); NA_character_
## assignments of every kind
x <- c(1, 2); x[] <- list(1, 2); x; v <- 1:2; v[[2]] <- 5; v; v[[3]] <- list(1); v; m <- matrix(0, 2, 2); m[[1, 2]] <- 1; m; m[, 1] <- TRUE; m
s <- character(2); s[2] <- "b"; s; s[4] <- "d"; s; n <- c(a = 1); n[c("b", "a")] <- 2:3; n; z <- 1:4; z[1:3] <- c(0, 9, 0); z
## logicals plus one are positions
x <- c(1, 2); c(10, 20)[(x[1] > 0) + 1]; c(10, 20)[(x > 1) + 1]; up <- x[1] > 0; x[1:(up + 1)]; x[up + 1] <- 0; x
## functions as values
sapply(1:2, `-`); f <- function(lambda, my.k = 0) lambda + my.k; do.call(f, list(lambda = 1, my.k = 2)); mapply(f, my.k = 1:2, MoreArgs = list(lambda = 1))
for (s in c("a", NA)) print(s); set.seed(1); g <- function(n, start = rnorm(1)) rep(start, n); g(2, runif(1))
## arguments wait for their first use
set.seed(1); f <- function(x) { u <- runif(1); x + 10 * u + x }; f(rnorm(1)); f(2); g <- function(y) f(y) + y; g(rexp(1)); sapply(1:2, f)
either <- function(a, b) if (a > 0) a else b; either(1, runif(1)); either(b = rnorm(1), a = rnorm(1)); either(1, print(5))
n <- 1; bump <- function(x) { n <<- n + 1; x }; bump(n); v <- c(1, 2); k <- function(a) { v[1] <<- 5; b <- a; v[1] <<- 0; b }; k(v)
walk <- function(n, at) if (n == 0) at else { u <- runif(1); walk(n - 1, at + u * rnorm(1)) }; walk(3, rnorm(1))
but <- function(i) { runif(1); w <- c(1, 2, 3); w[-i] }; but(runif(1) * 0 + 3); runif(1)
## Vectorize evaluates the arguments first
set.seed(1); f <- Vectorize(function(a, b) runif(1) * b - a); f(rnorm(1), runif(1)); f(b = rnorm(1), a = runif(1))
## some functions evaluate their second argument first
set.seed(1); tapply(rnorm(4), sample(2, 4, TRUE), sum); setNames(runif(2), sample(2)); findInterval(runif(2), sort(runif(3)))
combn(runif(3), sample(2, 1) + 1); approxfun(runif(3), runif(3), rule = 2)(0.5); sapply(1:2, function(i, z) z + i + runif(1), z = rnorm(1))
## results keep R's dotted names
r <- t.test(c(1, 2, 4)); r["p.value"]; r[3]; both <- unlist(r[c("statistic", "p.value")]); both; both["p.value"]
u <- unlist(uniroot(function(x) x - 1, c(0, 3))); u["f.root"]; u[["f.root"]]; c(4, 5)[[TRUE]]; as.double(2L)
## functions that print on some paths only
root <- function(x) if (x < 0) print("negative") else sqrt(x); root(4); root(-1); for (i in -1:0) root(i)
report <- function(x) { if (x < 0) return(NA); if (x == 0) return(invisible(1)); cat("ok\n"); y <- x }; report(-1); report(0); report(1)
down <- function(n) { if (n == 0) return(print(0)); if (n == 5) return(5); down(n - 1) }; down(2); down(6)
## integers are not doubles
1000 * 1000; c(100000L, 200000L); 50000L + 50000L; x <- 1:3; x[0] + 1L; which(x > 5); n <- 0; for (i in 1:1000) n <- n + 100; n; paste(100000, 100000L)
## types can be asked for
identical(1:2, c(1, 2)); identical(list(1L), list(1)); is.integer(length(1:2)); for (i in 1:2) print(is.integer(i + 1L)); is.integer(order(2:1)); f <- function(a, b) is.integer(a * b); f(2L, 3L); f(2L, 3)
## zeros have signs
1 / -0; z <- 0; 1 / -z; 1 / (z * -2); 1 / -0L; k <- integer(1); 1 / -k[1]; f <- function(v) 1 / -v; f(0); f(0L)
## a bare NA is logical
x <- 1:3; x[NA]; x[NA_integer_]; z <- NA; x[z]; for (up in c(1, NA) > 0) print(x[up]); is.numeric(NA); is.logical(c(NA, NA)); names(t.test(c(1, 2, 4)))[3]
## a loop over nothing sets its variable to NULL
k <- 5; for (k in seq_len(0)) 1; k; n <- 0; for (n in seq_len(n)) 1; n; for (i in seq(c())) print(i)
## an alternative that is not needed is not evaluated
ifelse(TRUE, 1, message("x")); ifelse(TRUE, 1, cat("x")); ifelse(FALSE, writeLines("x"), 2); l <- list(1); ifelse(TRUE, 1, l[[2]]); set.seed(1); ifelse(TRUE, 1, rWishart(1, 2, diag(2))); runif(1)
## factors and missing strings in loops
f <- factor(c(10, 20, 10)); sapply(f, as.numeric); f[f != "20", drop = TRUE]; s <- c("a", NA); unlist(lapply(s, is.na)); for (e in s) print(nchar(e))
g <- function(x, ...) { a <- list(...); mean(x, ...) }; g(c(1, NA, 3), na.rm = TRUE)
## the fields of a time
x <- as.POSIXlt("2020-02-03 04:05:06", tz = "UTC"); x$mday; x$min

## text, dates and complex numbers
s <- c("a_1", "bb_22", "c")
s[-grep("b", s)]; sapply(strsplit(s, "_"), `[`, 1); tools::file_path_sans_ext("a/b.R")
substr(s, 1, 1) <- "Z"; regmatches(s, regexpr("[0-9]", s)) <- "#"; s
d <- as.Date("2020-02-27") + c(0, 3, 40)
d[2] <- "2021-01-01"; d[5] <- d[1]; d
for (day in d[1:2]) print(day)
m <- mean(d[1:3]); if (m > d[1]) m + 1
x <- seq.Date(d[1], by = "month", length.out = 3); x[2] <- d[1]; x
w <- diff(x); units(w) <- "weeks"; w; as.POSIXlt(x)$mon; strptime("10:20", "%H:%M", tz = "UTC")$min
z <- 0i; for (i in 1:3) z <- z^2 + 0.3 + 0.2i; z
y <- numeric(2); y[1] <- sqrt(-1 + 0i); c(y, NA_complex_); 1i / 0; quote(a * 2i); eval(quote(3 * 2i))

## dates are not numbers
days <- seq(as.Date("2020-01-01"), by = "day", length.out = 2)
for (day in days) print(day)
print(days[2] - 1 == days[1])

## locals that are only computed with
f <- function(x) {
  a <- x[1]
  b <- x[2]
  (a + b) / (a - a)
}
print(f(c(TRUE, TRUE)))
print(f(c(u = -1, v = 0)))
print(f(3))
print(f(NULL))

## strings and factors among numbers
print(pmin("a", 2))
print(which.max(factor(c("a", "c", "b"))))

## known columns
print(mean(mtcars$mpg[mtcars$am == 0]))
print(sum(airquality$Ozone[airquality$Ozone > 120] > 0))
print(sum(iris$Species == "setosa"))
speed <- cars$speed
before <- cars
cars$speed[1] <- 0.5
speed[2] <- 7
print(c(speed[1:2], before$speed[1:2], cars$speed[1:2]))
d <- data.frame(a = 1:4, b.c = c(u = 2, v = NA), s = "x", stringsAsFactors = TRUE)
print(d$a[d$b.c > 1])
print(d$s == "x")
d$a <- NULL
print(d$a)
print(data.frame(data.frame(a = "z"), a = 1)$a[1])
## a data set is read by a function inside its own replacement
rows <- function() { women <- sapply(1, function(i) nrow(women)); women }; rows()
with(data.frame(state.x77), { print(1); coef(lm(Murder ~ state.region + Income)) })
