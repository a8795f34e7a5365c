# Simulates the posterior of disease prevalence from two imperfect tests with no gold standard.
set.seed(77)
count <- c(46, 21, 13, 170)
test1 <- c(1, 1, 0, 0)
test2 <- c(1, 0, 1, 0)

gibbs <- function(iterations, burnin = 2000) {
  prev <- 0.3
  sens <- c(0.8, 0.8)
  spec <- c(0.9, 0.9)
  keep <- matrix(0, iterations, 5)
  for (it in 1:iterations) {
    p.ill <- prev * dbinom(test1, 1, sens[1]) * dbinom(test2, 1, sens[2])
    p.well <- (1 - prev) * dbinom(test1, 1, 1 - spec[1]) * dbinom(test2, 1, 1 - spec[2])
    ill <- rbinom(4, count, p.ill / (p.ill + p.well))
    well <- count - ill
    prev <- rbeta(1, 1 + sum(ill), 1 + sum(well))
    sens[1] <- rbeta(1, 18 + sum(ill[test1 == 1]), 2 + sum(ill[test1 == 0]))
    sens[2] <- rbeta(1, 12 + sum(ill[test2 == 1]), 4 + sum(ill[test2 == 0]))
    spec[1] <- rbeta(1, 16 + sum(well[test1 == 0]), 3 + sum(well[test1 == 1]))
    spec[2] <- rbeta(1, 28 + sum(well[test2 == 0]), 2 + sum(well[test2 == 1]))
    keep[it, ] <- c(prev, sens, spec)
  }
  colnames(keep) <- c("prev", "sens1", "sens2", "spec1", "spec2")
  as.data.frame(keep[-seq_len(burnin), ])
}

post <- gibbs(80000)
print(round(sapply(post, quantile, c(0.05, 0.5, 0.95)), 3))
cat("P(test 1 is more sensitive):", with(post, mean(sens1 > sens2)), "\n")
