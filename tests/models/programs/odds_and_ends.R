## the last bits of covariances, which decide the signs of eigenvectors
cat(sprintf("%.17g", c(cor(USArrests), cov(swiss), cor(trees, method = "spearman"))), sep = "\n")
## a data frame as a formula
lm(cars); lm(trees[3:1]); coef(glm(trees))
## quoted code in do.call
do.call("lm", list(mpg ~ wt, data = quote(mtcars))); x <- 1:3; do.call(sum, list(quote(x), 4))
do.call("lm", list(dist ~ speed, data = quote(cars), subset = quote(speed > 10)))
do.call(class, list(quote(x)), quote = TRUE); f <- function(a, b) a - b; do.call(f, list(b = quote(x), 1))
## the report of influence is printed when it is made
f <- lm(dist ~ speed, cars); s <- summary(influence.measures(f)); dim(s); s
im <- influence.measures(f); summary(im); summary(cars$dist); g <- function(m) summary(m); g(im); g(1:3)
## contrasts by a bare word
g <- C(warpbreaks$tension, helmert); contrasts(g); contrasts(C(g, sum)); contrasts(C(g, treatment, base = 2))
## captured output
f <- lm(dist ~ speed, cars); out <- capture.output(summary(f)); out[10:12]; capture.output(print(1:3))
capture.output(cat("a\nb")); capture.output(invisible(1)); capture.output(NULL); capture.output(str(1:2))
g <- function(x) { cat("in\n"); invisible(x) }; capture.output(g(1)); capture.output(for (i in 1:2) print(i))
path <- tempfile(); capture.output(anova(f), file = path); capture.output(1, file = path, append = TRUE); readLines(path)
## lists made into arrays
simplify2array(list(a = 1:2, b = 3:4)); simplify2array(list(diag(2), diag(2))); simplify2array(list(1, 2))
simplify2array(list(1, 1:2)); simplify2array(list(diag(2), diag(2)), higher = FALSE); simplify2array(lapply(cars, quantile))
## searching with a test
Find(function(v) v > 2, c(1, 5, 7)); Position(is.na, c(1, NA, NA), right = TRUE); Find(is.na, 1:2); Position(is.na, 1:2)
Filter(Negate(is.null), list(a = 1, b = NULL)); `%out%` <- Negate(`%in%`); 1:3 %out% 2
## norms and symmetry
m <- matrix(c(2, -7, 1, 4, 0, 3), 2); for (k in c("O", "I", "F", "M", "2", "f", "1")) print(norm(m, k)); norm(c(3, 4), type = "2")
isSymmetric(m); isSymmetric(crossprod(m)); isSymmetric(cor(cars)); isSymmetric(rbind(a = 1:2, b = 2:1)); isSymmetric(matrix(1:4, 2))
toeplitz(0.5^(0:2)); toeplitz(1:2)
## kinds of vectors
sapply(list(1, "a", list(1), cars, factor(1), diag(2), sum, NULL), is.atomic); as.ordered(c("b", "a")); sequence(c(3, 0, 2))
is.unsorted(1:3); is.unsorted(c(1, 1), strictly = TRUE); is.unsorted(c(2, NA, 1)); is.unsorted(c(2, NA, 1), na.rm = TRUE); is.unsorted(c("b", "a")); is.unsorted(5)
inverse.rle(rle(c("a", "a", "b"))); x <- c(3, 1, 2); x[sort.list(x)]; seq.int(1, 7, 2); rep.int(1:2, 2)
## series side by side
a <- ts(1:4, 2000); b <- ts(5:8, 2002); ts.union(a, b); ts.intersect(a, before = lag(a, -1))
## fixed widths
path <- tempfile(); writeLines(c("skip", "12ab 3.5", "34cd10.5", "56e"), path)
d <- read.fwf(path, c(2, 2, 4), skip = 1); d; str(d); read.fwf(path, c(1, -1, 2), skip = 1, n = 2, col.names = c("x", "y"))
## dendrograms
h <- hclust(dist(USArrests[1:8, ])); d <- as.dendrogram(h); d; d[[1]]; d[[2]][[1]]; str(d); order.dendrogram(d); str(rev(d)); attr(rev(d), "midpoint")
attr(d, "midpoint"); attr(d[[1]], "height"); str(as.dendrogram(hclust(dist(c(1, 2, 6, 15))), hang = 0.1))
plot(d); par("usr"); plot(d, horiz = TRUE, main = "a"); par("usr"); plot(as.dendrogram(h, hang = 0.1)); par("usr")
## heat maps
r <- heatmap(as.matrix(mtcars), scale = "column"); str(r); r$rowInd; heatmap(cor(attitude), symm = TRUE)$colInd
print(heatmap(as.matrix(swiss[1:9, ]), Rowv = NA, hclustfun = function(d) hclust(d, "average"), col = cm.colors(9), main = "a"))
heatmap(as.matrix(USArrests), Colv = 4:1)[1:2]; par("mar")
## plots of a design
plot.design(breaks ~ wool + tension, data = warpbreaks); par("usr"); plot.design(npk, fun = median); par("usr")
plot.design(warpbreaks[2:3], log(warpbreaks$breaks)); par("usr")
## factor analysis
f <- factanal(mtcars[1:7], 2, scores = "regression"); f; round(head(f$scores), 2); print(f, digits = 2, cutoff = 0.3); round(f$rotmat, 2)
factanal(attitude, 1); factanal(covmat = cor(attitude), factors = 2, rotation = "none"); factanal(attitude[1:3], 1)
factanal(covmat = ability.cov, factors = 2); round(factanal(swiss, 2, scores = "Bartlett")$scores[1:2, ], 2)
## oblique factors
factanal(attitude, 3, rotation = "promax"); factanal(covmat = ability.cov, factors = 2, rotation = "promax")
## rotations
p <- prcomp(USArrests, scale = TRUE)$rotation; varimax(p[, 1:2]); promax(p[, 1:3]); varimax(p[, 1:3], normalize = FALSE)$rotmat
## canonical correlations
cancor(LifeCycleSavings[2:3], LifeCycleSavings[-(2:3)]); cancor(as.matrix(mtcars[1:3]), as.matrix(mtcars[4:5]), xcenter = FALSE)
## a fit made by quoted code
d <- cars; f <- eval(quote(lm(dist ~ speed, d, weights = speed))); f; update(f, . ~ 1); eval(quote(glm(am ~ wt, binomial, mtcars)))$call
## step functions
f <- stepfun(1:3, c(0, 0.2, 0.7, 1)); f; f(c(0.5, 2, NA, 4)); knots(f); stepfun(1:2, 3:1, right = TRUE)(1:2)
k <- 0:7; stepfun(k, c(0, pbinom(k, 7, 0.5))); plot(f); par("usr"); plot(stepfun(2, 1:2), verticals = FALSE, pch = 16); par("usr"); lines(f, col = 2)
plot.ecdf(c(1, 4, 6), main = "a"); par("usr"); frame(); par("usr")
## log-linear models
loglin(HairEyeColor, list(c(1, 2), c(1, 3), c(2, 3)), fit = TRUE, param = TRUE); loglin(HairEyeColor, list(1, 2, 3))$df
loglin(UCBAdmissions, list(c("Dept", "Admit"), c("Gender", "Dept")), print = FALSE); loglin(matrix(c(3, 0, 5, 7), 2), list(1, 2), fit = TRUE, print = FALSE)
r <- loglin(Titanic, list(1:3, c(1, 4), c(2, 4)), eps = 0.001, iter = 50); r[1:3]
## replications
replications(~ . - yield, npk); replications(breaks ~ wool * tension, warpbreaks); replications(~ wool * tension, warpbreaks[-1, ])
## correlations as symbols
symnum(cor(attitude), diag.lower.tri = FALSE); symnum(cor(state.x77), abbr.colnames = FALSE); symnum(unname(cor(trees))); symnum(cor(mtcars))
## weighted residuals
weighted.residuals(lm(dist ~ speed, cars[1:6, ], weights = c(1, 0, 2, 3, 1, 2))); weighted.residuals(glm(am ~ wt, binomial, mtcars))[1:3]
## changing a list
str(modifyList(list(a = 1, b = list(c = 2, d = 3)), list(b = list(c = NULL, e = "x"), f = 1:2, g = NULL)))
sapply(list(1:2, diag(2), table(1), cars, Titanic), is.array)
## more plots
sunflowerplot(iris[3:4]); par("usr"); sunflowerplot(1:3, 3:1, main = "a"); monthplot(AirPassengers); par("usr"); monthplot(UKgas, col = 2); par("usr")
assocplot(HairEyeColor[, , 1], main = "a"); par("usr")
## the names of a smoother's predictions
f <- loess(dist ~ speed, cars); predict(f, data.frame(speed = c(10, 30))); predict(f, cars[c(3, 9), ]); predict(f, cars[1:2, ])
predict(f, data.frame(speed = c(10, NA, 20))); predict(f, data.frame(speed = 10:11), se = TRUE)$fit; head(predict(f, cars)); predict(f, data.frame(speed = 10))
