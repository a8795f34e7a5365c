set.seed(3)
birthdays <- function(people) any(duplicated(sample(365, people, replace = TRUE)))
mean(replicate(200, birthdays(23)))

data <- rexp(25, rate = 0.5)
medians <- replicate(200, {
  again <- sample(data, rep = TRUE)
  median(again)
})
sd(medians)

fortune <- 10; bets <- 0
while (fortune > 0 && fortune < 20) {
  fortune <- fortune + sample(c(-1, 1), 1)
  bets <- bets + 1
}
cat("ended with", fortune, "after", bets, "bets\n")

root <- 1
repeat {
  better <- (root + 2 / root) / 2
  if (abs(better - root) < 1e-10) break
  root <- better
}
root

u <- runif(1000); v <- runif(1000)
4 * mean(u^2 + v^2 <= 1)
covered <- logical(100)
for (k in 1:100) {
  z <- rnorm(8)
  half <- qt(0.975, 7) * sd(z) / sqrt(8)
  covered[k] <- abs(mean(z)) < half
}
sum(covered)

P <- matrix(c(0.9, 0.1, 0.5, 0.5), 2, byrow = TRUE)
Q <- diag(2)
for (k in 1:10) Q <- Q %*% P
Q
fibonacci <- c(1, 1)
for (k in 3:12) fibonacci[k] <- fibonacci[k - 1] + fibonacci[k - 2]
fibonacci
centre <- function(x, type) switch(type, mean = mean(x), median = median(x), stop("unknown type"))
centre(data, "median")
choose2 <- function(n, k) if (k == 0) 1 else n / k * choose2(n - 1, k - 1)
choose2(10, 4)
t.test(z, mu = 1)$p.value
