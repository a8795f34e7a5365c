# %% [markdown]
# # Solutions to 10. A first data analysis
#
# First, what we need from the tutorial.
#
# ```r
# path <- tempfile(fileext = ".csv")
# write.csv(penguins, path, row.names = FALSE, quote = FALSE)
# birds <- read.csv(path, stringsAsFactors = TRUE)
# birds <- na.omit(birds)
# adelie <- subset(birds, species == "Adelie")
# small <- subset(birds, species != "Gentoo")
# ```

# %%
from rstyle import *
from rstyle.datasets import penguins

path = tempfile_(fileext=".csv")
write_csv(penguins, path, row_names=False, quote=False)
birds = read_csv(path, stringsAsFactors=True)
birds = na_omit(birds)
adelie = subset(birds, birds.species == "Adelie")
small = subset(birds, birds.species != "Gentoo")

# %% [markdown]
# ## Exercise 1
#
# One formula serves for the means, the plot and the test.
#
# ```r
# aggregate(flipper_len ~ species, birds, mean)
# boxplot(flipper_len ~ species, birds, ylab = "flipper (mm)")
# t.test(flipper_len ~ species, data = small)
# ```

# %%
print_(aggregate("flipper_len ~ species", birds, mean))
boxplot("flipper_len ~ species", birds, ylab="flipper (mm)")
print_(t_test("flipper_len ~ species", data=small))

# %% [markdown]
# Chinstraps' flippers are longer by 5.7 mm, with an interval of 3.7 to 7.7. The tiny p-value says that
# the difference is real, and not that it is large: it is 3% of a flipper, and the boxes overlap.
#
# ## Exercise 2
#
# ```r
# aggregate(body_mass ~ island, birds, mean)
# table(birds$species, birds$island)
# aggregate(body_mass ~ island, adelie, mean)
# ```

# %%
print_(aggregate("body_mass ~ island", birds, mean))
print_(table(birds.species, birds.island))
print_(aggregate("body_mass ~ island", adelie, mean))

# %% [markdown]
# Biscoe's birds are a kilogram heavier, but all the Gentoos are there. Adélies, the one species on all
# three islands, have means within 10 g of each other. Species is a *confounder*: it goes with both
# island and mass, and makes the one seem to affect the other.
