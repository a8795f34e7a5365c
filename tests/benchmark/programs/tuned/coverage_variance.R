# The chi-squared interval for a variance holds only for normal data
set.seed(107)
coverage <- function(n, draw, truth, reps = 25000) {
  hits <- 0
  for (r in 1:reps) {
    s2 <- var(draw(n))
    limits <- (n - 1) * s2 / qchisq(c(0.975, 0.025), n - 1)
    if (limits[1] < truth && truth < limits[2]) hits <- hits + 1
  }
  hits / reps
}
for (n in c(10, 40))
  print(c(coverage(n, function(k) rnorm(k), 1), coverage(n, function(k) rexp(k), 1), coverage(n, function(k) runif(k), 1 / 12)))
