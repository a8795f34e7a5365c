# How often AIC, BIC and leave-one-out error choose the true degree of a polynomial regression.
set.seed(650)
n <- 50
max.degree <- 5
nsim <- 300
criteria <- c("AIC", "BIC", "CV")
chosen <- matrix(NA, nsim, 3, dimnames = list(NULL, criteria))

for (s in 1:nsim) {
  dat <- data.frame(x = runif(n, -2, 2))
  dat$y <- 1 + dat$x - 0.5 * dat$x^2 + rnorm(n)
  score <- matrix(NA, max.degree, 3)
  for (d in 1:max.degree) {
    fit <- lm(y ~ poly(x, d), data = dat)
    cv <- mean((residuals(fit) / (1 - hatvalues(fit)))^2)
    score[d, ] <- c(AIC(fit), BIC(fit), cv)
  }
  chosen[s, ] <- apply(score, 2, which.min)
}

freq <- apply(chosen, 2, tabulate, nbins = max.degree) / nsim
rownames(freq) <- paste("degree", 1:max.degree)
print(round(freq, 3))
cat("AIC and CV agree in", round(100 * mean(chosen[, "AIC"] == chosen[, "CV"]), 1), "% of samples\n")
