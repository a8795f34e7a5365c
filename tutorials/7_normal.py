# %% [markdown]
# # 7. Normal data and the t distribution
#
# A bakery sells "800 g" loaves. We weigh eight of them. Is the average loaf underweight, and how light
# might tomorrow's be? We know neither the mean nor the spread, and not knowing the spread is what turns
# the normal distribution into the t. The weights are invented for this lesson.

# %%
from rstyle import *

# %% [markdown]
# ## The data
#
# Our model is that weights are normal, with mean $\mu$ and standard deviation $\sigma$. A *normal
# quantile plot* is a quick check: normal data fall near a straight line. Under this model, the data
# matter only through their number $n$, their mean $\bar{y}$ and their standard deviation $s$.
#
# ```r
# weight <- c(792, 805, 781, 797, 788, 810, 776, 794)
# n <- length(weight)
# centre <- mean(weight)
# s <- sd(weight)
# c(centre, s)
# qqnorm(weight)
# qqline(weight)
# ```

# %%
weight = c(792, 805, 781, 797, 788, 810, 776, 794)
n = length(weight)
centre = mean(weight)
s = sd(weight)
print_(c(centre, s))
qqnorm(weight)
qqline(weight)

# %% [markdown]
# ## Two unknowns, drawn one after the other
#
# Take a prior that is flat in $\mu$ and in $\log \sigma$, so that it does not care about the origin or
# the unit of weight. The posterior then comes in two parts:
#
# $$\frac{(n - 1) s^2}{\sigma^2} \sim \chi^2_{n - 1}, \qquad
# \mu \mid \sigma \sim \mathrm{Normal}(\bar{y}, \sigma^2 / n).$$
#
# So we draw $\sigma$, and then $\mu$ given that $\sigma$. The cloud is a funnel: the larger the spread,
# the less we know about the mean.
#
# ```r
# set.seed(7)
# sigma <- s * sqrt((n - 1) / rchisq(1e5, df = n - 1))
# mu <- rnorm(1e5, centre, sigma / sqrt(n))
# quantile(sigma, c(0.025, 0.5, 0.975))
# plot(head(mu, 2000), head(sigma, 2000), pch = 20, cex = 0.5,
#      xlab = "mean", ylab = "standard deviation")
# ```

# %%
set_seed(7)
sigma = s * sqrt((n - 1) / rchisq(1e5, df=n - 1))
mu = rnorm(1e5, centre, sigma / sqrt(n))
print_(quantile(sigma, c(0.025, 0.5, 0.975)))
plot(head(mu, 2000), head(sigma, 2000), pch=20, cex=0.5,
     xlab="mean", ylab="standard deviation")

# %% [markdown]
# ## Where the t comes from
#
# To learn about $\mu$ alone, ignore the draws of $\sigma$. What remains is a mixture of narrow and wide
# normal distributions, which has heavier tails than any one of them. Measured in *standard errors*,
# $s / \sqrt{n}$, it is exactly Student's t with $n - 1$ degrees of freedom.
#
# ```r
# se <- s / sqrt(n)
# score <- (mu - centre) / se
# hist(score, breaks = 100, freq = FALSE, xlim = c(-5, 5),
#      ylim = c(0, 0.4), border = "white", main = "")
# curve(dt(x, df = n - 1), add = TRUE, col = "red", lwd = 2)
# curve(dnorm, add = TRUE, lty = 2)
# legend("topright", c("t", "normal"), col = c("red", "black"),
#        lty = c(1, 2), bty = "n")
# ```

# %%
se = s / sqrt(n)
score = (mu - centre) / se
hist(score, breaks=100, freq=False, xlim=c(-5, 5),
     ylim=c(0, 0.4), border="white", main="")
curve(lambda x: dt(x, df=n - 1), add=True, col="red", lwd=2)
curve(dnorm, add=True, lty=2)
legend("topright", c("t", "normal"), col=c("red", "black"),
       lty=c(1, 2), bty="n")

# %% [markdown]
# The curves look alike, but intervals depend on the tails. The draws and the t agree on the 95% interval
# for $\mu$. Pretending that $\sigma$ is known to equal $s$ gives the third, which is too short.
#
# ```r
# tails <- c(0.025, 0.975)
# quantile(mu, tails)
# centre + se * qt(tails, df = n - 1)
# centre + se * qnorm(tails)
# ```

# %%
tails = c(0.025, 0.975)
print_(quantile(mu, tails))
print_(centre + se * qt(tails, df=n - 1))
print_(centre + se * qnorm(tails))

# %% [markdown]
# ## The t test, read two ways
#
# With this prior, the credible interval is the classical confidence interval. And half of the test's
# p-value is the posterior probability that $\mu$ is 800 or more. The loaves are probably light, at odds
# of about 16 to 1, although the test is not significant at 5%.
#
# ```r
# t.test(weight, mu = 800)
# pt((800 - centre) / se, df = n - 1, lower.tail = FALSE)
# ```

# %%
print_(t_test(weight, mu=800))
print_(pt((800 - centre) / se, df=n - 1, lower_tail=False))

# %% [markdown]
# ## Tomorrow's loaf
#
# One loaf varies far more than the mean does. To predict it, draw a loaf for each pair of $\mu$ and
# $\sigma$. The exact answer is again a t, now with the scale $s \sqrt{1 + 1/n}$.
#
# ```r
# loaf <- rnorm(1e5, mu, sigma)
# quantile(loaf, tails)
# centre + s * sqrt(1 + 1 / n) * qt(tails, df = n - 1)
# ```

# %%
loaf = rnorm(1e5, mu, sigma)
print_(quantile(loaf, tails))
print_(centre + s * sqrt(1 + 1 / n) * qt(tails, df=n - 1))

# %% [markdown]
# ## Two bakeries
#
# A rival's loaves seem heavier, and more variable. Each mean has its own t posterior. Their difference
# has no handy formula, but draws can simply be subtracted. Welch's test, the classical tool for unequal
# spreads, gives a slightly shorter interval.
#
# ```r
# rival <- c(822, 795, 841, 808, 787, 830)
# m <- length(rival)
# mu_rival <- mean(rival) + sd(rival) / sqrt(m) * rt(1e5, m - 1)
# mean(mu_rival > mu)
# quantile(mu_rival - mu, tails)
# c(t.test(rival, weight)$conf.int)
# ```

# %%
rival = c(822, 795, 841, 808, 787, 830)
m = length(rival)
mu_rival = mean(rival) + sd(rival) / sqrt(m) * rt(1e5, m - 1)
print_(mean(mu_rival > mu))
print_(quantile(mu_rival - mu, tails))
print_(c(t_test(rival, weight).conf_int))

# %% [markdown]
# ## Exercises
#
# 1. Plot `qt(0.975, df)` for 1 to 30 degrees of freedom, with a line at `qnorm(0.975)`. How many loaves
#    must you weigh before the t interval is less than 5% longer than the normal one?
# 2. Suppose that the 810 had been misread as 910. Work out the interval for $\mu$ again, and draw the
#    quantile plot. Which moved more, the interval's middle or its width? Tutorial 9 uses a model that
#    such a slip hardly disturbs.
