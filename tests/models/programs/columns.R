## fits to a matrix
x <- model.matrix(~ wt + I(2 * wt) + hp, mtcars); f <- lm.fit(x, mtcars$mpg); f$coefficients; head(f$residuals); f$rank; f$df.residual; f$assign; head(f$effects); chol2inv(f$qr$qr[1:3, 1:3])
f <- lm.wfit(cbind(1, 1:4), c(a = 1, b = 3, c = 4, d = 9), c(1, 2, 0, 1), offset = c(0, 1, 0, 1)); coef(f); fitted(f); resid(f); f$df.residual; lm.fit(cbind(1:3), cbind(u = c(1, 3, 4), v = 3:1))$coefficients
## contrasts in a formula
coef(lm(breaks ~ C(tension, sum) + C(wool, base = 2), warpbreaks)); coef(lm(breaks ~ C(tension, contr.helmert), warpbreaks)); f <- lm(breaks ~ C(tension, poly, 1), warpbreaks); coef(f); anova(f)
contrasts(C(warpbreaks$tension, "contr.helmert")); contrasts(C(warpbreaks$tension, c(1, 0, -1), 1)); contrasts(C(warpbreaks$tension, contr.treatment, base = 3)); contrasts(C(esoph$alcgp))
coef(lm(breaks ~ C(ordered(tension), , 1), warpbreaks)); f <- lm(breaks ~ C(tension, sum), warpbreaks); predict(f, warpbreaks[c(1, 10), ])
