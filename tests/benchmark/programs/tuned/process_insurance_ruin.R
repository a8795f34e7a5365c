# Probability that an insurer with compound Poisson claims is ruined within a fixed horizon.
set.seed(8086)
rate <- 2
mean.claim <- 1.5
loading <- 0.2
premium <- (1 + loading) * rate * mean.claim

ruin.time <- function(capital, horizon = 100) {
  t <- 0
  claims <- 0
  repeat {
    t <- t + rexp(1, rate)
    if (t > horizon) return(NA)
    claims <- claims + rexp(1, 1 / mean.claim)
    if (capital + premium * t - claims < 0) return(t)
  }
}

capital <- c(2, 5, 10, 20)
times <- sapply(capital, function(u) replicate(1200, ruin.time(u)))

# With exponential claims the infinite-horizon probability has a closed form.
ultimate <- exp(-loading * capital / ((1 + loading) * mean.claim)) / (1 + loading)
result <- data.frame(capital,
                     simulated = colMeans(!is.na(times)),
                     ultimate,
                     median.time = apply(times, 2, median, na.rm = TRUE))
print(result, digits = 3)
