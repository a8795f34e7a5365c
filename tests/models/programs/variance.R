## a factorial design
a <- aov(breaks ~ wool * tension, warpbreaks); a; summary(a); summary(a, intercept = TRUE); anova(a); coef(a); summary.lm(a)
rownames(summary(a)[[1]]); summary(a)[[1]][["Pr(>F)"]]; summary(a)[[1]]; drop1(a, ~ ., test = "F"); update(a, . ~ wool)
summary(a, split = list(tension = list(L = 1, Q = 2))); print(summary(a), digits = 7)
summary(a, split = list("wool:tension" = list(first = 1)))
model.tables(a); model.tables(a, "means", se = TRUE); model.tables(a, se = TRUE, cterms = "wool"); model.tables(a, "means")$n
TukeyHSD(a); TukeyHSD(a, "tension", ordered = TRUE, conf.level = 0.9); TukeyHSD(a)$tension[, "diff"]
## an unbalanced one
u <- aov(breaks ~ wool * tension, warpbreaks[-c(1:3, 20), ]); u; summary(u); model.tables(u, "means"); model.tables(u)
print(TukeyHSD(u), digits = 4); summary(aov(breaks ~ tension + wool, warpbreaks, subset = breaks > 15))
TukeyHSD(aov(breaks ~ wool * tension, warpbreaks[-(1:9), ]), "tension")
## one way, with gaps
a <- aov(Ozone ~ factor(Month), airquality); a; summary(a); print(TukeyHSD(a), digits = 5); aov(mpg ~ 1, mtcars); aov(mpg ~ wt + I(2 * wt), mtcars)
TukeyHSD(aov(mpg ~ wt + factor(cyl), mtcars), "factor(cyl)"); fit <- lm(weight ~ group, PlantGrowth); TukeyHSD(aov(fit)); summary.aov(fit)
## no replicates
s <- aggregate(breaks ~ wool + tension, warpbreaks, mean); a <- aov(breaks ~ wool * tension, s); a; summary(a)
a <- aov(breaks ~ tension + Error(wool / tension), s); a; summary(a)
## blocks
z <- aov(yield ~ N * P * K + Error(block), npk); z; summary(z); names(z); coef(z); z[[2]]
model.tables(z, "means"); model.tables(z, se = TRUE); summary(z)[["Error: Within"]][[1]][1, "F value"]
aov(yield ~ N + Error(block), npk[-1, ]); summary(aov(yield ~ N + Error(block / N / P / K), npk))
options(contrasts = c("contr.helmert", "contr.poly")); aov(yield ~ block + N * P * K, npk)
## repeated measures
d <- as.data.frame(CO2); d$conc <- factor(d$conc)
summary(aov(uptake ~ Type * Treatment * conc + Error(Plant / conc), data = d)); summary(aov(extra ~ group + Error(ID), sleep))
## a stratum with no treatments
coef(aov(yield ~ N + Error(block), npk))
