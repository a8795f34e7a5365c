# %% [markdown]
# # Solutions to 7. Normal data and the t distribution
#
# First, what we need from the tutorial.
#
# ```r
# weight <- c(792, 805, 781, 797, 788, 810, 776, 794)
# ```

# %%
from rstyle import *

weight = c(792, 805, 781, 797, 788, 810, 776, 794)

# %% [markdown]
# ## Exercise 1
#
# With $n$ loaves there are $n - 1$ degrees of freedom.
#
# ```r
# freedom <- 1:30
# factor_t <- qt(0.975, freedom)
# plot(freedom, factor_t, log = "y", ylab = "97.5% point of t")
# abline(h = qnorm(0.975), lty = 2)
# min(freedom[factor_t < 1.05 * qnorm(0.975)]) + 1
# ```

# %%
freedom = seq(1, 30)
factor_t = qt(0.975, freedom)
plot(freedom, factor_t, log="y", ylab="97.5% point of t")
abline(h=qnorm(0.975), lty=2)
print_(min(freedom[factor_t < 1.05 * qnorm(0.975)]) + 1)

# %% [markdown]
# It takes 27 loaves. The t matters greatly for a handful of values, and little beyond about thirty.
#
# ## Exercise 2
#
# The credible interval is that of the t test, so we let the test work it out.
#
# ```r
# misread <- replace(weight, weight == 810, 910)
# describe <- function(y) {
#   ends <- t.test(y)$conf.int
#   c(middle = mean(ends), width = diff(ends))
# }
# round(rbind(right = describe(weight),
#             misread = describe(misread)), 1)
# qqnorm(misread)
# qqline(misread)
# ```

# %%
misread = replace(weight, weight == 810, 910)


def describe(y):
    ends = t_test(y).conf_int
    return c(middle=mean(ends), width=diff(ends))


print_(round(rbind(right=describe(weight),
                   misread=describe(misread)), 1))
qqnorm(misread)
qqline(misread)

# %% [markdown]
# The middle moves by 12.5 g, and the width by 53 g, to nearly four times what it was. A normal model
# can explain one wild value only by a large $\sigma$. The quantile plot shows the slip at once, far
# above the line.
