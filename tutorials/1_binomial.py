# %% [markdown]
# # 1. The binomial and beta distributions
#
# Ten voters are picked at random, and two of them back a certain candidate. Could the candidate
# still have a majority? We answer three times: with an integral, with a distribution function, and
# by simulation.
#
# Each block of R comes with the same thing in Python. One import brings in all of R's names.

# %%
from rstyle import *

# %% [markdown]
# ## From a proportion to the data
#
# If a proportion $x$ of all voters back the candidate, the number $y$ of backers among $n$ people is
# *binomial*:
#
# $$p(y \mid x) = \binom{n}{y} x^y (1 - x)^{n - y}.$$
#
# Every distribution comes with four functions, named by a prefix: `d` for the probability or density
# at a value, `p` for the probability up to it, `q` for the inverse of `p`, and `r` for random draws.
# In a tied race, how likely are exactly two backers, and two or fewer?
#
# R prints any value that stands alone on a line. In Python, `print_` does that, in R's format.
#
# ```r
# dbinom(2, size = 10, prob = 0.5)
# pbinom(2, size = 10, prob = 0.5)
# barplot(dbinom(0:10, 10, 0.5), names.arg = 0:10,
#         xlab = "backers among ten", ylab = "probability")
# ```

# %%
print_(dbinom(2, size=10, prob=0.5))
print_(pbinom(2, size=10, prob=0.5))
barplot(dbinom(seq(0, 10), 10, 0.5), names_arg=seq(0, 10),
        xlab="backers among ten", ylab="probability")

# %% [markdown]
# The mean of $y$ is $nx = 5$ and its variance is $nx(1 - x) = 2.5$. A million simulated polls come
# close to both. After the same seed, R and Python draw the very same polls.
#
# ```r
# set.seed(1)
# polls <- rbinom(1e6, size = 10, prob = 0.5)
# head(polls, 20)
# c(mean(polls), var(polls))
# ```

# %%
set_seed(1)
polls = rbinom(1e6, size=10, prob=0.5)
print_(head(polls, 20))
print_(c(mean(polls), var(polls)))

# %% [markdown]
# ## From the data to the proportion
#
# Our question runs the other way: we know $y = 2$ and want $x$. Bayes' theorem turns it round:
#
# $$p(x \mid y) \propto p(y \mid x) \, p(x).$$
#
# In words, the *posterior* is proportional to the *likelihood* times the *prior*. Take a flat prior,
# which favours no value of $x$. The posterior then has the shape of $x^2 (1 - x)^8$, and a majority is
# the sliver to the right of the dashed line.
#
# ```r
# likelihood <- function(x) x^2 * (1 - x)^8
# curve(likelihood, from = 0, to = 1, xlab = "support x")
# abline(v = 0.5, lty = "dashed")
# ```

# %%
likelihood = lambda x: x**2 * (1 - x) ** 8
curve(likelihood, from_=0, to=1, xlab="support x")
abline(v=0.5, lty="dashed")

# %% [markdown]
# The probability of a majority is the sliver's share of the whole area: 3.27%.
#
# ```r
# whole <- integrate(likelihood, 0, 1)
# sliver <- integrate(likelihood, 0.5, 1)
# whole
# sliver
# sliver$value / whole$value
# ```

# %%
whole = integrate(likelihood, 0, 1)
sliver = integrate(likelihood, 0.5, 1)
print_(whole)
print_(sliver)
print_(sliver.value / whole.value)

# %% [markdown]
# ## The beta distribution
#
# A density proportional to $x^{a - 1} (1 - x)^{b - 1}$ is called Beta($a$, $b$), and the area under
# that curve is the beta function $B(a, b)$. So our posterior is Beta(3, 9), and both integrals are
# built in. Ask for an upper tail with `lower.tail`, and not by subtracting from 1, which loses digits
# when the tail is tiny.
#
# ```r
# beta(3, 9)
# pbeta(0.5, shape1 = 3, shape2 = 9, lower.tail = FALSE)
# ```

# %%
print_(beta(3, 9))
print_(pbeta(0.5, shape1=3, shape2=9, lower_tail=False))

# %% [markdown]
# The third way is to draw from the posterior and count. It is only approximate, as the standard error
# in the second place shows, but it goes on working when no formula is at hand.
#
# ```r
# set.seed(1)
# support <- rbeta(1e6, 3, 9)
# share <- mean(support > 0.5)
# share
# sqrt(share * (1 - share) / 1e6)
# ```

# %%
set_seed(1)
support = rbeta(1e6, 3, 9)
share = mean(support > 0.5)
print_(share)
print_(sqrt(share * (1 - share) / 1e6))

# %% [markdown]
# ## Priors that say something
#
# A larger poll finds 470 backers and 530 opponents. With a Beta($a$, $b$) prior the posterior is
# Beta($a + 470$, $b + 530$): the prior counts like people already asked. Compare three opinions:
#
# - the flat prior, Beta(1, 1), which leads to Beta(471, 531);
# - Beta(35, 35), which expects a close race and leads to Beta(505, 565);
# - a prior that is flat from 0.38 to 0.62 and rules out the rest, which leads to Beta(471, 531) cut
#   down to that range.
#
# ```r
# pbeta(0.5, 1 + 470, 1 + 530, lower.tail = FALSE)
# pbeta(0.5, 35 + 470, 35 + 530, lower.tail = FALSE)
# halves <- diff(pbeta(c(0.38, 0.5, 0.62), 471, 531))
# halves[2] / sum(halves)
# ```

# %%
print_(pbeta(0.5, 1 + 470, 1 + 530, lower_tail=False))
print_(pbeta(0.5, 35 + 470, 35 + 530, lower_tail=False))
halves = diff(pbeta(c(0.38, 0.5, 0.62), 471, 531))
print_(halves[1] / sum(halves))  # Python counts from 0

# %% [markdown]
# All three give about 3%. A thousand answers outweigh any of these priors, and the posteriors almost
# coincide.
#
# ```r
# curve(dbeta(x, 471, 531), 0.3, 0.7, n = 401, ylim = c(0, 27),
#       xlab = "support x", ylab = "density")
# curve(dbeta(x, 505, 565), n = 401, add = TRUE, col = "red")
# curve(dbeta(x, 35, 35), add = TRUE, col = "red", lty = 2)
# legend("topright",
#        c("Beta(471, 531)", "Beta(505, 565)", "its prior"),
#        col = c("black", "red", "red"), lty = c(1, 1, 2))
# ```

# %%
curve(lambda x: dbeta(x, 471, 531), 0.3, 0.7, n=401,
      ylim=c(0, 27), xlab="support x", ylab="density")
curve(lambda x: dbeta(x, 505, 565), n=401, add=True, col="red")
curve(lambda x: dbeta(x, 35, 35), add=True, col="red", lty=2)
legend("topright",
       c("Beta(471, 531)", "Beta(505, 565)", "its prior"),
       col=c("black", "red", "red"), lty=c(1, 1, 2))

# %% [markdown]
# ## Exercises
#
# 1. Go back to two backers among ten, and use the Beta(35, 35) prior. What is the probability of a
#    majority now? Why does the prior matter so much more than it did in the large poll?
# 2. Polls of 100, 200, 300, … people each find 47% support. With the flat prior, which is the first
#    to put the probability of a majority below 1%? `pbeta` takes vectors, so you need no loop.
