# Three of twelve seedlings survive. What is the survival rate?
dbinom(3, 12, 0.4)
area = integrate(function(p) p^3 * (1-p)^9, 0, 1)
integrate(function(p) p^3 * (1-p)^9, 0.5, 1)$value / area$value
pbeta(0.5, 4, 10, lower.tail = FALSE)
qbeta(c(0.05, 0.95), 3.5, 9.5)

shortest = function(n, y) {
  a = y + 0.5
  b = n - y + 0.5
  width = function(p) qbeta(p + 0.9, a, b) - qbeta(p, a, b)
  p = optimize(width, interval = c(0, 0.1), tol = 1e-8)$minimum
  qbeta(c(p, p + 0.9), a, b)
}
shortest(12, 3)
ends = sapply(1:11, function(y) shortest(12, y))
round(ends[2, ] - ends[1, ], 3)

set.seed(7)
x = rbeta(2000, 3.5, 9.5)
mean(x > 0.5)
quantile(x, c(0.05, 0.95))
narrowest = function(x) {
  x = sort(x)
  n = length(x)
  h = floor(n / 10)
  lower = x[1:(h+1)]
  upper = x[(n-h):n]
  k = which.min(upper - lower)
  c(lower[k], upper[k])
}
narrowest(x)
exp(narrowest(log(x / (1-x))))
d = density(x)
d$x[which.max(d$y)]
table(sapply(x[1:50], function(p) rbinom(1, 5, p)))

gaps = diff(c(1902, 1931, 1955, 1990))
loglik = function(m, s) sum(dlnorm(gaps, log(m), s, log = TRUE))
round(nlm(function(v) -loglik(v[1], v[2]), c(30, 0.2))$estimate, 2)
