suppressMessages(library(metafor)); d <- escalc("RR", ai = tpos, bi = tneg, ci = cpos, di = cneg, data = dat.bcg, slab = paste(author, year)); fit <- rma(yi, vi, data = d)
d; fit; summary(fit); print(fit, digits = 2); coef(summary(fit))
for (m in c("OR", "RR", "RD", "AS")) print(escalc(m, ai = c(0, 3, 9), bi = c(5, 8, 2), ci = c(2, 4, 6), di = c(4, 9, 7)))
escalc("PAS", xi = c(0, 3), ni = c(4, 9))$yi; summary(escalc("OR", ai = 1:2, n1i = 7:8, ci = c(0, 5), n2i = 9:10, to = "all"))
for (m in c("MD", "SMD")) print(escalc(m, m1i = c(5, 7), sd1i = 1:2, n1i = c(9, 30), m2i = c(4, 8), sd2i = 2:3, n2i = c(12, 25)))
escalc("OR", tpos, tneg, cpos, cneg, data = dat.bcg, subset = year > 1970, var.names = c("y", "v"), digits = 2)
for (m in c("FE", "EE", "DL", "ML")) print(summary(rma(yi, vi, data = d, method = m)))
coef(fit); weights(fit); vcov(fit); logLik(fit); AIC(fit); BIC(fit); fit$fit.stats; fit$beta; fit$tau2; resid(fit)[1:2]
predict(fit); predict(fit, transf = exp, digits = 2); predict(fit, level = 90)$pi.ub; confint(fit); confint(fit, fixed = TRUE, level = 90)
m <- rma(yi, vi, mods = ~ ablat + year, data = d); m; confint(m); predict(m); predict(m, newmods = cbind(1:2, 1970)); fitted(m)[1:2]
m <- rma(yi, vi, mods = ~ablat, data = d, test = "knha"); m; predict(m, newmods = c(10, 40), transf = exp); rma(yi, vi, data = d, test = "t")
rma(yi, vi, mods = ablat, data = d, method = "EE"); rma(yi, vi, mods = cbind(ablat, year), data = d); rma(yi ~ factor(alloc), vi, data = d)
rma(yi, vi, mods = ~ alloc - 1, data = d, method = "DL"); x <- d$ablat; rma(d$yi, d$vi, mods = ~x); coef(rma(d$yi, d$vi, mods = ~ x + I(2 * x)))
rma(yi, vi, data = d, subset = alloc == "random"); weights(rma(yi, sei = sqrt(vi), data = d, subset = c(1, 3, 4))); coef(rma(d$yi, d$vi, subset = -1)); coef(rma(d))
rma(measure = "OR", ai = tpos, bi = tneg, ci = cpos, di = cneg, data = dat.bcg, level = 90); weights(rma(c(1, NA, 3), c(1, 1, 2), slab = c("a", "b", "a")))
f <- function(k, p) rma(k * yi, vi, mods = ~ I(ablat^p), data = d, subset = year > 1950 + k); coef(f(2, 2)); metafor::rma(1:3, 1:3)$se
e <- d[order(d$year), ]; e[1:2, ]; weights(rma(yi, vi, data = e))[1:3]; rma(yi, vi, data = subset(d, year > 1970))$slab
same <- rma(c(1, 1.1, 1), c(1, 1, 1)); same; confint(same); rma(1, 1)
f <- forest(fit, atransf = exp, header = "Trial", addpred = TRUE, order = "obs"); f$xlim; f$ylim; f$at; forest(d$yi, d$vi, slab = NA)$xlim
f <- forest(fit, ilab = cbind(tpos, tneg), showweights = TRUE, transf = exp); f$xlim; f$alim; round(f$ilab.xpos, 2); funnel(fit); par("usr")
e <- escalc("RR", ai = tpos, bi = tneg, ci = cpos, di = cneg, data = dat.bcg[1:5, ]); r <- rma.uni(yi, vi, data = e); blup(r); blup(r, transf = exp, digits = 2, level = 90); blup(rma(yi, vi, data = e, mods = ~ablat, test = "knha", slab = author))[2:3, ]; as.data.frame(predict(r)); data.frame(blup(r)); cbind(e, w = weights(r))
e <- d[1:3, c("tpos", "yi", "vi")]; class(transform(e, se = sqrt(vi))); transform(e, se = sqrt(vi)); class(transform(e, tpos = 2 * tpos))
