library(boot); set.seed(1); x <- rexp(20); f <- function(d, i) c(m = mean(d[i]), v = var(d[i]) / 20); b <- boot(x, f, 999); cases <- function(d, i) i; g <- c(2, 1, 2, 1, 2, 3)
b; b$t0; head(b$t); names(b); b$R; print(b, digits = 3); apply(b$t, 2, sd); runif(1)
for (how in c("ordinary", "balanced", "permutation")) { print(boot(1:4, cases, 3, sim = how)$t); print(boot(1:6, cases, 3, how, strata = g)$t) }; boot(1:6, cases, 2, strata = g, simple = TRUE)$t; boot(1:3, cases, 2, stype = "f")$t; boot(1:3, cases, 2, stype = "w")$t; runif(1)
boot(x, f, R = 9, strata = rep(1:2, 10)); boot(x, f, 9, sim = "permutation"); boot(x, function(d, i) median(d[i]), 99, sim = "balanced"); boot(x, function(d, i) c(if (i[1] == 3) NA else sum(d[i]), NA), 99)
p <- boot(x, mean, 99, sim = "parametric", ran.gen = function(d, p) rexp(20, p), mle = 1 / mean(x)); p; boot.ci(p, type = c("perc", "norm"))
r <- boot(cars, function(d, i) cor(d$speed[i], d[i, "dist"]), R = 200); r; boot.ci(r); boot_array <- boot.array(r); boot_array[1:2, 1:6]; boot.array(r, indices = TRUE)[1:2, 1:6]; runif(1)
trimmed <- function(cut, data, rows) mean(data[rows], trim = cut); r <- boot(data = x, statistic = trimmed, R = 99, cut = 0.1); r; boot.ci(r, type = "bca")$bca
r <- boot(city, function(d, w) sum(d$x * w) / sum(d$u * w), R = 999, stype = "w"); r; boot.ci(r, type = c("norm", "basic", "perc", "bca"))
ci <- boot.ci(b); ci; unclass(ci); boot.ci(b, c(0.9, 0.975), c("norm", "perc")); boot.ci(b, index = 2, type = "bca"); boot.ci(b, 0.999, c("basic", "stud", "perc", "bca")); boot.ci(b, c(0.9, 0.8), c("norm", "bca"))[4:5]; ci$percent[4:5]
boot.ci(b, h = log, hdot = function(t) 1 / t, hinv = exp); boot.ci(b, h = log, type = "perc"); boot.ci(b, type = c("norm", "bca"), t0 = 1000 * b$t0[1], t = 1000 * b$t[, 1]); boot.ci(boot(rep(1, 5), f, 50))
boot.ci(boot(rexp(60), f, 40), 0.5, "bca")$bca; boot.ci(boot(x, f, 99, strata = rep(1:2, c(8, 12))), 0.8, "bca")$bca; boot.ci(boot(x, function(d, k) sum(d * k), 99, stype = "f"), 0.8, "bca")$bca
plot(b); par("mfrow"); logit(c(a = 0.2, b = 1)); inv.logit(-1:1); dim(melanoma)
average <- function(formula, data, rows) mean(model.frame(formula, data = data[rows, ])[[1]]); boot <- boot(data = mtcars, statistic = average, R = 100, formula = mpg ~ wt); boot; boot.ci(boot, type = "norm", var.t0 = 1)
total <- function(d, i) sum(d[i]); other <- boot; other(1:5, total, 3)$t; do.call(boot, list(1:5, total, 3))$t; eval(quote(boot(1:5, total, 3)))$t; w <- function(...) boot(...); w(1:5, total, R = 3)$t; b$statistic(x, 1:3)
boot(x, f, 50, parallel = "multicore", ncpus = 2); runif(1); set.seed(1, "L'Ecuyer-CMRG"); boot(x, mean, 4, "parametric", ran.gen = function(d, p) rnorm(3), parallel = "multicore", ncpus = 2)$t; runif(1); RNGkind("default")
