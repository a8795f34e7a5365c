# %% [markdown]
# # Solutions to 11. Regression, classical and Bayesian
#
# First, what we need from the tutorial.
#
# ```r
# fit <- lm(log(Volume) ~ log(Girth) + log(Height), data = trees)
# standing <- data.frame(Girth = 16, Height = 80)
# ```

# %%
from rstyle import *
from rstyle.datasets import trees

fit = lm("log(Volume) ~ log(Girth) + log(Height)", data=trees)
standing = data_frame(Girth=16, Height=80)

# %% [markdown]
# ## Exercise 1
#
# `anova` asks whether the larger model lowers the sum of squares by more than chance would.
#
# ```r
# simple <- lm(log(Volume) ~ log(Girth), data = trees)
# anova(simple, fit)
# exp(predict(simple, standing, interval = "prediction"))
# round(coef(simple), 2)
# round(cor(log(trees$Girth), log(trees$Height)), 2)
# ```

# %%
simple = lm("log(Volume) ~ log(Girth)", data=trees)
print_(anova(simple, fit))
print_(exp(predict(simple, standing, interval="prediction")))
print_(round(coef(simple), 2))
print_(round(cor(log(trees.Girth), log(trees.Height)), 2))

# %% [markdown]
# Height halves the sum of squares, far beyond chance. Without it the interval is 33 to 54 cubic feet,
# about 40% wider. The power of the diameter rises from 1.98 to 2.20 because thick trees also tend to
# be tall, with a correlation of 0.53, so diameter now takes some of height's credit. What a
# coefficient means depends on what else is in the model.
#
# ## Exercise 2
#
# An offset is a term whose coefficient is fixed at 1, so only the intercept is left to fit. Its
# exponential is $V / (d^2 h)$ with $d$ in inches, and a square foot has 144 square inches.
#
# ```r
# solid <- lm(log(Volume) ~ offset(2 * log(Girth) + log(Height)),
#             data = trees)
# anova(solid, fit)
# round(144 * exp(c(coef(solid), confint(solid))), 3)
# round(c(cone = pi / 12, cylinder = pi / 4), 3)
# ```

# %%
solid = lm("log(Volume) ~ offset(2 * log(Girth) + log(Height))",
           data=trees)
print_(anova(solid, fit))
print_(round(144 * exp(c(coef(solid), confint(solid))), 3))
print_(round(c(cone=pi / 12, cylinder=pi / 4), 3))

# %% [markdown]
# With a p-value of 0.85, the data have no objection. The constant is 0.30, with an interval of 0.29 to
# 0.31. A cherry tree is much more like a cone than a cylinder, though it holds about 15% more timber
# than the cone.
