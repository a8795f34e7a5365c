## each kind of condition
report <- function(code) tryCatch(code, error = function(e) "error", warning = function(w) "warning", message = function(m) "message")
report(stop("!")); report(warning("?")); report(message("hi")); report(10); report(log(-1)); report(1 + "a")
report({ cat("before\n"); as.integer("x"); cat("never\n") })
report(cat("no value\n")); report(invisible(3)); report(NULL); report(print(2))

## the messages of common mistakes
why <- function(code) tryCatch(code, condition = conditionMessage)
why(log("a")); why(sqrt(-1)); why("a" * 2); why(list(1)[[3]]); why(sum(letters)); why(as.numeric("b")); why(1:2 + 1:3)
f <- function(x) if (x > 0) "positive"
why(f(NA)); why(f(1:2)); why(f(NULL)); why(stopifnot("too small" = 1 > 2))

## condition objects
f <- function(x) stop("bad value: ", x)
e <- tryCatch(f(2), error = function(e) e)
class(e); e$message; print(e); print(conditionCall(e)); as.character(e); paste("Got", e)
tryCatch(stop("plain", call. = FALSE), error = function(e) print(e))
tryCatch(stop("direct"), error = function(e) print(e))
g <- function() warning("careful")
tryCatch(g(), warning = identity); tryCatch(log(-1), warning = identity)
tryCatch(stopifnot(1 > 2), error = identity); h <- function(x) stopifnot(x > 0); tryCatch(h(-1), error = identity)
tryCatch(chisq.test(diag(2)), warning = identity)
simpleError("made"); simpleCondition("any"); str(errorCondition("odd", class = "odd_error", value = 3))

## custom conditions
too_big <- function(n) structure(class = c("too_big", "error", "condition"), list(message = "too big", call = NULL, n = n))
check <- function(n) if (n > 10) stop(too_big(n)) else if (n < 0) stop("negative") else n
for (n in c(1, 11, -1)) print(tryCatch(check(n), too_big = function(e) e$n - 10, error = function(e) NA))
tryCatch(check(20), error = function(e) class(e))
tryCatch(warning(warningCondition("old", class = "outdated")), outdated = function(w) "seen")
ping <- structure(class = c("ping", "condition"), list(message = "ping", call = NULL))
tryCatch(tryCatch(stop(ping), error = function(e) "inner"), ping = function(p) "outer")
withCallingHandlers({ signalCondition(ping); cat("went on\n") }, ping = function(p) cat("pinged\n"))

## the order of finally
tryCatch({ cat("body\n"); 1 }, finally = cat("finally\n"))
tryCatch(stop("a"), error = function(e) NULL, finally = cat("finally\n"))
tryCatch(print("shown once"), error = function(e) NA, finally = cat("finally\n"))
f <- function() { tryCatch(return("early"), finally = cat("tidied\n")); "late" }
f()
tryCatch(tryCatch(stop("deep"), finally = cat("inner\n")), error = function(e) cat(conditionMessage(e), "\n"))

## handlers that signal
tryCatch(warning("w"), warning = function(w) stop("from handler"), error = function(e) conditionMessage(e))
tryCatch(tryCatch(warning("w"), error = function(e) "wrong", warning = function(w) stop("up")), error = function(e) "outer")
tryCatch(tryCatch(stop("first"), error = function(e) stop(e)), error = conditionMessage)
tryCatch(tryCatch(warning("passes"), error = function(e) "wrong"), warning = conditionMessage)
tryCatch(tryCatch(stop("a"), error = function(e) stop("b: ", conditionMessage(e))), error = conditionMessage)

## a simulation that survives failures
set.seed(1)
risky <- function(x) if (x < 0) stop("negative") else sqrt(x)
results <- rep(NA, 8); failures <- 0
for (i in 1:8) tryCatch(results[i] <- risky(rnorm(1)), error = function(e) failures <<- failures + 1)
results; failures
for (i in 1:4) { r <- try(risky(i - 3), silent = TRUE); if (inherits(r, "try-error")) next; print(r) }
for (i in 1:4) results[i] <- tryCatch(risky(2 - i), error = function(e) -1)
results
sapply(c(4, -4), function(x) tryCatch(risky(x), error = function(e) NA))
mean(replicate(20, tryCatch(risky(rnorm(1)), error = function(e) 0)))

## variables after an interruption
x <- 1; e <- "mine"
tryCatch({ x <- "text"; stop("halt"); x <- 2 }, error = function(e) cat(class(e)[1], x, "\n"))
x; e
count <- function() {
  n <- 0; v <- numeric(2)
  for (i in 1:3) tryCatch({ v <- c(v, i); if (i == 2) stop("two"); v <- v[-1] }, error = function(e) { n <<- n + 1; n <- 100 })
  c(n, v[3], v)
}
count()
attempt <- 0
repeat { attempt <- attempt + 1; tryCatch({ if (attempt < 3) stop("again"); break }, error = function(e) message("retrying")) }
attempt

## try
f <- function(x) stop("no root")
r <- try(f(2), silent = TRUE); is(r, "try-error"); class(r); cat(r); attr(r, "condition"); r
try(f(1), silent = TRUE); try(1 + 1); try(f(1))
if (inherits(try(y <- sqrt(16), silent = TRUE), "try-error")) cat("failed\n") else y
fits <- lapply(list(1, "a"), function(x) try(log(x), silent = TRUE)); sapply(fits, class)
cat(try(stop("here"), silent = TRUE))
long <- function() stop(strrep("long ", 14)); cat(try(long(), silent = TRUE))

## calling handlers
noisy <- function() { message("start"); warning("one"); warning("two"); "result" }
log <- character()
value <- withCallingHandlers(noisy(),
  warning = function(w) { log <<- c(log, conditionMessage(w)); invokeRestart("muffleWarning") },
  message = function(m) { cat("said:", conditionMessage(m)); invokeRestart("muffleMessage") })
value; log
tryCatch(withCallingHandlers(noisy(), warning = function(w) cat("first\n")), warning = function(w) cat("second\n"))
f <- function() { on.exit(cat("leaving\n")); stop("oops") }
tryCatch(withCallingHandlers(f(), error = function(e) cat("logged\n")), error = function(e) cat("caught\n"))
withCallingHandlers(tryCatch(f(), error = function(e) "inner"), error = function(e) cat("never\n"))
tryCatch(withCallingHandlers(try(warning("w")), warning = function(w) stop("promoted")), error = conditionMessage)

## suppressing
x <- suppressWarnings(as.numeric(c("1", "b"))); x
sum(is.na(suppressWarnings(sqrt(c(-1, 1)))))
tryCatch(suppressWarnings({ warning("hidden"); "done" }), warning = function(w) "leaked")
tryCatch(suppressMessages({ message("hidden"); warning("not hidden") }), condition = conditionMessage)
suppressMessages(library(stats)); suppressWarnings(invisible(1))

## on.exit
with_digits <- function(n, x) { old <- options(digits = n); on.exit(options(old)); print(x) }
with_digits(3, pi); pi
f <- function(fail) {
  on.exit(cat("replaced\n"))
  on.exit(cat("one", step, "\n"))
  on.exit(cat("two\n"), add = TRUE)
  if (fail) on.exit(cat("zero\n"), add = TRUE, after = FALSE)
  step <- 2
  if (fail) stop("failed")
  "fine"
}
f(FALSE); try(f(TRUE), silent = TRUE)

## arguments
centre <- function(x, type = c("mean", "median", "trimmed"), trim) {
  type <- match.arg(type)
  switch(type, mean = mean(x), median = median(x), trimmed = mean(x, trim = if (missing(trim)) 0.25 else trim))
}
x <- c(1, 2, 4, 90)
centre(x); centre(x, "med"); centre(x, "t"); centre(x, "t", 0); tryCatch(centre(x, "me"), error = conditionMessage)
match.arg(c("gauss", "rect"), c("gaussian", "rectangular", "cosine"), several.ok = TRUE)
tryCatch(match.arg(c("a", "z"), c("ab", "c"), several.ok = "all"), error = conditionMessage)
count <- function(a, b = 2, ...) nargs()
count(); count(1); count(1, 2, 3, k = 4)
match.fun("sum")(1, 2)

## wrappers round wrappers
quietly <- function(code) suppressWarnings(code)
safely <- function(code, otherwise = NA) tryCatch(quietly(code), error = function(e) otherwise, warning = function(w) "leaked")
safely(log(-1)); safely(log("a")); safely(stop("x"), 0)
safe_root <- function(x) tryCatch(sqrt(x), warning = function(w) paste("bad:", conditionMessage(w)))
safe_root(-4); safe_root(as.numeric("z"))
