library(coda); set.seed(1); v <- mcmc(round(rnorm(4), 2)); m <- mcmc(cbind(a = 1:4, b = c(2.5, 1, 7, 3)), start = 11, thin = 2); l <- mcmc.list(m, m); run <- function(n = 301) mcmc(cbind(p = cumsum(rnorm(n)), q = rexp(n), u = runif(n))); x <- run(); L <- mcmc.list(x, run())
v; m; l; str(m); mcmc.list(a = v, b = v); as.mcmc.list(list(v)); as.mcmc(c(a = 1, b = 2)); as.mcmc(l[1]); mcmc(data.frame(a = 1:2, b = 3:4)); mcmc(1:10, end = 20); mcmc(cbind(1:10), 2, 5)
m[, 1]; m[1:2, ]; m[, "b", drop = FALSE]; v[2:3]; m[2, ]; v[-1]; m[2, 2]; v * 2; exp(v); m > 2; mean(v > 0); colMeans(m); apply(m, 2, sd); quantile(v); m[m > 3]
l[, 1]; l[1]; l[1:2, ]; l[, "a", drop = FALSE][[1]]; length(l); sapply(l, colMeans); do.call(rbind, l); unlist(l[, 1])
head(m, 2); tail(v, 2); head(l, 1); head(x); tail(x); head(v, 10)
as.matrix(v); as.matrix(l); as.matrix(l, iters = TRUE, chains = TRUE); as.matrix(m, iters = TRUE); as.data.frame(v); as.data.frame(m); as.numeric(v); as.vector(m)
start(m); end(l); start(v); thin(m); frequency(m); time(l); niter(l); nvar(v); nchain(m); varnames(l); varnames(v); varnames(v, allow.null = FALSE); is.mcmc(l); is.mcmc.list(l)
window(m, 12); window(m, end = 16); window(l, thin = 4); window(m, thin = 3); window(m, 1, 100); window(m, 13, 17, 4); summary(window(L, start = 101, thin = 7))
summary(x); summary(x[, 1]); summary(L); summary(L[, 2]); summary(x, quantiles = 0.5); summary(L, quantiles = c(0.1, 0.9))$quantiles; print(summary(mcmc(unname(as.matrix(x)))), digits = 3); summary(L)$statistics[, "Mean"]
effectiveSize(x); effectiveSize(L); effectiveSize(as.numeric(x[, 1])); effectiveSize(unname(as.matrix(x))); effectiveSize(rep(0.1, 9)); effectiveSize(1:10); lapply(L, effectiveSize); spectrum0.ar(x); effectiveSize(data.frame(a = rnorm(50))); effectiveSize(filter(rnorm(500), c(0.5, -0.3, 0.4), "r"))
gelman.diag(L); gelman.diag(L[, 1]); unclass(gelman.diag(L, 0.9, TRUE, FALSE)); gelman.diag(window(L, 100, thin = 3), multivariate = FALSE)$psrf; gelman.diag(window(L, 200))$mpsrf; gelman.diag(mcmc.list(lapply(1:4, function(i) run(100))))$psrf
geweke.diag(x); geweke.diag(x[, 1]); geweke.diag(L); geweke.diag(window(x, 8, thin = 3), 0.23, 0.41)$z; geweke.diag(rnorm(77))$z
autocorr.diag(x[, 1]); autocorr.diag(L); autocorr.diag(m); autocorr(x, lags = 0:1); autocorr(x[, 1], 1:2); autocorr.diag(window(x, thin = 2), lags = c(2, 4), relative = FALSE); autocorr(L[, 1:2], 1)
HPDinterval(x); HPDinterval(L, 0.9); HPDinterval(x[, 1]); batchSE(x, 50); batchSE(L, 40); crosscorr(L); rejectionRate(mcmc.list(round(x), x))
traceplot(L); par("usr"); traceplot(x[, 2], smooth = TRUE, main = "a", col = 2); par("usr"); plot(L, ask = FALSE); par("mfrow"); plot(x, density = FALSE, auto.layout = FALSE); par("usr")
for (j in 1:3) { densplot(L[, j]); print(par("usr")) }; densplot(x[, 1], bwf = function(y) 2, show.obs = FALSE); par("usr")
for (mean in c(1, 3, 10, 1000)) for (right in c(TRUE, FALSE)) { densplot(mcmc(rpois(300, mean)), right = right); print(par("usr")) }
autocorr.plot(window(x, thin = 2), auto.layout = FALSE); par("usr"); g <- gelman.plot(L, auto.layout = FALSE); par("usr"); g$last.iter; g$shrink[1:2, , ]; gelman.plot(window(L, thin = 2))$last.iter; gelman.plot(window(L, end = 80))$last.iter
varnames(l) <- c("u", "w"); l[[2]]; varnames(v) <- "mu"; effectiveSize(v); chains <- list(); for (i in 1:3) chains[[i]] <- mcmc(rnorm(60)); gelman.diag(chains); gelman.diag(do.call(mcmc.list, chains))$psrf; x[1, 1] <- 5; HPDinterval(x[, 1] - x[, 2]); head(data.frame(x), 2)
mcpar(m); mcpar(l); raftery.diag(x); raftery.diag(L, r = 0.02); raftery.diag(x[, 1], 0.5, 0.1, 0.9, 0.01); unclass(raftery.diag(window(x, thin = 2), 0.3, 0.1)); raftery.diag(cbind(a = rnorm(400), k = 1), 0.5, 0.05)
heidel.diag(L[, 2:3]); unclass(heidel.diag(x[, 2:3], 0.5, 0.3)); heidel.diag(rnorm(333) + 3 * exp(-(1:333) / 30)); heidel.diag(window(x[, 2:3], thin = 2), pvalue = 0.99)
