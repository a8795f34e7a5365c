# Simulates the size and power of naive and cluster-level t tests in a trial that randomises schools.
set.seed(640)
one_trial <- function(schools, pupils, effect, icc) {
  arm <- rep(0:1, each = schools)
  school_mean <- effect * arm + rnorm(2 * schools, sd = sqrt(icc))
  score <- matrix(rnorm(2 * schools * pupils, school_mean, sqrt(1 - icc)), nrow = 2 * schools)
  averages <- rowMeans(score)
  c(naive = t.test(score[arm == 1, ], score[arm == 0, ])$p.value,
    cluster = t.test(averages[arm == 1], averages[arm == 0], var.equal = TRUE)$p.value)
}

design <- expand.grid(schools = c(6, 15), icc = c(0.02, 0.15), effect = c(0, 0.4))
design$naive <- NA
design$cluster <- NA
for (j in 1:nrow(design)) {
  p <- replicate(1000, one_trial(design$schools[j], 20, design$effect[j], design$icc[j]))
  design$naive[j] <- mean(p["naive", ] < 0.05)
  design$cluster[j] <- mean(p["cluster", ] < 0.05)
}
print(design, row.names = FALSE)
