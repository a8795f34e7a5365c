# %% [markdown]
# # 11. Regression, classical and Bayesian
#
# How much timber is in a tree that is still standing? Its diameter and height are easy to measure, but
# its volume is known only once it is felled. We fit a formula to 31 felled black cherry trees, find
# out what is wrong with it, and mend it. Then we fit the better model the Bayesian way, and see what
# that adds.
#
# The data are R's `trees`, from Meyer's *Forest Mensuration* (1953). Height is in feet and volume in
# cubic feet. The column `Girth` is really the diameter, in inches.

# %%
from rstyle import *
from rstyle.datasets import trees

# %% [markdown]
# ## A straight line
#
# `lm` finds the line with the least sum of squared *residuals*, the vertical distances from the points
# to it. In the table, each inch of diameter adds 5.07 cubic feet, with a standard error of 0.25. Below
# it, a typical tree misses the line by 4.25 cubic feet, and the line accounts for 94% of the variance
# in volume.
#
# ```r
# straight <- lm(Volume ~ Girth, data = trees)
# summary(straight)
# plot(Volume ~ Girth, data = trees)
# abline(straight, col = "red")
# ```

# %%
straight = lm("Volume ~ Girth", data=trees)
print_(summary(straight))
plot("Volume ~ Girth", data=trees)
abline(straight, col="red")

# %% [markdown]
# ## Diagnostics
#
# That sounds excellent, but the table takes the model on trust: a straight line, with independent
# normal errors of one size. Plotting the fit draws four checks.
#
# | panel | if all is well | here |
# |---|---|---|
# | residuals against fitted values | a level band | a U: both ends lie above the line |
# | normal quantiles | a straight line | near enough |
# | size of residuals against fitted values | a level band | somewhat larger for large trees |
# | residuals against leverage | no point beyond the dashed curves | tree 31 is beyond the first |
#
# ```r
# par(mfrow = c(2, 2))
# plot(straight)
# par(mfrow = c(1, 1))
# ```

# %%
par(mfrow=c(2, 2))
plot(straight)
par(mfrow=c(1, 1))

# %% [markdown]
# A point has *leverage* when its diameter is far from the others'. *Cook's distance* combines that
# with its residual, and says how far the fit would move without it. Tree 31, the largest, has 0.89,
# and no other has more than 0.11. The line also gives a 7-inch tree a negative volume. The cure is to
# change the model, and not to drop the tree.
#
# ```r
# round(tail(sort(cooks.distance(straight)), 3), 2)
# predict(straight, data.frame(Girth = 7))
# ```

# %%
print_(round(tail(sort(cooks_distance(straight)), 3), 2))
print_(predict(straight, data_frame(Girth=7)))

# %% [markdown]
# ## A model from geometry
#
# The volume of a cone or a cylinder is proportional to $d^2 h$. Logarithms turn such a product into a
# sum, which `lm` can fit:
#
# $$\log V = \beta_0 + \beta_1 \log d + \beta_2 \log h + \varepsilon, \qquad
# \varepsilon \sim \mathrm{Normal}(0, \sigma^2).$$
#
# The fitted powers are 1.98 and 1.12, and their intervals contain geometry's 2 and 1. Errors are now
# relative: a $\sigma$ of 0.081 means that a typical tree misses by 8%. The U has gone, and no tree
# reaches the dashed curves.
#
# ```r
# fit <- lm(log(Volume) ~ log(Girth) + log(Height), data = trees)
# round(coef(fit), 2)
# round(confint(fit), 2)
# sigma(fit)
# par(mfrow = c(2, 2))
# plot(fit)
# par(mfrow = c(1, 1))
# ```

# %%
fit = lm("log(Volume) ~ log(Girth) + log(Height)", data=trees)
print_(round(coef(fit), 2))
print_(round(confint(fit), 2))
print_(sigma(fit))
par(mfrow=c(2, 2))
plot(fit)
par(mfrow=c(1, 1))

# %% [markdown]
# Now for a standing tree, 16 inches across and 80 feet tall. The *confidence* interval, 41 to 45 cubic
# feet, is for the typical tree of that size. The *prediction* interval, 36 to 51, is for this one
# tree, and would stay nearly as wide however many trees we felled.
#
# ```r
# standing <- data.frame(Girth = 16, Height = 80)
# exp(predict(fit, standing, interval = "confidence"))
# exp(predict(fit, standing, interval = "prediction"))
# ```

# %%
standing = data_frame(Girth=16, Height=80)
print_(exp(predict(fit, standing, interval="confidence")))
print_(exp(predict(fit, standing, interval="prediction")))

# %% [markdown]
# ## The Bayesian fit
#
# As in tutorial 7, take a prior that is flat in the coefficients and in $\log \sigma$. The posterior
# again comes in two parts. With $s$ and $\hat\beta$ from `lm`, and the predictors in the columns of
# the matrix $X$,
#
# $$\frac{28 s^2}{\sigma^2} \sim \chi^2_{28}, \qquad
# \beta \mid \sigma \sim \mathrm{Normal}(\hat\beta, \, \sigma^2 (X^T X)^{-1}).$$
#
# The 28 is 31 trees less 3 coefficients. Multiplying by a *Cholesky factor*, a square root of the
# covariance matrix, gives independent normal draws the right correlations. Each column of `b` is one
# draw of the three coefficients. Apart from simulation noise, the credible intervals are the
# confidence intervals above.
#
# ```r
# X <- model.matrix(fit)
# root <- t(chol(solve(crossprod(X))))
# set.seed(11)
# spread <- sigma(fit) * sqrt(28 / rchisq(1e4, df = 28))
# noise <- matrix(rnorm(3e4, 0, rep(spread, each = 3)), 3)
# b <- coef(fit) + root %*% noise
# round(t(apply(b, 1, quantile, c(0.025, 0.5, 0.975))), 2)
# ```

# %%
X = model_matrix(fit)
root = t(chol(solve(crossprod(X))))
set_seed(11)
spread = sigma(fit) * sqrt(28 / rchisq(1e4, df=28))
noise = matrix(rnorm(3e4, 0, rep(spread, each=3)), 3)
b = coef(fit) + root @ noise
print_(round(t(apply(b, 1, quantile, c(0.025, 0.5, 0.975))), 2))

# %% [markdown]
# What we gain is that any question is now arithmetic on draws. A buyer wants 40 cubic feet from our
# standing tree. Draw a volume for each draw of the parameters, and count: the chance is 81%.
#
# ```r
# expected <- c(c(1, log(16), log(80)) %*% b)
# volume <- exp(rnorm(1e4, expected, spread))
# mean(volume > 40)
# hist(volume, breaks = 50, freq = FALSE, main = "",
#      xlab = "volume of the standing tree")
# abline(v = 40, lty = 2)
# ```

# %%
expected = c(c(1, log(16), log(80)) @ b)
volume = exp(rnorm(1e4, expected, spread))
print_(mean(volume > 40))
hist(volume, breaks=50, freq=False, main="",
     xlab="volume of the standing tree")
abline(v=40, lty=2)

# %% [markdown]
# ## Checking by simulation
#
# A Bayesian model needs diagnostics as much as any other. In a *posterior predictive check* the model
# invents new volumes for our 31 trees, once for each draw, and we ask whether the real ones would
# stand out. We must choose what to look at. Let it be the worst miss, in units of $\sigma$, since
# outliers are what a normal model handles badly.
#
# Points above the line are draws in which the invented trees have the worse miss. They are 59% of all.
# A share near 0 would have meant that some real tree is too odd for the model.
#
# ```r
# real <- log(trees$Volume) - X %*% b
# invented <- matrix(rnorm(31e4, 0, rep(spread, each = 31)), 31)
# worst <- function(errors) apply(abs(errors), 2, max) / spread
# mean(worst(invented) > worst(real))
# plot(head(worst(real), 1000), head(worst(invented), 1000),
#      pch = 20, cex = 0.5, xlab = "worst real miss",
#      ylab = "worst invented miss")
# abline(0, 1, col = "red")
# ```

# %%
real = log(trees.Volume) - X @ b
invented = matrix(rnorm(31e4, 0, rep(spread, each=31)), 31)
worst = lambda errors: apply(abs(errors), 2, max) / spread
print_(mean(worst(invented) > worst(real)))
plot(head(worst(real), 1000), head(worst(invented), 1000),
     pch=20, cex=0.5, xlab="worst real miss",
     ylab="worst invented miss")
abline(0, 1, col="red")

# %% [markdown]
# ## A prior that knows geometry
#
# We knew something before any tree was felled: the powers should be near 2 and 1. Say that each is
# normal about that value, with a standard deviation of 0.2. There is no need to start again. Weight
# each draw by its prior density, and sample from the draws with those weights. This is *importance
# resampling*.
#
# It works only if the weight is spread over many draws, so we check that first: our 10,000 are worth
# about 8,000. The data had already fixed the power of the diameter, and its interval narrows a little.
# They said less about height, so there the prior helps, and the interval shrinks by a third.
#
# ```r
# weight <- dnorm(b[2, ], 2, 0.2) * dnorm(b[3, ], 1, 0.2)
# round(sum(weight)^2 / sum(weight^2))
# picked <- sample(1e4, replace = TRUE, prob = weight)
# informed <- b[, picked]
# round(t(apply(informed, 1, quantile, c(0.025, 0.5, 0.975))), 2)
# plot(density(informed[3, ], adjust = 2), col = "red", main = "",
#      xlim = c(0.3, 1.9), xlab = "power of the height")
# lines(density(b[3, ], adjust = 2))
# legend("topright", c("flat prior", "geometry"), lty = 1,
#        col = c("black", "red"), bty = "n")
# ```

# %%
weight = dnorm(b[1, :], 2, 0.2) * dnorm(b[2, :], 1, 0.2)
print_(round(sum(weight) ** 2 / sum(weight**2)))
picked = sample(1e4, replace=True, prob=weight)
informed = b[:, picked - 1]  # sample counts from 1
print_(round(
    t(apply(informed, 1, quantile, c(0.025, 0.5, 0.975))), 2))
plot(density(informed[2, :], adjust=2), col="red", main="",
     xlim=c(0.3, 1.9), xlab="power of the height")
lines(density(b[2, :], adjust=2))
legend("topright", c("flat prior", "geometry"), lty=1,
       col=c("black", "red"), bty="n")

# %% [markdown]
# ## Exercises
#
# 1. Height is harder to measure than diameter. Fit `log(Volume) ~ log(Girth)`, and compare it with
#    `fit` by `anova`. How much wider is the prediction interval for the standing tree? Why has the
#    power of the diameter gone up?
# 2. Fix the powers at exactly 2 and 1, by putting `offset(2 * log(Girth) + log(Height))` on the right
#    of the formula. Do the data object? A cone's volume is $\pi d^2 h / 12$ and a cylinder's is three
#    times that. With $d$ in feet, which is a cherry tree more like?
