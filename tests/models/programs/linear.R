## a simple regression
fit <- lm(dist ~ speed, data = cars); fit; summary(fit); anova(fit); confint(fit, level = 0.9); vcov(fit)
names(fit); fit$df.residual; fit$rank; head(fit$residuals); head(fitted(fit)); deviance(fit); nobs(fit); sigma(fit)
s <- summary(fit); s$r.squared; s$sigma; s$fstatistic; coef(s); s$coef[2, 4]; s$cov.unscaled; s$df
logLik(fit); logLik(fit, REML = TRUE); AIC(fit); BIC(fit); extractAIC(fit); formula(fit); fit$call
## the decomposition
fit <- lm(mpg ~ wt + hp, mtcars); head(fit$effects); fit$qr$rank; qr.R(fit$qr); chol2inv(qr.R(fit$qr)); fit$assign
## printing with options
fit <- lm(mpg ~ wt + hp, mtcars)
print(fit, digits = 8); print(summary(fit), digits = 6, signif.stars = FALSE); summary(fit, correlation = TRUE)
old <- options(show.signif.stars = FALSE, digits = 5); summary(fit); anova(fit); options(old)
printCoefmat(coef(summary(fit))); printCoefmat(coef(summary(fit)), digits = 3, signif.legend = FALSE)
## predictions
fit <- lm(mpg ~ wt * factor(am) + log(hp), mtcars); new <- data.frame(wt = c(2, 3.5, NA), am = c(1, 1, 0), hp = 110)
predict(fit, new); predict(fit, new, interval = "confidence"); predict(fit, newdata = new, int = "pred", level = 0.8)
predict(fit, new[1:2, ], se.fit = TRUE); predict(update(fit, data = mtcars[-1, ]), new[1:2, ], type = "terms"); head(predict(fit))
predict(fit, list(wt = 3, am = 0, hp = 100), se.fit = TRUE); head(predict(fit, se.fit = TRUE)$se.fit, 3)
## polynomials and scaling keep to the fitted data
fit <- lm(dist ~ poly(speed, 3), cars); summary(fit); predict(fit, data.frame(speed = c(5, 30)))
predict(lm(dist ~ scale(speed), cars), data.frame(speed = 21)); coef(lm(dist ~ poly(speed, 2, raw = TRUE), cars))
predict(lm(mpg ~ poly(wt, hp, degree = 2), mtcars), data.frame(wt = 2:3, hp = 100))
predict(lm(dist ~ stats::poly(speed, 2) + scale(log(speed)), cars), data.frame(speed = 5:7))
p <- poly(c(1, 2, 4, 8, 9), 2); p; predict(p, c(3, 5))
## weights and offsets
d <- data.frame(x = 1:9, y = c(2, 3, 7, 6, 12, 11, 18, 15, 24), w = c(1, 2, 0, 1, 3, 1, 2, 1, 1))
fit <- lm(y ~ x, d, weights = w); summary(fit); anova(fit); logLik(fit); resid(fit, "pearson"); weights(fit); nobs(fit)
lm(y ~ x, data = d, weights = 1/x^2); lm(y ~ x + offset(2 * x), d); summary(lm(y ~ x, d, offset = log(x)))
predict(lm(y ~ x, d, offset = log(x)), data.frame(x = 20)); drop1(fit, test = "F"); extractAIC(fit)
predict(fit, data.frame(x = 3), interval = "prediction", weights = 4)
## missing values
fit <- lm(Ozone ~ Wind + Solar.R, airquality); summary(fit); length(resid(fit))
kept <- update(fit, na.action = na.exclude); kept; head(resid(kept)); head(predict(kept, interval = "confidence"))
## subsets
lm(mpg ~ wt, mtcars, subset = cyl > 4); lm(mpg ~ wt, mtcars, subset = -(1:3)); lm(mpg ~ wt, data = mtcars[mtcars$am == 1, ])
coef(lm(Sepal.Length ~ Species, iris, subset = Species != "setosa"))
## variables that are not in a frame
x <- c(1, 2, 4, 5, 7, 8); y <- c(1.1, 2.3, 3.2, 6, 6.1, 9); summary(lm(y ~ x)); lm(cars$dist ~ cars$speed)
f <- y ~ x + I(x^2); lm(f); lm(as.formula(paste("y ~", "x"))); with(cars, coef(lm(dist ~ speed)))
slope <- function(u, v, k = 2) coef(lm(v ~ I(u^k), weights = u))[2]; slope(x, y)
sapply(split(mtcars, mtcars$cyl), function(d) coef(lm(mpg ~ wt, d)))
## no intercept, and nothing else
summary(lm(dist ~ 0 + speed, cars)); summary(lm(dist ~ 1, cars)); lm(dist ~ 0, cars); summary(lm(dist ~ 0, cars))
anova(lm(dist ~ 1, cars)); summary(lm(weight ~ group - 1, PlantGrowth)); summary(lm(dist ~ speed, cars[2:3, ]))
## aliased columns
fit <- lm(mpg ~ wt + I(2 * wt) + hp, mtcars); fit; summary(fit); vcov(fit); confint(fit); anova(fit); drop1(fit)
coef(fit, complete = FALSE); predict(fit, data.frame(wt = 1, hp = 2))
## contrasts
contr.treatment(3); contr.sum(c("a", "b", "c")); contr.helmert(4); round(contr.poly(6), 5); contr.SAS(3)
contr.treatment(letters[1:3], base = 2); round(contr.poly(3, scores = c(1, 2, 8)), 5)
g <- PlantGrowth$group; contrasts(g) <- c(2, -1, -1); round(contrasts(g), 9); coef(lm(PlantGrowth$weight ~ g))
contrasts(g) <- cbind(any = c(-2, 1, 1), which = c(0, -1, 1)); g[1:2]; coef(lm(PlantGrowth$weight ~ g))
coef(lm(breaks ~ wool * tension, warpbreaks, contrasts = list(wool = contr.sum, tension = "contr.helmert"))) |> round(9)
old <- options(contrasts = c("contr.sum", "contr.poly")); fit <- lm(weight ~ group, PlantGrowth); options(old)
fit; predict(fit, data.frame(group = "trt2")); fit$xlevels; fit$contrasts; coef(lm(ncases ~ agegp, esoph))
d <- PlantGrowth; contrasts(d$group) <- contr.helmert(3); lm(weight ~ group, d)
## model matrices
d <- data.frame(a = gl(2, 3), b = gl(3, 1, 6), x = 1:6, l = c(TRUE, FALSE), `my x` = 6:1, check.names = FALSE)
model.matrix(~ a * b, d); model.matrix(~ a:b - 1, d); model.matrix(~ a / x + l + `my x`, d)
model.matrix(~ x:a + cbind(x, x^2) + b %in% a, d); head(model.matrix(lm(dist ~ speed, cars)), 2)
mf <- model.frame(x ~ log(`my x`) + a, d); mf; model.response(mf); model.matrix(terms(mf), mf)
## terms
t <- terms(y ~ (a + b + c)^2 + d / (e + f) + (a + b) %in% (c + d) - a:b + offset(w))
attr(t, "term.labels"); attr(t, "factors"); attr(t, "order"); attr(t, "intercept"); attr(t, "variables")
update(y ~ x + g, . ~ . + x:g - x); update(y ~ a * b, log(.) ~ . - 1); update(y ~ a, ~ . - a); update(y ~ a + offset(w), ~ . + b)
update(y ~ a + b, . ~ .^2); update(y ~ a + b, . ~ z * .); formula(lm(Fertility ~ . - Catholic, swiss))
## updates
fit <- lm(mpg ~ wt, data = mtcars); update(fit, . ~ . + hp); update(fit, subset = am == 1); update(fit, log(.) ~ .)
small <- mtcars[1:20, ]; update(fit, data = small); update(fit, weights = cyl)
d <- cars; fit <- lm(dist ~ speed, d); d$z <- d$speed^2; update(fit, ~ . + z)
## nested models
m0 <- lm(mpg ~ 1, mtcars); m1 <- lm(mpg ~ wt, mtcars); m2 <- lm(mpg ~ wt + factor(cyl), mtcars)
anova(m0, m1, m2); anova(m2, m1); anova(m1, m2, test = "Chisq"); anova(m1, m2, test = "Cp"); anova(m1, m1)
AIC(m0, m1, m2); BIC(m1, m2); a <- anova(m2); a$"Pr(>F)"; a[1:2, ]; a["wt", "F value"]; print(a, digits = 8)
## single terms
fit <- lm(mpg ~ wt * qsec + factor(cyl), mtcars); drop1(fit); drop1(fit, ~ ., test = "F"); drop1(fit, test = "Chisq")
add1(fit, ~ . + hp + drat + hp:wt, test = "F"); add1(fit, c("hp", "gear"), test = "Chisq"); drop1(fit, scale = 6, k = 3)
## stepwise selection
s <- step(lm(Fertility ~ ., swiss)); s; s$anova
step(lm(mpg ~ 1, mtcars), scope = ~ wt * hp + qsec + drat, direction = "forward")
full <- lm(mpg ~ wt + disp + drat + qsec, mtcars)
step(lm(mpg ~ drat, mtcars), scope = list(lower = ~1, upper = full), k = log(32))$anova
step(full, direction = "both", trace = FALSE); step(full, scope = list(lower = ~ disp))
## several responses
fit <- lm(cbind(mpg, log(hp)) ~ wt, mtcars); fit; coef(fit); head(resid(fit), 2); summary(fit); predict(fit, data.frame(wt = 3))
## a fit is a list
fit <- lm(dist ~ speed, cars); fit$note <- "kept"; coef(summary(fit)); predict(fit, data.frame(speed = 1), se.fit = TRUE)$se.fit
fits <- lapply(1:3, function(k) lm(dist ~ poly(speed, k), cars)); sapply(fits, AIC); class(fit); do.call(anova, fits)$RSS
## the rows that were left out
na.action(lm(Ozone ~ Wind, airquality[1:7, ])); na.action(lm(dist ~ speed, cars))
## condition numbers
kappa(lm(Employed ~ ., longley)); x <- as.matrix(longley); kappa(x); kappa(x, exact = TRUE); kappa(t(x)); kappa(qr(x))
kappa(cor(swiss)); kappa(cbind(1, 1:10)); kappa(diag(3)); kappa(diag(c(2, 0))); kappa(model.matrix(~ wt * hp, mtcars))
## effects
effects(lm(dist ~ speed, cars[1:4, ])); head(effects(aov(yield ~ block + N, npk)), 8)
## a coefficient for every level
dummy.coef(lm(breaks ~ wool * tension, warpbreaks)); dummy.coef(lm(mpg ~ wt + factor(cyl), mtcars))
dummy.coef(lm(Sepal.Length ~ Species * Petal.Width - 1, iris))
dummy.coef(aov(weight ~ feed, chickwts, contrasts = list(feed = "contr.sum")))
dummy.coef(glm(am ~ I(wt > 3), binomial, mtcars))[[2]]; dummy.coef(lm(len ~ ordered(dose), ToothGrowth))
## the precision of several responses
fit <- lm(cbind(mpg, hp) ~ wt, mtcars); vcov(fit); confint(fit); confint(fit, "hp:wt"); sigma(fit)
## the variances of two fits
a <- lm(mpg ~ wt, mtcars, am == 0); b <- lm(mpg ~ wt, mtcars, am == 1); var.test(a, b); str(var.test(a, b)$parameter)
var.test(a, update(b, weights = hp))$statistic
## tests in the trace of step
s <- step(lm(mpg ~ wt + drat, mtcars), ~ . + qsec, test = "F"); s <- step(glm(am ~ wt + drat, binomial, mtcars), ~ . + vs, test = "Chisq")
