# Simulates enzyme assays to compare nonlinear least squares with the double-reciprocal line.
set.seed(7219)
Vmax <- 200
K <- 0.8
conc <- rep(c(0.2, 0.4, 0.8, 1.6, 3.2, 6.4), each = 2)

nsim <- 1000
est <- matrix(NA, nsim, 4, dimnames = list(NULL, c("V.line", "K.line", "V.nls", "K.nls")))
covered <- logical(nsim)
for (i in 1:nsim) {
  assay <- data.frame(conc = conc, rate = Vmax * conc / (K + conc) + rnorm(length(conc), sd = 6))
  line <- coef(lm(I(1 / rate) ~ I(1 / conc), data = assay))
  fit <- nls(rate ~ V * conc / (Km + conc), data = assay,
             start = list(V = max(assay$rate), Km = 1))
  est[i, ] <- c(1 / line[1], line[2] / line[1], coef(fit))
  se <- sqrt(diag(vcov(fit)))
  covered[i] <- abs(coef(fit)["Km"] - K) < qt(0.975, df.residual(fit)) * se["Km"]
}

error <- sweep(est, 2, c(Vmax, K, Vmax, K))
print(round(rbind(bias = colMeans(error), rmse = sqrt(colMeans(error^2))), 3))
cat("Coverage of the Wald interval for K:", mean(covered), "\n")
