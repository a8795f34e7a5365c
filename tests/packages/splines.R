library(splines); x <- c(1, 2, 4, 7, 9, 9.5, 12); new <- data.frame(speed = c(2, 10.5, NA, 30))
b <- bs(x, df = 5); b; predict(b, c(0, 3, 13))[, ]; bs(c(a = 1, b = NA, c = 2, d = 5), degree = 2, intercept = TRUE)[, ]; bs(x, knots = c(8, 3), degree = 1)[, ]; bs(x, df = 2)[2, ]; attr(bs(x, 5, Boundary.knots = c(2, 10)), "knots")
n <- ns(x, df = 3); n; predict(n, newx = c(0, 3, 13))[, ]; ns(x)[, 1]; ns(c(x, NA), knots = c(8, 3), intercept = TRUE)[, ]; ns(x, 2, Boundary.knots = c(2, 10))[, ]; ns(x, df = 6)[, ]
attr(bs(c(1, 1, 1, 1, 1, 1, 2, 3, 4), df = 6), "knots"); attr(ns(c(1, 1, 1, 1, 1, 1, 2, 3, 4, 4, 4, 4), df = 4), "knots"); bs(x, knots = c(5, 20), degree = 1)[, ]; bs(x, knots = c(0, 1, 5), degree = 2)[, ]
f <- lm(dist ~ bs(speed, df = 5), cars); summary(f); predict(f, new, interval = "confidence"); predict(f, data.frame(speed = 9)); anova(lm(dist ~ speed, cars), f)
f <- lm(dist ~ ns(speed, df = 3), cars, subset = speed > 5); coef(f); predict(f, new, se.fit = TRUE)$se.fit; termplot(lm(dist ~ ns(speed, 3), cars), se = TRUE); par("usr")
g <- glm(am ~ splines::ns(log(wt), 2) + bs(hp, knots = 150, degree = 1), binomial, mtcars); coef(g); predict(g, data.frame(wt = 3, hp = 120), type = "response")
