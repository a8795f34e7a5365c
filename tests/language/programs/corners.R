## the first and last lines of a figure script
if (.Platform$OS.type == "windows") family <- "sans" else family <- "Palatino"
if (Sys.info()["sysname"] == "Plan 9" || !capabilities("png")) cat("unusual\n")
pdf(sub("R$", "pdf", basename("code/one.R")), family = family, paper = "special", useDingbats = FALSE)
plot(1:3)
invisible(dev.off())
file.exists(paste(".", "one.pdf", sep = .Platform$file.sep))
unlink("one.pdf")
## names mean nothing to paste or max under do.call
d <- data.frame(a = c("x", "y"), b = 2:1)
do.call(paste, c(d, sep = "-"))
do.call(order, list(k = c(2, 1, 2), j = 3:1))
do.call(max, list(a = 1, b = NA, na.rm = TRUE))
do.call(sum, list(a = 1, b = 2))
do.call(pmin, list(a = 1:3, b = 2))
## a summary is a table without dimensions
s <- summary(c(1, 2, 4))
class(s); dim(s); names(s)
s["Mean"]; s[2:3]; s[["Mean"]]; unname(s); round(s, 1); s * 2
data.frame(rbind(s)); t(s)
summary(letters, character.method = NULL)
## levels of what is not a factor
x <- 1:3
levels(x) <- c("a", "b", "c")
x; levels(x); is.factor(x)
## complex matrices and quantiles
m <- matrix(c(2, 1i, -1i, 3), 2, dimnames = list(c("a", "b"), NULL))
names(rowSums(m)); unname(rowSums(m)); colMeans(m)
round(solve(unname(m)), 6); round(solve(m, c(1, 2)), 6)
m[1, 1] <- NA; unname(rowMeans(m, na.rm = TRUE))
m[1, 1] <- 2
eigen(m)$values
quantile(c(3 + 1i, 1 + 2i, 2 - 1i, 7), c(0.25, 0.5), names = FALSE)
identical(c(1i, NA), c(1i, NA))
## assigning to the parts of a time
t <- as.POSIXlt("2020-01-31 10:00:00", tz = "UTC")
t$mday <- t$mday + 1; t
t$mon <- t$mon + 11; t$min <- 90; t
as.Date(t)
t <- as.POSIXlt("2021-01-31", tz = "UTC")
t$mon <- t$mon + 1; t$mday <- 1; t
format(as.Date(c(NaN, NA, 0)))
## expressions within lists
e <- expression(1 + x)
identical(unlist(e), e)
format(list(1:2, e))
## a rounded number keeps its type
x <- 2.5
class(round(x)); round(1e5 + 0.2); letters[round(x)]; seq_len(round(3.2))
for (i in 1:round(x)) cat(rep("a", round(x)), "\n")
## a flat table by a formula
ftable(Survived ~ Sex + Class, Titanic)
ftable(am ~ cyl + vs, data = mtcars)
ftable(. ~ Hair, data = HairEyeColor)
## a control character as a plotting symbol
pdf(NULL); plot(1:2, pch = c(127, 140)); invisible(dev.off())
## kept as it is
I(matrix(1:4, 2))
## a frame's source
deparse(data.frame(x = 1:3), 500)
tryCatch(as.numeric(data.frame(a = 1:2, b = 3:4)), error = function(e) "no")
as.numeric(data.frame(a = 1, b = 3))
## an argument for one method does not trouble the default
median.loud <- function(x, na.rm = FALSE, say = "", ...) { cat(say, "\n"); NextMethod() }
unclass(median(structure(c(1, 2, 6, 7), class = "loud"), say = "hello"))
## a gradient as an attribute
f <- function(x) structure(sum((x - c(3, 5))^2), gradient = 2 * (x - c(3, 5)))
nlm(f, c(10, 10))[c("estimate", "code", "iterations")]
## short factors and joins at their edges
factor(c(3, -0, 0, Inf, 1e5, -Inf, 0.1 + 0.2)); factor(c(0.3, 0.1 + 0.2, 1)); factor(c(100000L, 2L)); factor(c(2, NaN, NA)); factor(numeric(0)); factor(character(0))
flags <- c(TRUE, NA, FALSE); factor(flags); factor(flags[-2]); tapply(1:4, c(10, 9, 10, 9), sum)
p <- 0.01; str(c(hit = p < 0.05, n = 3)); str(c(hit = p < 0.05, n = length(flags))); str(c(a = TRUE, b = FALSE)); str(c(NULL, 1:2)); str(c(NULL, NULL)); str(c(NULL, TRUE))
str(unlist(list(1:2, diag(2)))); str(unlist(list(1:2, 3:4))); str(unlist(list(flags, c("a", "b")))); str(unlist(list(integer(0), numeric(0))))
## Bessel functions
x <- c(a = 0, b = 0.3, c = 4, d = 60, e = NA)
for (nu in c(0, 1, 2.5, -1.5)) { print(besselI(x[-1], nu)); print(besselK(x, nu, TRUE)); print(besselJ(x[-1], nu)); print(besselY(x[-1], nu)) }
besselI(x, 0:1, expon.scaled = TRUE); besselK(c(0, 800, Inf), 1); besselI(800, 0); besselI(800, 0, TRUE); besselY(0, 1); besselJ(0, 0:1)
suppressWarnings(besselI(-1, 0)); besselI(NA, 0); besselI(matrix(1:4, 2), 1); besselI(numeric(0), 1)
## rep.int drops names
rep.int(c(a = 1, b = 2), 2); rep.int(factor(c(u = "x", v = "y")), 2:1); str(rep.int(1:2, 2) + 1L); str(rep.int(TRUE, 2)); rep.int("a", 0); rep.int(2, 1) / 0; str(rep.int(3L, 1))
## a part of a variable that a function changes later
d <- data.frame(a=c(0,0), b=1:2); str(lapply(1:3, function(j) { d[1,1] <<- j; d$a }))
l <- list(a=c(0,0)); str(lapply(1:3, function(j) { l$a[1] <<- j; l$a }))
v <- c(0,0); str(lapply(1:3, function(j) { v[1] <<- j; v }))
m <- diag(2); str(lapply(1:3, function(j) { m[1,1] <<- j; m[,1] }))
str(lapply(1:3, function(j) { d[1,1] <<- j; d[["a"]] })); str(lapply(1:3, function(j) { d[1,1] <<- j; d[,1] }))
out <- list(); for (j in 1:3) { d[1,1] <- j; out[[j]] <- d$a }; str(out)
for (j in 1:3) { d$a[1] <- j; out[[j]] <- list(d$a) }; str(out)
get.a <- function() d$a; z <- get.a(); d[1,1] <- 9; z
str(sapply(1:3, function(j) { d$a[1] <<- j; d$a }))
r <- rle(c(1,1,2)); r[[1]] <- 1; print(r)
s <- list(inner = list(a = c(0, 0))); bump <- function() { s$inner$a[1] <<- s$inner$a[1] + 1; 0 }
c(s$inner$a, bump(), s$inner$a); s$inner$a + bump(); str(list(s$inner, s["inner"], s[[1]]$a, bump())); str(replicate(2, { bump(); s$inner }))
e <- new.env(); e$a <- c(0, 0); str(lapply(1:2, function(j) { e$a[1] <- j; e$a }))
str(lapply(1:2, function(j) { d$a[2] <<- j; with(d, a) })); str(Map(function(j) { d[2, "a"] <<- -j; d["a"] }, 1:2))
