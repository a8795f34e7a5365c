# Simulates earthquakes and aftershocks as a self-exciting point process, by thinning.
set.seed(1759)
mu <- 0.5
alpha <- 0.9
decay <- 1.5
horizon <- 100

intensity <- function(t, events) mu + alpha * sum(exp(-decay * (t - events)))

simulate_events <- function() {
  events <- numeric(0)
  t <- 0
  while (TRUE) {
    bound <- intensity(t, events)
    t <- t + rexp(1, bound)
    if (t > horizon) return(events)
    if (runif(1) < intensity(t, events) / bound) events <- c(events, t)
  }
}

paths <- replicate(1500, simulate_events(), simplify = FALSE)
counts <- lengths(paths)
gaps <- unlist(lapply(paths, diff))
busiest <- sapply(paths, function(e) max(tabulate(ceiling(e), nbins = horizon)))
cat("Mean count:", mean(counts), " stationary value:", mu * horizon / (1 - alpha / decay), "\n")
cat("Variance-to-mean ratio:", var(counts) / mean(counts), "\n")
cat("Coefficient of variation of the gaps:", sd(gaps) / mean(gaps), "\n")
print(summary(busiest))
