## a bank account
account <- function(owner, balance = 0) structure(list(owner = owner, balance = balance), class = "account")
deposit <- function(x, amount, ...) UseMethod("deposit")
deposit.account <- function(x, amount, ...) {
  x$balance <- x$balance + amount
  x
}
print.account <- function(x, ...) cat("Account of", x$owner, "holding", format(x$balance, nsmall = 2), "\n")
a <- account("Ada")
b <- deposit(a, 50)
a
b
print(deposit(amount = 5, x = b))
list(first = a, rest = list(b))

## inheritance
speak <- function(x, ...) UseMethod("speak")
speak.default <- function(x, ...) cat("...\n")
speak.animal <- function(x, loud = FALSE, ...) { cat(if (loud) "I AM" else "I am", x$name, "\n"); NextMethod() }
speak.dog <- function(x, ...) { cat("Woof\n"); NextMethod() }
rex <- list(name = "Rex")
class(rex) <- c("dog", "animal")
speak(rex)
speak(rex, loud = TRUE)
speak(3)
inherits(rex, "animal"); inherits(rex, c("cat", "animal"), which = TRUE); is.list(rex); is.object(rex)
class(rex) <- append(class(rex), "pet"); class(rex)
class(rex) <- NULL; rex

## implicit classes
kind <- function(x) UseMethod("kind")
kind.integer <- function(x) paste("integer,", NextMethod())
kind.numeric <- function(x) "numeric"
kind.matrix <- function(x) paste("matrix,", NextMethod())
kind.character <- function(x) "text"
kind.function <- function(x) "function"
kind.factor <- function(x) "factor"
kind.NULL <- function(x) "nothing"
kind.default <- function(x) "other"
for (x in list(1, 1L, length(letters), 1:3, matrix(1:4, 2), diag(2), "a", mean, factor(1), NULL, TRUE, list())) print(kind(x))

## types and modes
things <- list(1, 1L, NA, "a", NULL, list(1), factor("a"), array(0, c(1, 1, 1)), table(1), sum, mean, log, new.env())
for (x in things) cat(class(x), "|", typeof(x), mode(x), storage.mode(x), oldClass(x), "\n")
class(5 / 2); class(5L %/% 2L); class(sum(1:3)); class(nrow(diag(2))); class(t.test(1:9)); class(1:2 + 0.5)
x <- c(a = "1", b = "2"); mode(x) <- "numeric"; x
m <- diag(2); storage.mode(m) <- "integer"; str(m)
y <- c(1.5, 2.5); class(y) <- "integer"; y
inherits(1, "numeric"); inherits(1L, "numeric"); inherits(diag(2), "matrix")

## attributes
x <- 1:6
attr(x, "dim") <- c(2, 3); x
attr(x, "dimnames") <- list(c("a", "b"), NULL); attr(x, "note") <- "mine"
attributes(x); x; attr(x, "no"); attr(x, "no", exact = TRUE)
attributes(x) <- NULL; x; attributes(x)
attributes(x) <- list(names = letters[1:6], unit = "cm"); x * 2
structure(1:4, dim = c(2, 2), class = "grid")
f <- factor(c("lo", "hi", "lo")); attributes(f); unclass(f)
structure(c(2L, 1L), levels = c("no", "yes"), class = "factor")
attr(t.test(c(1, 3, 8))$conf.int, "conf.level"); attr(scale(1:3), "scaled:center")
unclass(table(c(1, 1, 2)))
names(attributes(structure(diag(2), note = "first", dimnames = list(1:2, NULL))))
str(expression(1, a)); str(strrep("\uff21", 40), nchar.max = 60)

## values are not shared
l <- list(v = c(1, 2)); s <- structure(l, class = "k"); l$v[1] <- 9; s$v
v <- c(1, 2); u <- unclass(v); w <- structure(0, a = v); v[1] <- 9; u; attr(w, "a")
k <- attr(w, "a"); k[2] <- 7; attr(w, "a")
attr(w, "a")[1] <- 5; w

## a fit with a summary and a plot
fit_mean <- function(y) {
  result <- list(estimate = mean(y), se = sd(y) / sqrt(length(y)), y = y)
  class(result) <- "meanfit"
  result
}
summary.meanfit <- function(object, level = 0.95, ...) {
  half <- qnorm((1 + level) / 2) * object$se
  structure(list(limits = object$estimate + c(-half, half), level = level), class = "summary.meanfit")
}
print.summary.meanfit <- function(x, digits = 3, ...) {
  cat(100 * x$level, "% limits: ", paste(format(x$limits, digits = digits), collapse = " to "), "\n", sep = "")
  invisible(x)
}
plot.meanfit <- function(x, y, colour = "red", ...) { plot(x$y, ...); abline(h = x$estimate, col = colour); invisible(x) }
set.seed(1); fit <- fit_mean(rnorm(20))
summary(fit); summary(fit, level = 0.5); print(summary(fit, 0.8), digits = 5); summary(fit$y)
plot(fit, colour = "blue", main = "Data"); par("usr")

## text for a class
celsius <- function(x) structure(x, class = "celsius")
format.celsius <- function(x, unit = "C", ...) paste0(format(unclass(x), ...), " ", unit)
as.character.celsius <- function(x, ...) paste0(unclass(x), "C")
toString.celsius <- function(x, ...) paste("temperatures", toString(unclass(x)))
print.celsius <- function(x, ...) print(format(x, ...), quote = FALSE)
t1 <- celsius(c(20, 21.5))
t1; format(t1, nsmall = 2, unit = "deg"); as.character(t1); paste("it is", t1); toString(t1); t1 + 1
y <- print(t1); y

## the Ops group
money <- function(x) structure(list(amount = x), class = "money")
Ops.money <- function(e1, e2) {
  amount <- function(x) if (inherits(x, "money")) x$amount else x
  if (nargs() == 1) return(money(get(.Generic)(amount(e1))))
  value <- do.call(.Generic, list(amount(e1), amount(e2)))
  switch(.Generic, "+" = , "-" = , "*" = money(value), value)
}
"/.money" <- function(e1, e2) "no division"
print.money <- function(x, ...) cat("$", x$amount, "\n", sep = "")
m <- money(5)
m + m; 2 * m; c(1, 2) * m; -m; m > 3; m == money(5); m / 2; sqrt(4) * m
if (m < money(9)) cat("cheaper\n")
twice <- function(x) x + x
twice(m); twice(2); Reduce(`+`, list(m, m, m))

## operators that pass the call on
Ops.metres <- function(e1, e2) {
  if (.Generic == "^") stop("no powers of ", "metres")
  e1 <- unclass(e1) * 100
  NextMethod(.Generic)
}
x <- structure(c(1, 2), class = "metres")
x + 1; x > 150; tryCatch(x^2, error = conditionMessage)

## the Math and Summary groups
Math.angle <- function(x, ...) structure(get(.Generic)(unclass(x), ...), class = "angle")
Summary.angle <- function(..., na.rm = FALSE) paste(.Generic, "of angles")
a <- structure(c(1.26, 4), class = "angle")
sqrt(a); round(a, 1); cumsum(a); max(a); sum(a); range(a); sum(1:3)

## subscripts
secret <- function(x) structure(x, class = "secret")
print.secret <- function(x, ...) print(strrep("*", nchar(unclass(x))))
"[.secret" <- function(x, i) secret(NextMethod())
"[<-.secret" <- function(x, i, value) { value <- value * 10; NextMethod() }
s <- secret(c(15, 1, 456)); kept <- s
s[1]; s[-1]; s[c(TRUE, FALSE, TRUE)]; rev(s); head(s, 2)
s[2] <- 99; unclass(s); unclass(kept)

## fields
"$.loud" <- function(x, name) toupper(unclass(x)[[name]])
"[[.loud" <- function(x, i) paste("element", NextMethod())
"$<-.loud" <- function(x, name, value) { if (!is.character(value)) stop("text only"); NextMethod() }
x <- structure(list(a = "hi"), class = "loud")
x$a; x[["a"]]; x$b <- "there"; x$b
tryCatch(x$c <- 1, error = conditionMessage); names(x)

## a stack
stack <- function(...) structure(list(items = list(...)), class = "stack")
length.stack <- function(x) length(x$items)
c.stack <- function(...) do.call(stack, unlist(lapply(list(...), function(s) s$items), recursive = FALSE))
rev.stack <- function(x) do.call(stack, rev(x$items))
mean.stack <- function(x, ...) mean(unlist(x$items), ...)
s <- stack(1, 2, 6)
length(s); seq_along(s); length(c(s, s)); rev(s)$items[[1]]; mean(s); sapply(list(s, 1:2), length); sapply(list(s, 1:2), mean)

## polynomials
poly <- function(coef) structure(list(coef = coef), class = "poly1")
"*.poly1" <- function(p, q) {
  product <- numeric(length(p$coef) + length(q$coef) - 1)
  for (i in seq_along(p$coef)) for (j in seq_along(q$coef)) product[i + j - 1] <- product[i + j - 1] + p$coef[i] * q$coef[j]
  poly(product)
}
"==.poly1" <- function(p, q) identical(p$coef, q$coef)
as.character.poly1 <- function(x, ...) paste0(x$coef, "x^", seq_along(x$coef) - 1, collapse = " + ")
print.poly1 <- function(x, ...) writeLines(as.character(x))
p <- poly(c(1, 1)); p * p * p; p == p; !(p == p * p)

## replacement functions
"owner<-" <- function(x, value) UseMethod("owner<-")
"owner<-.car" <- function(x, value) { x$owner <- value; x }
"clip<-" <- function(x, low = -Inf, value) pmax(pmin(x, value), low)
car <- structure(list(speeds = c(30, 90, 5)), class = "car")
owner(car) <- "Bo"; clip(car$speeds, low = 10) <- 50
str(car)

## default methods by name
print.tagged <- function(x, ...) { cat("tagged:\n"); print.default(unclass(x), ...) }
print.plain <- function(x, ...) { cat("plain:\n"); NextMethod() }
structure(pi, class = "tagged"); print(structure(pi, class = "tagged"), digits = 3)
structure(1:2, class = "plain"); structure(factor("u"), class = c("plain", "factor"))
mean.default(1:4)

## a generic that does more
area <- function(shape, ...) { cat("measuring\n"); UseMethod("area"); cat("never\n") }
area.square <- function(shape, scale = 1, ...) scale * shape$side^2
area.tile <- area.square
area(structure(list(side = 2), class = "square")); area(structure(list(side = 2), class = "tile"), sc = 3)
tryCatch(area(1), error = conditionMessage); tryCatch(area("a"), error = conditionMessage)

## methods that show or hide their value
describe <- function(x) UseMethod("describe")
describe.quiet <- function(x) { cat("quiet\n"); invisible(x) }
describe.empty <- function(x) NULL
describe.chatty <- function(x) { describe.quiet(x); unclass(x) }
describe(structure(1, class = "quiet")); describe(structure(1, class = "empty")); describe(structure(1, class = "chatty"))
f <- function(x) if (x) 1 else invisible(2); f(1); f(0); y <- f(0); y

## functions with attributes
dist <- structure(function(x) x^2, class = "curve", label = "square")
print.curve <- function(x, ...) cat("the", attr(x, "label"), "curve\n")
dist(3); dist; class(dist); is.function(dist); sapply(1:3, dist); integrate(dist, 0, 3)$value

## names that only look like methods
sum.sq <- function(x) sum(x^2)
t.stat <- function(x) mean(x) / sd(x)
mean.diff <- 3
sum.sq(1:3); t.stat(c(1, 2, 4)); sum(structure(1:3, class = "other"))

## a data frame with a class
d <- data.frame(x = 1:2, y = c("a", "b"))
class(d) <- c("mine", class(d))
print.mine <- function(x, ...) { cat("mine,", nrow(x), "rows\n"); NextMethod() }
d; attributes(d)$row.names; names(unclass(d)); is.data.frame(unclass(d))
structure(list(n = c(1.5, 2)), class = "data.frame", row.names = c(NA, -2L))
