# quote, eval and deparse
e <- quote(a * x^2 + b); a <- 2; b <- 1; x <- 3
e; eval(e); eval(e, list(x = 1:3)); deparse(e)
eval(parse(text = "1 + 2")); eval(parse(text = c("a", "a * 10"))); eval("a"); eval(5)
# names in Python's spelling
n.obs <- 4; lambda <- 0.5; c <- 7; print(c(c, 1))
eval(quote(c(n.obs, lambda, c, pi, T)))
n_obs <- 5; `n obs` <- 6; eval(parse(text = "n.obs * 10 + n_obs")); bquote(.(`n obs`))
# the evaluator counts from 1, and labels as R does
x <- c(low = 3, mid = 9, high = 5); y <- 1:3
eval(quote(x[-1])); eval(quote(x[which.max(x)])); eval(quote(order(y, decreasing = TRUE)))
eval(quote(cbind(y, twice = 2 * y))); eval(quote(list(a.b = 1, 2)$a.b)); eval(quote(mean(c(y, NA), na.rm = TRUE)))
eval(quote(if (length(y) > 2 && TRUE) "long" else stop("short"))); eval(quote(ifelse(y > 0, y, stop("no"))))
eval(quote(sapply(y, function(k, p = 2) k^p))); eval(quote(stats::median(y))); eval(quote(1/0))
eval(quote({z <- y * 2; sum(z)}), list())
set.seed(1); eval(quote(replicate(2, mean(runif(3)))))
# eval in an environment
e <- new.env(); x <- 1; invisible(eval(quote(y <- x + 1), e)); e$y; eval(quote(y * 2), e)
f <- function(x) eval(quote(x), globalenv()); f(5); quote(1 + 2i); eval(quote(Mod(3 + 4i)))
# methods and handlers
size <- function(x, ...) UseMethod("size"); size.default <- function(x, ...) cat(deparse(substitute(x)), length(x), "\n")
v <- c(1, 2, 3); size(v[-1]); size(v)
safe <- function(v) tryCatch({ cat(deparse(substitute(v)), "\n"); sqrt(v) }, error = function(e) NA); safe(v[2:3])
tryCatch(eval(parse(text = "1 +")), error = function(e) "no R"); suppressWarnings(t.test(v[1:3])$data.name)
# what eval gives is a copy
x <- c(1, 2); y <- eval(quote(x)); k <- bquote(f(.(x))); x[1] <- 0; y; k
# eval prints once
eval(quote(print(1))); eval(parse(text = "cat('a\\n')")); eval(quote(invisible(2))); eval(quote(NULL))
# variables of enclosing functions, and defaults
a <- 100
make <- function(a) function(x, b = a + 1) eval(quote(a * x + b))
make(2)(5)
labels <- function(t) sapply(1:2, function(i) deparse(bquote(.(t) + .(i))))
labels(0.5)
# bquote
m <- 2.5; bquote(mu == .(m)); bquote(.(m)^.(quote(a + b))); bquote(x[.(round(m, 0))] * .("text"))
bquote(f(..(list(1, b = 2))), splice = TRUE); bquote(.(k), list(k = 1:3)); bquote(function(x = .(m)) x)
# integers in code
for (i in 1:2) print(bquote(x[.(i)] + .(2))); print(call("f", length(1:3)))
# substitute
substitute(a + b, list(a = 1, b = quote(u * v))); substitute(a * b, list(a = quote(u + v))); substitute(a + b)
name_of <- function(v) deparse(substitute(v))
x <- c(1, 2); my.data <- x
name_of(x); name_of(x[1] + 1); name_of(my.data); name_of(undefined(y)); name_of(v = 1e5); name_of("a")
sapply(1:2, name_of)
# a function that both shows and uses its argument
report <- function(x, digits = 2, label = deparse(substitute(x))) cat(label, ":", round(mean(x), digits), "\n")
m <- matrix(1:6, 2); lambda <- c(1, 2)
report(m[, 1]); report(lambda); report(dig = 1, m[2, ] / 3); report(1:4, label = "mine"); m[1, ] |> report()
again <- report; again(m[, 3])
# code evaluated in a list
where <- function(data, condition) which(eval(substitute(condition), data))
limit <- 1
where(list(a = c(1, 5, 2), b = 3:1), a > limit & b < 3)
all_of <- function(...) sapply(as.list(substitute(list(...)))[-1], deparse)
x <- 1:3; all_of(x[1], b = x + 1)
sub <- function(d, rows) d[eval(substitute(rows), d), ]; sub(data.frame(u = 1:3, v = c(2, 4, 6)), u > 1)
# taking calls apart
e <- quote(f(x, n = a + 1))
length(e); e[[1]]; e[[3]]; e$n; e[-2]; names(e); as.list(e); as.character(e); as.character(quote(a))
e[[1]] <- as.name("g"); e$m <- 2; e
identical(quote(a + 1), quote(a + 1)); identical(quote(a), as.name("a")); identical(quote(a + 1), quote(a + 2))
c(is.call(e), is.name(e), is.language(e), is.expression(e), is.list(e)); cat(quote(a), "\n")
call("round", 10.5); eval(call("round", 10.567, digits = 1)); as.call(list(as.name("max"), 1, 2))
class(e); class(quote(a)); class(quote((a))); class(expression(a)); typeof(e); typeof(quote(a)); mode(e)
e[[1]] == "g"; e == e; e[[2]] != as.name("x"); str(e); str(quote(a))
# expression
e <- expression(a = x^2, H_0, "text", 2)
e; length(e); e[[1]]; e[2:3]; names(e); as.character(e); c(e, expression(y)); sapply(e, deparse)
x <- 3; H_0 <- 4; sapply(e[1:2], eval); eval(expression(x, x + 1)); as.expression(quote(a + b))
all.vars(quote(log(y) ~ a + I(a^2))); all.names(expression(sin(x) + x)); str2lang("y ~ a|b")
# D
f <- function(x) x^2 * exp(-x)
d <- D(body(f), "x"); d; D(d, "x"); x <- 1; eval(d); D(expression(pnorm(x)), "x")
f; print(f); deparse(f)
# deparse of data
deparse(1:10); deparse(c(a = 1.5, b = NA)); deparse("a\n"); deparse(list(a = 1L, "b")); deparse(NULL)
deparse(matrix(1:4, 2)); deparse(factor(c("a", "b"))); deparse(seq(0.5, 30)); deparse1(seq(0.5, 30))
deparse(table(c(1, 1, 2))); deparse(c(NA_real_, NA)); deparse(character(0)); deparse(c(a = 1L, b = 2L))
# labels
m <- cbind(c(1, 2, 4), c(3, 5, 9)); lambda <- c(1, 5, 2, 8); a.b <- c(1, 1, 2); t <- c(2, 3, 5); t(t)
t.test(m[, 1], m[, 2])$data.name; hist(lambda, plot = FALSE)$xname; hist(lambda[-1], plot = FALSE)$xname
table(a.b, t); table((t)); cbind(a.b, (t), t); cor.test(y = t, a.b + 1:3)$data.name
density(lambda[1:3], adjust = lambda[3]); (m[, 2] |> shapiro.test())$data.name
# syntax
c(0x1.8p1, 0x1p-2, 0xA.8, 0x.8P+1, 0x10L)
x <- list(a = list(b = 1:3)); x |> _$a |> _$b[2]; x$a$b |> _[-1] |> rev(x = _)
c("\xc3\xa9", "\303\251", "\ud83d\ude00", "\u{d83d}\u{de00}")
