# %% [markdown]
# # Solutions to 6. Updating a coin, toss by toss
#
# First, what we need from the tutorial.
#
# ```r
# heads <- function(theta) theta
# evidence <- function(belief, toss)
#   integrate(function(t) toss(t) * belief(t), 0, 1)$value
# learn <- function(belief, toss) {
#   z <- evidence(belief, toss)
#   function(theta) toss(theta) * belief(theta) / z
# }
# flat <- function(theta) dunif(theta)
# ```

# %%
from rstyle import *

heads = lambda theta: theta
evidence = lambda belief, toss: (
    integrate(lambda t: toss(t) * belief(t), 0, 1).value)


def learn(belief, toss):
    z = evidence(belief, toss)
    return lambda theta: toss(theta) * belief(theta) / z


flat = lambda theta: dunif(theta)

# %% [markdown]
# ## Exercise 1
#
# Each evidence is the probability of one toss given those before it, so their product is the
# probability of the whole run.
#
# ```r
# in_one_step <- evidence(flat, function(t) (1 - t) * t^2)
# c(1 / 2 * 1 / 3 * 1 / 2, in_one_step)
# 0.5^3 / in_one_step
# ```

# %%
in_one_step = evidence(flat, lambda t: (1 - t) * t**2)
print_(c(1 / 2 * 1 / 3 * 1 / 2, in_one_step))
print_(0.5**3 / in_one_step)

# %% [markdown]
# Both ways give 1/12, and a fair coin gives 1/8. Their ratio, 1.5, is the *Bayes factor*: the data
# favour the fair coin, but only slightly. The flat prior pays for having spread its bets over coins
# that would seldom show both faces.
#
# ## Exercise 2
#
# Learn in a loop, and draw each belief as it comes.
#
# ```r
# belief <- function(x) (dbeta(x, 8, 2) + dbeta(x, 2, 8)) / 2
# par(mfrow = c(2, 2))
# for (seen in 1:4) {
#   belief <- learn(belief, heads)
#   curve(belief, 0, 1, ylim = c(0, 5), main = strrep("H", seen),
#         xlab = expression(theta), ylab = "density")
#   print(round(integrate(belief, 0, 0.5)$value, 3))
# }
# par(mfrow = c(1, 1))
# ```

# %%
belief = lambda x: (dbeta(x, 8, 2) + dbeta(x, 2, 8)) / 2
par(mfrow=c(2, 2))
for seen in seq(1, 4):
    belief = learn(belief, heads)
    curve(belief, 0, 1, ylim=c(0, 5), main=strrep("H", seen),
          xlab=expression("theta"), ylab="density")
    print_(round(integrate(belief, 0, 0.5).value, 3))
par(mfrow=c(1, 1))

# %% [markdown]
# The left hump melts away. The probability below 0.5 falls from a half to 20% after one head, and to
# 1.2% after four.
