## a logistic regression
g <- glm(am ~ wt + hp, family = binomial, data = mtcars); g; summary(g); anova(g); vcov(g); logLik(g); AIC(g); BIC(g)
head(resid(g)); head(resid(g, "pearson")); head(g$residuals); head(fitted(g)); head(weights(g, "working")); g$family
round(confint(g), 6); confint.default(g); exp(coef(g)); summary(g, correlation = TRUE)$correlation; g$iter; deviance(g)
new <- data.frame(wt = c(2, 3.5), hp = 120); predict(g, new); predict(g, new, type = "response", se.fit = TRUE)
predict(g, new, "response"); predict(g, new[1, ], se.fit = TRUE); predict(g, new[1, ], type = "response", se.fit = TRUE)
head(predict(g, se.fit = TRUE)$se.fit, 2); head(predict(g, type = "terms"), 2)
## successes and failures
d <- data.frame(x = 1:8, s = c(0, 1, 1, 3, 2, 5, 4, 6), n = c(6, 6, 7, 6, 5, 6, 4, 6), g = gl(2, 1, 8))
g <- glm(cbind(s, n - s) ~ x + g, binomial, d); summary(g); g$y; weights(g); nobs(g); confint(g, "x", level = 0.9)
glm(s/n ~ x + g, binomial, d, weights = n); glm(g ~ x, "binomial", d); glm(s > 2 ~ x, binomial(), d)
small <- update(g, . ~ x); anova(small, g); anova(g, small, test = "LRT"); anova(small, g, test = "Rao")
for (test in c("Rao", "F", "Cp")) print(anova(g, test = test))
anova(g, test = FALSE); anova(g, dispersion = 2)
for (test in c("none", "Rao", "F", "Chisq")) { print(drop1(g, test = test)); print(add1(small, ~ . + g + I(x^2), test = test)) }
step(g)
## links
for (link in c("probit", "cloglog", "cauchit")) print(coef(summary(glm(vs ~ mpg, binomial(link), mtcars))))
glm(vs ~ mpg, binomial(link = probit), mtcars); glm(carb ~ hp, poisson(sqrt), mtcars); glm(carb ~ hp, poisson(link = identity), mtcars)
glm(mpg ~ wt, gaussian(log), mtcars); glm(mpg ~ wt, quasi(link = power(1/3), variance = mu), mtcars)
glm(mpg ~ wt, inverse.gaussian, mtcars); f <- binomial(); f$linkinv(c(a = -40, b = 0, c = 2)); f$mu.eta(1); make.link("cloglog")$linkfun(0.3)
glm(am ~ 1, quasi(log, "mu^2"), mtcars)$deviance; sigma(glm(carb ~ hp, poisson, mtcars))
## counts with an exposure
d <- data.frame(age = gl(4, 1, 8), town = gl(2, 4), cases = c(3, 9, 21, 30, 1, 12, 16, 41), people = c(900, 1100, 950, 610, 400, 1000, 720, 700))
g <- glm(cases ~ age + town + offset(log(people)), poisson, d); summary(g); anova(g); drop1(g, test = "LRT")
h <- glm(cases ~ age, poisson, d, offset = log(people)); h; predict(h, data.frame(age = "2", people = 1000), type = "r"); round(confint(h), 5)
glm(cases ~ 0 + offset(log(people / 50)), poisson, d); summary(glm(cases ~ age * town, poisson, d))$df
## overdispersion
q <- glm(breaks ~ wool * tension, quasipoisson, warpbreaks); q; summary(q); anova(q); drop1(q, test = "F"); drop1(q, test = "Chisq")
anova(update(q, . ~ tension), q); logLik(q); round(confint(q), 5); summary(update(q, family = poisson), dispersion = 3)
## positive measurements
G <- glm(Volume ~ log(Girth) + log(Height), Gamma(link = "log"), trees); summary(G); anova(G); drop1(G, test = "Chisq")
sigma(G); logLik(G); extractAIC(G); round(confint(G), 5); predict(G, trees[1:2, ], se.fit = TRUE); glm(Volume ~ Girth, Gamma, trees[1:20, ])
## a normal response, with missing values
g <- glm(Ozone ~ Wind + Temp, data = airquality); g; summary(g); drop1(g, test = "Chisq"); step(g, trace = 0)$anova
head(fitted(update(g, na.action = na.exclude)))
## controlling the iterations
g <- glm(carb ~ wt, poisson, mtcars, control = list(trace = TRUE)); glm(carb ~ wt, poisson, mtcars, maxit = 2)$converged
glm(carb ~ wt, poisson, mtcars, start = c(1, 0))$iter; coef(glm(carb ~ wt, poisson, mtcars, mustart = carb + 1, control = glm.control(epsilon = 1e-3)))
coef(glm(am ~ drat, binomial(log), mtcars, start = c(-3, 0.5)))
## complete separation
g <- glm(y ~ x, binomial, data.frame(x = 1:10, y = rep(0:1, each = 5))); g$iter; g$converged; signif(coef(g), 4)
## aliased columns
summary(glm(carb ~ wt + I(2 * wt) + factor(am), poisson, mtcars))
