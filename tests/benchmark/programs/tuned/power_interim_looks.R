# Power and expected sample size of a two-arm trial that may stop at any of four looks.
set.seed(1234)
looks <- c(20, 40, 60, 80)
threshold <- 0.0182  # constant nominal level giving about 5% overall

run.trial <- function(delta) {
  control <- treated <- NULL
  for (n in looks) {
    extra <- n - length(control)
    control <- c(control, rnorm(extra))
    treated <- c(treated, rnorm(extra, mean = delta))
    p <- t.test(treated, control, var.equal = TRUE)$p.value
    if (p < threshold) break
  }
  c(reject = p < threshold, n = n)
}

nsim <- 1500
for (delta in c(0, 0.2, 0.4, 0.6)) {
  sims <- replicate(nsim, run.trial(delta))
  fixed <- power.t.test(n = max(looks), delta = delta, strict = TRUE)$power
  cat(sprintf("effect %.1f: power %.3f (fixed design %.3f), mean size per arm %.1f\n",
              delta, mean(sims["reject", ]), fixed, mean(sims["n", ])))
}
