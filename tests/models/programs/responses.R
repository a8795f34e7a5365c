## a multivariate analysis of variance
m <- manova(cbind(mpg, hp, qsec) ~ wt + factor(cyl) + factor(carb), data = mtcars); m; summary(m); summary.aov(m); coef(m)[1:2, ]; head(residuals(m), 2)
for (test in c("Wilks", "Hot", "Roy")) print(summary(m, test = test, intercept = TRUE))
s <- summary(m); s$stats; s$SS$wt; s$Eigenvalues[3, ]; anova(lm(cbind(mpg, hp) ~ factor(cyl), mtcars), test = "Wilks")
## unnamed responses, weights, gaps and an aliased term
y <- unname(as.matrix(iris[, 1:2])); y[3, 1] <- NA; m <- manova(y ~ Species, data = iris); m; summary(m); summary.aov(m)
m <- manova(cbind(mpg, log(hp)) ~ wt + I(2 * wt) + am, data = mtcars, weights = gear); summary(m); summary.aov(m); coef(m)
summary(manova(lm(cbind(mpg, hp) ~ am, mtcars))); summary.aov(lm(mpg ~ wt, mtcars))
## aov of several responses
m <- aov(cbind(Ozone, Temp) ~ factor(Month) + Wind, airquality); m; summary(m); class(m); coef(m); summary(manova(m))
