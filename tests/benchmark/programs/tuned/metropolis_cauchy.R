# Random-walk Metropolis for the centre of t-distributed data
set.seed(11)
y <- c(-0.8, 1.9, 2.4, 0.3, 5.1, 1.2, 1.7, -2.6, 2.2, 1.1)
log.post <- function(theta) sum(dt(y - theta, df = 3, log = TRUE)) + dnorm(theta, 0, 10, log = TRUE)
n.iter <- 200000
chain <- numeric(n.iter)
accepted <- 0
for (i in 2:n.iter) {
  proposal <- chain[i - 1] + rnorm(1, sd = 1.2)
  if (log(runif(1)) < log.post(proposal) - log.post(chain[i - 1])) {
    chain[i] <- proposal
    accepted <- accepted + 1
  } else {
    chain[i] <- chain[i - 1]
  }
}
cat("acceptance rate", accepted / n.iter, "\n")
quantile(chain[-(1:1000)], c(0.025, 0.5, 0.975))
