## a regression's outliers
f <- lm(sr ~ ., LifeCycleSavings); m <- influence.measures(f); m; summary(m); which(apply(m$is.inf, 1, any))
head(cbind(hatvalues(f), rstandard(f), rstudent(f), cooks.distance(f), dffits(f), covratio(f))); head(dfbeta(f)); head(dfbetas(f))
sum(rstandard(f, type = "pred")^2); rstandard(f, sd = 2)[1:3]; hat(model.matrix(f))[1:4]; hat(cbind(c(1, 5, 6)), intercept = FALSE)
summary(influence.measures(lm(y ~ x, data.frame(x = rep(1:2, 10), y = rep(c(1, 1, 2, 2), 5)))))
residuals(lm(mpg ~ wt + factor(cyl), mtcars[1:8, ]), "partial"); rstudent(aov(weight ~ group, PlantGrowth))
## gaps, weights, an aliased column and a leverage of one
d <- mtcars[1:9, ]; d$mpg[c(2, 7)] <- NA; d$own <- c(0, 0, 0, 0, 0, 0, 0, 1, 0); w <- c(1, 2, 4, 1, 3, 1, 2, 1, 2)
f <- lm(mpg ~ wt + I(2 * wt) + own, d, weights = w, na.action = na.exclude); lm.influence(f); (m <- influence.measures(f)); m$is.inf
rstandard(f); rstudent(f); unname(cooks.distance(f)); unname(dffits(f)); covratio(f); dfbetas(f); lm.influence(f, do.coef = FALSE)$sigma
w[3] <- 0; f <- lm(mpg ~ wt + hp, d, weights = w); hatvalues(f); cooks.distance(f); residuals(f, "partial")
## generalised models
show <- function(g) {
  print(head(cbind(hatvalues(g), rstandard(g), rstandard(g, type = "deviance"), rstudent(g), cooks.distance(g), dffits(g), covratio(g))))
  print(head(dfbeta(g))); print(head(dfbetas(g))); print(head(residuals(g, "partial"))); summary(influence.measures(g))
}
show(glm(am ~ wt + hp, binomial, mtcars)); show(glm(carb ~ wt, quasipoisson, mtcars)); show(glm(mpg ~ wt, Gamma, mtcars, weights = gear - 3))
show(glm(cbind(ncases, ncontrols) ~ agegp, binomial("probit"), esoph)); influence(glm(carb ~ wt, poisson, mtcars[1:6, ]))
## short names for the columns
colnames(influence.measures(lm(breaks ~ wool * tension, warpbreaks))$infmat)
## the limits of the six plots
f <- lm(mpg ~ wt + hp, mtcars, weights = gear); g <- glm(carb ~ wt, poisson, mtcars); pdf(NULL)
for (k in 1:6) { plot(f, k); print(par("usr")); plot(g, which = k); print(par("usr")) }
plot(f, 1, id.n = NULL); par("usr"); plot(aov(breaks ~ wool * tension, warpbreaks), 5); par("usr"); invisible(dev.off())
## the limits and curves of effects
m <- transform(mtcars, cyl = factor(cyl)); f <- lm(mpg ~ cyl + log(hp), m); pdf(NULL)
termplot(f, se = TRUE); par("usr"); termplot(f, terms = "cyl", partial.resid = TRUE); par("usr"); termplot(f, rug = TRUE, ylim = "free"); par("usr")
curves <- termplot(f, se = TRUE, plot = FALSE); curves$cyl; head(curves$hp); round(attr(curves, "constant"), 3)
plot(TukeyHSD(aov(mpg ~ cyl, m))); par("usr"); invisible(dev.off())
