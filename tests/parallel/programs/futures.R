## each element has a stream, and the caller's moves on
library(future.apply); plan(multisession, workers = 2)
set.seed(3); future_replicate(70, median(rexp(9))); runif(1)
future_replicate(2, matrix(sample(4), 2)); RNGkind()
plan(sequential); future_replicate(2, rnorm(2), simplify = FALSE); runif(1)
## every form of seed
library(future.apply)
draw <- function(n, sd) mean(rnorm(n, sd = sd))
set.seed(1); future_sapply(c(a = 3, b = 9), draw, sd = 2, future.seed = TRUE)
future_lapply(c(3, 9), draw, 2, future.seed = 42L); runif(1)
set.seed(2, "L'Ecuyer-CMRG"); s <- .Random.seed
future_sapply(1:3, draw, 1, future.seed = TRUE); runif(1)
future_sapply(1:3, draw, 1, future.seed = s); runif(1)
future_sapply(1:2, draw, 1, future.seed = list(s, parallel::nextRNGStream(s))); runif(1)
## nothing is drawn without a seed, or without elements
library(future.apply); set.seed(1)
future_sapply(c("a", "b"), toupper); future_lapply(NULL, sqrt, future.seed = TRUE); runif(1)
future_sapply(1:3, function(i) { set.seed(i); rnorm(1) }, future.seed = NULL)
future_sapply(1:3, function(i) { set.seed(i); rnorm(1) }, future.seed = TRUE)
## vapply and mapply
library(future.apply); set.seed(4)
future_vapply(c(a = 2, b = 5), function(n) range(runif(n)), c(low = 0, high = 0), future.seed = TRUE)
future_mapply(function(n, m, s) mean(rnorm(n, m, s)), c(x = 5, y = 6), m = 1:2, MoreArgs = list(s = 3), future.seed = TRUE)
## the old sampler
library(future.apply); set.seed(4, sample.kind = "Rounding")
future_replicate(3, sample(1000, 2))
## plans
library(future); old <- plan("multisession", workers = 3); nbrOfWorkers()
plan(sequential); nbrOfWorkers(); plan(old)
availableCores() >= 1; parallel::detectCores() >= 1
## output and conditions
library(future.apply)
x <- future_lapply(1:3, function(i) { cat("at", i, "\n"); print(i / 7) })
tryCatch(future_sapply(1:3, function(i) if (i > 1) stop("no ", i) else i), error = conditionMessage)
tryCatch(future_sapply(c(1, -1), sqrt), warning = conditionMessage)
withCallingHandlers(future_sapply(1:2, function(i) { message("m", i); i }),
  message = function(m) { cat(conditionMessage(m)); invokeRestart("muffleMessage") })
tryCatch(future_lapply(1, function(i) stop(errorCondition("odd", class = "mine", n = 5))), mine = function(e) e$n)
## formulas, fits and labels
library(future.apply); set.seed(5); x <- rnorm(9); y <- x + rnorm(9)
fits <- future_lapply(1:2, function(k) lm(y ~ poly(x, k))); coef(fits[[2]])
future_sapply(fits, function(fit) predict(fit, data.frame(x = 1)))
future_lapply(1, function(i) t.test(x))[[1]]$data.name
study <- function(z) future_replicate(2, { w <- rnorm(9); coef(lm(w ~ z))[[2]] }); study(x)
## methods
library(future.apply)
area <- function(s) UseMethod("area"); area.square <- function(s) s$side^2
print.square <- function(x, ...) cat("a square of", area(x), "\n")
future_sapply(1:2, function(i) area(structure(list(side = i), class = "square")))
future_lapply(3, function(i) structure(list(side = i), class = "square"))[[1]]
