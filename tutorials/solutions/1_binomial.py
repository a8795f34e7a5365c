# %% [markdown]
# # Solutions to 1. The binomial and beta distributions

# %%
from rstyle import *

# %% [markdown]
# ## Exercise 1
#
# Add the two backers and eight opponents to the prior's counts, which gives Beta(37, 43).
#
# ```r
# pbeta(0.5, 35 + 2, 35 + 8, lower.tail = FALSE)
# ```

# %%
print_(pbeta(0.5, 35 + 2, 35 + 8, lower_tail=False))

# %% [markdown]
# A majority now has a probability of 25%, where the flat prior gave 3.3%. This prior counts like 70
# people already asked. They outvote a poll of ten, but are lost in a poll of a thousand.
#
# ## Exercise 2
#
# Work out the probability for many sizes at once, and take the least that passes.
#
# ```r
# asked <- seq(100, 3000, by = 100)
# majority <- pbeta(0.5, 1 + 0.47 * asked, 1 + 0.53 * asked,
#                   lower.tail = FALSE)
# min(asked[majority < 0.01])
# majority[asked == 1500 | asked == 1600]
# ```

# %%
asked = seq(100, 3000, by=100)
majority = pbeta(0.5, 1 + 0.47 * asked, 1 + 0.53 * asked,
                 lower_tail=False)
print_(min(asked[majority < 0.01]))
print_(majority[(asked == 1500) | (asked == 1600)])

# %% [markdown]
# It takes 1,600 people. A poll of 1,500 misses by a hair.
