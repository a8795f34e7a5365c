## rowsum
rowsum(c(1, NA, 3, 4), c("b", "a", "b", NA)); str(rowsum(1:3, c(2, 1, 2))); rowsum(c(1, NA, 3), c(10, 9, 9), na.rm = TRUE)
rowsum(data.frame(a = 1:3, b = 2), c("z", "y", "z"), reorder = FALSE); rowsum(as.matrix(iris[1:2]), iris$Species)
rowsum(1:2, factor(c("u", "w"), c("w", "v", "u")))
## NA as a level
x <- addNA(c("a", NA)); x; levels(x); is.na(x); as.integer(x); table(x); addNA("a"); addNA(ordered(2:1), ifany = TRUE); addNA(x)
## write
write(1:7, ""); write(c("a", "b"), ""); write(c(pi, 1e6, 2), "", 2, sep = "\t"); write(t(matrix(1:4, 2)), "", 2)
## conditioning plots
co.intervals(airquality$Temp); co.intervals(1:10, 3, 0); co.intervals(mtcars$cyl); co.intervals(quakes$depth, 4, 0.1)
coplot(Ozone ~ Wind | Temp, airquality[1:30, ], panel = panel.smooth)
coplot(mpg ~ wt | factor(cyl) * hp, mtcars, number = 3, col = mtcars$gear, panel = function(x, y, ...) print(length(x)))
## degrees of freedom that are integers
str(chisq.test(diag(2) + 9)$parameter); str(cor.test(1:5, c(1, 3, 2, 5, 4))$parameter); str(kruskal.test(weight ~ group, PlantGrowth)$parameter)
## a rounded table keeps its heading
a <- anova(lm(mpg ~ wt + hp, mtcars)); round(a, 2); signif(a, 3); sqrt(a); class(format(a))
## options cut short
summary(glm(am ~ wt, binomial, mtcars), corr = TRUE, disp = 2)
## polynomials in two variables
lm(mpg ~ polym(wt, hp, degree = 2), mtcars); polym(1:2, 3:4, degree = 2, raw = TRUE)[2, ]
## serial correlation
Box.test(lh); Box.test(lh, 5, "Ljung", fitdf = 1); embed(1:4, 2); embed(cbind(1:3, 4:6), 2); embed(lh, 3)[1:2, ]
## profiles of the likelihood
p <- profile(glm(am ~ wt, binomial, mtcars)); p$wt; class(p); plot(p); profile(glm(mpg ~ wt, Gamma, mtcars), "wt", alpha = 0.2)$wt
p <- profile(nls(rate ~ a * conc / (b + conc), Puromycin, list(a = 200, b = 0.05))); round(p$a$tau, 4); round(p$b$par.vals, 3); class(p)
plot(p); plot(p, conf = 0.95, absVal = FALSE)
## totals of columns with no names
xtabs(cbind(1:2, b = 3:4) ~ c("a", "b")); class(anova(lm(dist ~ speed, cars)) * 2)
## bubbles
symbols(trees$Height, trees$Volume, circles = trees$Girth / 24, inches = FALSE); par("usr")
symbols(1:3, c(2, 5, 3), rectangles = cbind(1:3, 3:1)); symbols(9, 9, squares = 1, add = TRUE); par("usr")
## simulated ARIMA series
set.seed(3); arima.sim(list(ar = 0.6), n = 7); arima.sim(list(ma = c(0.5, -0.2)), 5, sd = 3); arima.sim(list(), 3); runif(1)
set.seed(4); arima.sim(list(order = c(2, 2, 1), ar = c(0.9, -0.5), ma = 0.4), 6); arima.sim(model = list(ar = -0.95), n = 4, rand.gen = function(n, ...) rt(n, 5))
set.seed(5); arima.sim(list(ar = 0.3), 4, innov = 1:4, n.start = 9); arima.sim(list(order = c(0, 1, 0)), 4); arima.sim(list(ar = c(0.5, 0)), 2, rexp, rate = 2)
arima.sim(list(order = c(0, 2, 0)), 2); tryCatch(arima.sim(list(ar = c(0.5, 0.5)), 4), error = conditionMessage)
