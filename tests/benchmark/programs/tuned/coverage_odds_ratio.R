# Coverage of 95% log-scale intervals for an odds ratio, with and without adding 1/2 to each cell.
set.seed(905)
p1 <- 0.35
p2 <- 0.15
true.or <- (p1 / (1 - p1)) / (p2 / (1 - p2))

or.interval <- function(tab, add = 0, level = 0.95) {
  tab <- tab + add
  if (any(tab == 0)) return(c(0, Inf))
  log.or <- log(tab[1, 1] * tab[2, 2] / (tab[1, 2] * tab[2, 1]))
  exp(log.or + c(-1, 1) * qnorm((1 + level) / 2) * sqrt(sum(1 / tab)))
}

covers <- function(ci) ci[1] <= true.or && true.or <= ci[2]

one.study <- function(n) {
  events <- rbinom(2, n, c(p1, p2))
  tab <- cbind(events, n - events)
  c(plain = covers(or.interval(tab)),
    adjusted = covers(or.interval(tab, add = 0.5)),
    empty.cell = any(tab == 0))
}

sizes <- c(10, 20, 50, 200)
nsim <- 15000
coverage <- t(sapply(sizes, function(n) rowMeans(replicate(nsim, one.study(n)))))
rownames(coverage) <- paste("n =", sizes)
print(round(coverage, 4))
cat("Monte Carlo standard error:", round(sqrt(0.95 * 0.05 / nsim), 4), "\n")
