## normal responses
f <- lm(dist ~ speed, cars[1:5, ]); set.seed(3); s <- simulate(f, 2, seed = 1); s; attr(s, "seed"); runif(1); simulate(f); length(attr(simulate(f), "seed"))
simulate(update(f, weights = speed), 2); simulate(glm(dist ~ speed, gaussian("log"), cars[1:5, ])); sapply(simulate(f, 3), function(y) coef(lm(y ~ cars$speed[1:5])))
## the forms of a binomial response
d <- data.frame(y = c(1, 0, 2, 3, 1), n = c(3, 4, 5, 4, 3), x = 1:5, f = factor(c("a", "b", "a", "b", "b"))); set.seed(1)
s <- simulate(glm(cbind(y, no = n - y) ~ x, binomial, d), 2); s; s$sim_2; simulate(glm(y / n ~ x, binomial, d, weights = n), 2)
simulate(glm(f ~ x, binomial, d))$sim_1; simulate(glm(y > 1 ~ x, binomial, d), 3)
## counts, gamma responses and gaps
d <- data.frame(y = c(1, NA, 2, 3, 1), x = 1:5); set.seed(1); str(simulate(glm(y ~ x, poisson, d))$sim_1)
simulate(lm(y ~ x, d, na.action = na.exclude), 2); simulate(glm(y ~ x, poisson, d, na.action = na.exclude), 2); simulate(lm(y ~ x, d))
## a method of one's own
simulate.die <- function(object, nsim = 1, seed = NULL, ...) sample(object$sides, nsim, TRUE); set.seed(1); simulate(structure(list(sides = 6), class = "die"), 5)
