# %% [markdown]
# # Solutions to 3. Answers by simulation
#
# First, what we need from the tutorial.
#
# ```r
# set.seed(1)
# smokers <- rbeta(1e6, 12 + 0.5, 6 + 0.5)
# others <- rbeta(1e6, 5 + 0.5, 12 + 0.5)
# ```

# %%
from rstyle import *

set_seed(1)
smokers = rbeta(1e6, 12 + 0.5, 6 + 0.5)
others = rbeta(1e6, 5 + 0.5, 12 + 0.5)

# %% [markdown]
# ## Exercise 1
#
# The same draws answer both questions.
#
# ```r
# quantile(smokers / others, c(0.025, 0.5, 0.975))
# quantile(smokers - others, c(0.025, 0.5, 0.975))
# mean(smokers / others > 1)
# ```

# %%
print_(quantile(smokers / others, c(0.025, 0.5, 0.975)))
print_(quantile(smokers - others, c(0.025, 0.5, 0.975)))
print_(mean(smokers / others > 1))

# %% [markdown]
# The smokers' risk is about 2.2 times the others' (1.1 to 5.6), or 36 percentage points higher (4 to
# 63). The odds rise whenever the risk does. So "the odds ratio exceeds 1" and "the relative risk
# exceeds 1" both just say that `smokers > others`, and are true of the very same draws.
#
# ## Exercise 2
#
# Each repeat gives two numbers, so `replicate` gives a matrix with two rows.
#
# ```r
# estimates <- function() {
#   x <- rbeta(1e4, 2.5, 8.5)
#   smooth <- density(x)
#   c(median = median(x), mode = smooth$x[which.max(smooth$y)])
# }
# set.seed(3)
# noise <- apply(replicate(200, estimates()), 1, sd)
# signif(noise, 2)
# round(noise[["mode"]] / noise[["median"]], 1)
# ```

# %%
def estimates():
    x = rbeta(1e4, 2.5, 8.5)
    smooth = density(x)
    return c(median=median(x), mode=smooth.x[which_max(smooth.y)])


set_seed(3)
noise = apply(replicate(200, estimates), 1, sd)
print_(signif(noise, 2))
print_(round(noise["mode"] / noise["median"], 1))

# %% [markdown]
# The mode is about eight times as noisy. Every draw helps to place the median, but only those near the
# peak help to place the mode.
