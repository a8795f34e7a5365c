# A Markov chain's long-run shares, and an epidemic by Gillespie's method
set.seed(19)
P <- matrix(c(0.7, 0.2, 0.1, 0.3, 0.4, 0.3, 0.2, 0.3, 0.5), nrow = 3, byrow = TRUE)
states <- integer(200000)
states[1] <- 1
for (t in 2:length(states)) states[t] <- sample(1:3, 1, prob = P[states[t - 1], ])
table(states) / length(states)
epidemic <- function(N, beta, gamma) {
  S <- N - 1; I <- 1; time <- 0
  infected <- c()
  repeat {
    rates <- c(beta * S * I / N, gamma * I)
    time <- time + rexp(1, sum(rates))
    if (runif(1) < rates[1] / sum(rates)) { S <- S - 1; I <- I + 1 } else I <- I - 1
    infected <- c(infected, I)
    if (I == 0) break
  }
  return(c(N - S, max(infected), time))
}
outbreaks <- t(sapply(1:1500, function(run) epidemic(200, 2, 1)))
colMeans(outbreaks)
