# %% [markdown]
# # Solutions to 4. The Poisson and gamma distributions

# %%
from rstyle import *

# %% [markdown]
# ## Exercise 1
#
# Make the tutorial's calculation a function. After a count of 0, Jeffreys' prior leads to a gamma of
# shape 0.5, and the flat prior to one of shape 1.
#
# ```r
# signal_limit <- function(noise, shape) {
#   area <- pgamma(noise, shape, lower.tail = FALSE)
#   qgamma(0.05 * area, shape, lower.tail = FALSE) - noise
# }
# curve(signal_limit(x, 0.5), 0, 10, ylim = c(0, 3.2),
#       xlab = "expected noise", ylab = "limit on the signal")
# curve(signal_limit(x, 1), add = TRUE, lty = 2)
# legend("bottomright", c("Jeffreys", "flat"), lty = c(1, 2))
# round(signal_limit(c(0, 3, 10, 100), 0.5), 3)
# round(signal_limit(c(0, 3, 10, 100), 1), 3)
# ```

# %%
def signal_limit(noise, shape):
    area = pgamma(noise, shape, lower_tail=False)
    return qgamma(0.05 * area, shape, lower_tail=False) - noise


curve(lambda x: signal_limit(x, 0.5), 0, 10, ylim=c(0, 3.2),
      xlab="expected noise", ylab="limit on the signal")
curve(lambda x: signal_limit(x, 1), add=True, lty=2)
legend("bottomright", c("Jeffreys", "flat"), lty=c(1, 2))
print_(round(signal_limit(c(0, 3, 10, 100), 0.5), 3))
print_(round(signal_limit(c(0, 3, 10, 100), 1), 3))

# %% [markdown]
# The limit rises from 1.92 towards $-\log 0.05 = 2.996$, which is the flat prior's limit whatever the
# noise. Under that prior the posterior is exponential, and an exponential keeps its shape when its
# start is cut away. Far from 0, Jeffreys' prior is almost flat too.
#
# ## Exercise 2
#
# Draw each year's rate from its posterior, and divide.
#
# ```r
# set.seed(4)
# before <- rgamma(1e5, 14 + 0.5)
# after <- rgamma(1e5, 6 + 0.5)
# mean(after < before)
# round(quantile(after / before, c(0.025, 0.5, 0.975)), 2)
# round(c(poisson.test(c(6, 14))$conf.int), 2)
# ```

# %%
set_seed(4)
before = rgamma(1e5, 14 + 0.5)
after = rgamma(1e5, 6 + 0.5)
print_(mean(after < before))
print_(round(quantile(after / before, c(0.025, 0.5, 0.975)), 2))
print_(round(c(poisson_test(c(6, 14)).conf_int), 2))

# %% [markdown]
# The rate fell with a probability of 96.5%. The new rate is between 0.16 and 1.07 times the old. The
# classical interval is wider, for the same reason as in tutorial 2: it must cover at least 95% of the
# time for every true ratio. Neither says *why* the rate fell. If the lights were put up because of a
# bad year, a better one was likely anyway.
