# Metropolis chains for a multinomial linkage parameter, comparing four proposal widths.
set.seed(58)
counts <- c(142, 23, 19, 41)

posterior <- function(theta) {
  if (theta <= 0 || theta >= 1) return(0)
  (2 + theta)^counts[1] * (1 - theta)^(counts[2] + counts[3]) * theta^counts[4]
}

metropolis <- function(N, width, start = 0.5) {
  x <- numeric(N)
  x[1] <- start
  rejected <- 0
  for (t in 2:N) {
    y <- runif(1, x[t - 1] - width, x[t - 1] + width)
    if (runif(1) <= posterior(y) / posterior(x[t - 1])) {
      x[t] <- y
    } else {
      x[t] <- x[t - 1]
      rejected <- rejected + 1
    }
  }
  list(x = x, acceptance = 1 - rejected / (N - 1))
}

for (w in c(0.01, 0.05, 0.2, 0.8)) {
  out <- metropolis(80000, w)
  draws <- out$x[-(1:1000)]
  rho <- acf(draws, lag.max = 1, plot = FALSE)$acf[2]
  cat(sprintf("width %.2f: acceptance %.3f, mean %.4f, sd %.4f, lag-1 acf %.3f\n",
              w, out$acceptance, mean(draws), sd(draws), rho))
}
