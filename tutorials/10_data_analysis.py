# %% [markdown]
# # 10. A first data analysis
#
# Three species of penguin nest on the islands near Palmer Station, in Antarctica. Which is the
# heaviest, and how much heavier are males than females? We take the usual steps from a file to an
# answer: read, check, summarise, plot and test. This tutorial needs none of the earlier ones.
#
# The birds were measured from 2007 to 2009 by Kristen Gorman and the Palmer Station LTER programme
# (Gorman, Williams and Fraser, 2014).
#
# Each block of R comes with the same thing in Python. R prints any value that stands alone on a line;
# in Python, `print_` does that.

# %%
from rstyle import *
from rstyle.datasets import penguins

# %% [markdown]
# ## Reading a file
#
# Data usually arrive as a CSV file: a line of column names, and then a line for each case. These data
# come with R and with rstyle, so we first write such a file ourselves, and look at its top. For data
# of your own, set `path` to the file's name and go on to the next block.
#
# ```r
# path <- tempfile(fileext = ".csv")
# write.csv(penguins, path, row.names = FALSE, quote = FALSE)
# writeLines(readLines(path, n = 5))
# ```

# %%
path = tempfile_(fileext=".csv")
write_csv(penguins, path, row_names=False, quote=False)
writeLines(readLines(path, n=5))

# %% [markdown]
# `read.csv` gives a *data frame*, a table in which each column has its own type. We ask for text to be
# read as *factors*, which is how R marks a column that sorts the cases into groups. Lengths are in
# millimetres, and mass is in grams.
#
# Always check what you have read. Here there are 344 birds, and each measurement has come in as
# numbers. One stray word in a column would have turned all of it into a factor.
#
# ```r
# birds <- read.csv(path, stringsAsFactors = TRUE)
# str(birds)
# ```

# %%
birds = read_csv(path, stringsAsFactors=True)
str_(birds)

# %% [markdown]
# ## Missing values
#
# `NA` stands for a value that is not known. Two birds were not measured, and the sex of eleven is
# unknown. A mean of numbers that include an unknown one is unknown too, unless we say to leave it out.
#
# Our question needs both mass and sex, so we keep the 333 complete rows. Losing 3% of the birds can do
# little harm. If many were lost, we would have to ask whether they differ from the rest.
#
# ```r
# colSums(is.na(birds))
# mean(birds$body_mass)
# mean(birds$body_mass, na.rm = TRUE)
# birds <- na.omit(birds)
# nrow(birds)
# ```

# %%
print_(colSums(is_na(birds)))
print_(mean(birds.body_mass))
print_(mean(birds.body_mass, na_rm=True))
birds = na_omit(birds)
print_(nrow(birds))

# %% [markdown]
# ## Summaries by group
#
# Count first. Each species has about as many males as females, so a difference between species will
# not be one between sexes in disguise.
#
# The *formula* `body_mass ~ species` reads "mass, by species". In Python it is a string. Gentoos
# average 5.1 kg, and the other two species 3.7 kg. Within a species the standard deviation is 0.4 to
# 0.5 kg, so that gap is about three times the usual distance of a bird from its own species' mean.
#
# ```r
# table(birds$species, birds$sex)
# aggregate(body_mass ~ species, birds, mean)
# aggregate(body_mass ~ species, birds, sd)
# aggregate(body_mass ~ sex + species, birds, mean)
# ```

# %%
print_(table(birds.species, birds.sex))
print_(aggregate("body_mass ~ species", birds, mean))
print_(aggregate("body_mass ~ species", birds, sd))
print_(aggregate("body_mass ~ sex + species", birds, mean))

# %% [markdown]
# ## Plots
#
# The histogram of all the birds is lopsided, with a long shoulder on the right. That is often a sign
# that groups have been mixed, and the box plots take them apart. Each box holds the middle half of a
# group, with a line at the median. In every species the males are heavier, but a typical female Gentoo
# outweighs a typical male of the other two.
#
# ```r
# hist(birds$body_mass, main = "", xlab = "mass (g)")
# boxplot(body_mass ~ sex + species, birds,
#         col = c("orange", "skyblue"), xaxt = "n",
#         xlab = "", ylab = "mass (g)")
# axis(1, at = c(1.5, 3.5, 5.5), labels = levels(birds$species))
# legend("topleft", levels(birds$sex),
#        fill = c("orange", "skyblue"))
# ```

# %%
hist(birds.body_mass, main="", xlab="mass (g)")
boxplot("body_mass ~ sex + species", birds,
        col=c("orange", "skyblue"), xaxt="n",
        xlab="", ylab="mass (g)")
axis(1, at=c(1.5, 3.5, 5.5), labels=levels(birds.species))
legend("topleft", levels(birds.sex),
       fill=c("orange", "skyblue"))

# %% [markdown]
# ## Could it be chance?
#
# Another season would have caught other birds, and given other means. The *t test* asks whether chance
# alone could make a difference as large as ours. Take the Adélies. The p-value is the probability of
# so large a difference, either way, if the sexes really had the same mean. It is all but zero.
#
# The *confidence interval* says more, because it gives the size: males are heavier by something
# between 573 and 776 g. Its ends are negative because the test subtracts the second group from the
# first.
#
# ```r
# adelie <- subset(birds, species == "Adelie")
# t.test(body_mass ~ sex, data = adelie)
# ```

# %%
adelie = subset(birds, birds.species == "Adelie")
print_(t_test("body_mass ~ sex", data=adelie))

# %% [markdown]
# Now compare the Adélies with the Chinstraps, whose means are 27 g apart. The p-value is 0.65, so
# chance would often do as much. That does not show the species to be equally heavy. Read the interval
# again: Adélies might be 146 g lighter or 92 g heavier, and only larger gaps are ruled out.
#
# ```r
# small <- subset(birds, species != "Gentoo")
# t.test(body_mass ~ species, data = small)
# ```

# %%
small = subset(birds, birds.species != "Gentoo")
print_(t_test("body_mass ~ species", data=small))

# %% [markdown]
# ## When groups hide a pattern
#
# Do longer bills tend to be deeper? A *correlation* runs from −1 to 1, and over all the birds it is
# −0.23, which says no. Yet within every species it is positive, from 0.39 to 0.65. The plot shows how
# both can be true: Gentoos have long, shallow bills, and Adélies short, deep ones. Such a reversal is
# called *Simpson's paradox*. Plot the groups before you trust a number that pools them.
#
# ```r
# bill_cor <- function(d) cor(d$bill_len, d$bill_dep)
# bill_cor(birds)
# sapply(split(birds, birds$species), bill_cor)
# kind <- as.integer(birds$species)
# plot(bill_dep ~ bill_len, birds, col = kind, pch = kind,
#      xlab = "bill length (mm)", ylab = "bill depth (mm)")
# legend("bottomleft", levels(birds$species),
#        col = 1:3, pch = 1:3)
# ```

# %%
bill_cor = lambda d: cor(d.bill_len, d.bill_dep)
print_(bill_cor(birds))
print_(sapply(split(birds, birds.species), bill_cor))
kind = as_integer(birds.species)
plot("bill_dep ~ bill_len", birds, col=kind, pch=kind,
     xlab="bill length (mm)", ylab="bill depth (mm)")
legend("bottomleft", levels(birds.species),
       col=seq(1, 3), pch=seq(1, 3))

# %% [markdown]
# ## To pandas and back
#
# Much of Python's world expects the data frames of pandas. rstyle does not install it, so **run
# `pip install pandas` before this section**. `to_pandas` hands a frame over, with its factors as
# pandas' categories. Here pandas subtracts from each bird's mass the mean of its species.

# %%
frame = to_pandas(birds)
masses = frame.groupby("species", observed=True)["body_mass"]
frame["excess"] = frame["body_mass"] - masses.transform("mean")
print(frame[["species", "sex", "body_mass", "excess"]].head(3))

# %% [markdown]
# `as_data_frame` brings it back, new column and all. R's own way to that column is `ave`. Over the
# three species, a male is on average 667 g heavier than a female of his kind.
#
# ```r
# birds$excess <- birds$body_mass -
#   ave(birds$body_mass, birds$species)
# aggregate(excess ~ sex, birds, mean)
# ```

# %%
birds = as_data_frame(frame)
print_(aggregate("excess ~ sex", birds, mean))

# %% [markdown]
# ## Exercises
#
# 1. Find the mean flipper length of each species, and draw the box plots. Adélies and Chinstraps weigh
#    about the same. Do their flippers differ, and by how much?
# 2. Find the mean mass on each island. Is Biscoe simply a better place to feed? Count the species on
#    each island, and then compare the islands for Adélies alone.
