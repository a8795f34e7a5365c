## cores fix the streams
library(parallel); RNGkind("L'Ecuyer-CMRG")
draw <- function(i) rnorm(1)
for (cores in c(1, 2, 3, 9)) { set.seed(1); print(unlist(mclapply(1:7, draw, mc.cores = cores))); print(runif(1)) }
set.seed(1); unlist(mclapply(1:5, draw, mc.preschedule = FALSE))
set.seed(1); mclapply(c(a = 1), draw); runif(1)
set.seed(1); mcmapply(function(n, m) mean(rnorm(n, m)), 1:4, c(0, 9), mc.cores = 3)
old <- options(mc.cores = 4); set.seed(1); unlist(mclapply(1:5, draw)); options(old); getOption("mc.cores", 7)
## streams that are not yet used stay R's
library(parallel); set.seed(1, "L'Ecuyer-CMRG")
unlist(mclapply(1:2, sqrt)); unlist(mclapply(1:4, function(i) runif(1)))
runif(2); unlist(mclapply(1:4, function(i) runif(1)))
## a core has copies of the variables
total <- 0
unlist(parallel::mclapply(1:5, function(i) total <<- total + i)); total
unlist(parallel::mclapply(1:3, function(i) { set.seed(i); runif(1) }))
## an error spoils its core
r <- parallel::mclapply(1:4, function(i) if (i == 2) stop("no") else i)
sapply(r, inherits, "try-error"); conditionMessage(attr(r[[4]], "condition"))
## jumps
library(parallel); set.seed(9, "L'Ecuyer-CMRG"); s <- .Random.seed
nextRNGStream(s); nextRNGSubStream(nextRNGStream(s))
.Random.seed <- nextRNGStream(s); runif(1)
unlist(mclapply(list(s, nextRNGStream(s)), function(own) { assign(".Random.seed", own, envir = .GlobalEnv); runif(1) }))
again <- function() { .Random.seed <<- s; runif(1) }; again(); identical(s, get(".Random.seed", envir = globalenv()))
