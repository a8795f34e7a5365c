# Final sizes of a chain-binomial epidemic, and the extinction of a branching process
set.seed(110)
outbreak <- function(S, I, p) {
  start <- S
  while (I > 0) { I <- rbinom(1, S, 1 - (1 - p)^I); S <- S - I }
  start - S
}
table(cut(replicate(60000, outbreak(99, 1, 0.02)), c(-1, 10, 50, 80, 99)))
dies_out <- function(m) {
  size <- 1
  for (generation in 1:20) { size <- sum(rpois(size, m)); if (size == 0) return(TRUE) }
  FALSE
}
mean(replicate(40000, dies_out(1.1)))
