"""Scripts so short that starting takes most of their time, each in R and written by hand in Python."""

NUMBERS = [
    (
        """
        x <- c(5.1, 4.9, 6.2, 5.8, 6.0, 5.5, 5.3, 6.1)
        summary(x)
        t.test(x, mu = 5)
        integrate(dnorm, -1.96, 1.96)
        """,
        """
        x = c(5.1, 4.9, 6.2, 5.8, 6.0, 5.5, 5.3, 6.1)
        print(summary(x))
        print(t_test(x, mu=5))
        print(integrate(dnorm, -1.96, 1.96))
        """,
    ),
    (
        """
        summary(mtcars)
        wilcox.test(mpg ~ am, data = mtcars, exact = FALSE, conf.int = TRUE)
        integrate(function(x) x^2 * dgamma(x, 3, 2), 0, Inf)
        """,
        """
        from rstyle.datasets import mtcars
        print(summary(mtcars))
        print(wilcox_test("mpg ~ am", data=mtcars, exact=False, conf_int=True))
        print(integrate(lambda x: x**2 * dgamma(x, 3, 2), 0, Inf))
        """,
    ),
    (
        """
        set.seed(3)
        waits <- rexp(60, 0.5)
        summary(waits)
        ks.test(waits, "pexp", 0.5)
        integrate(function(p) p * dbeta(p, 8, 4), 0, 1)$value
        """,
        """
        set_seed(3)
        waits = rexp(60, 0.5)
        print(summary(waits))
        print(ks_test(waits, pexp, 0.5))
        print_(integrate(lambda p: p * dbeta(p, 8, 4), 0, 1).value)
        """,
    ),
    (
        """
        counts <- table(warpbreaks$breaks > 25, warpbreaks$tension)
        summary(warpbreaks)
        fisher.test(counts)
        integrate(function(t) exp(-abs(t)) * cos(t), -Inf, Inf)
        """,
        """
        from rstyle.datasets import warpbreaks
        counts = table(warpbreaks.breaks > 25, warpbreaks.tension)
        print(summary(warpbreaks))
        print(fisher_test(counts))
        print(integrate(lambda t: exp(-abs(t)) * cos(t), -Inf, Inf))
        """,
    ),
]

PLOTS = [
    (
        """
        set.seed(1)
        x <- rnorm(100); y <- 2 * x + rnorm(100)
        hist(x)
        plot(x, y, main = "Scatter"); abline(h = 0)
        boxplot(x, y)
        barplot(table(rpois(100, 3)))
        curve(dnorm(x), -3, 3)
        qqnorm(y); qqline(y)
        """,
        """
        set_seed(1)
        x = rnorm(100); y = 2 * x + rnorm(100)
        hist(x)
        plot(x, y, main="Scatter"); abline(h=0)
        boxplot(x, y)
        barplot(table(rpois(100, 3)))
        curve(dnorm, -3, 3)
        qqnorm(y); qqline(y)
        """,
    ),
    (
        """
        pdf("flowers.pdf")
        plot(iris$Sepal.Length, iris$Petal.Length, col = as.integer(iris$Species), pch = 19)
        legend("topleft", legend = levels(iris$Species), col = 1:3, pch = 19)
        boxplot(Sepal.Width ~ Species, data = iris)
        hist(iris$Petal.Width, freq = FALSE); lines(density(iris$Petal.Width))
        plot(ecdf(iris$Sepal.Width))
        pie(table(iris$Species))
        curve(dbeta(x, 2, 5), 0, 1, xlab = expression(theta), main = "A prior")
        dev.off()
        """,
        """
        from rstyle.datasets import iris
        pdf("flowers.pdf")
        plot(iris.Sepal_Length, iris.Petal_Length, col=as_integer(iris.Species), pch=19)
        legend("topleft", legend=levels(iris.Species), col=seq(1, 3), pch=19)
        boxplot("Sepal.Width ~ Species", data=iris)
        hist(iris.Petal_Width, freq=False); lines(density(iris.Petal_Width))
        plot(ecdf(iris.Sepal_Width))
        pie(table(iris.Species))
        curve(lambda x: dbeta(x, 2, 5), 0, 1, xlab=expression("theta"), main="A prior")
        dev_off()
        """,
    ),
    (
        """
        set.seed(2)
        par(mfrow = c(2, 3))
        for (n in c(1, 2, 5, 10, 30, 100)) {
          hist(rgamma(500, n, n), breaks = 20, freq = FALSE, main = paste("n =", n), xlab = "mean")
          curve(dnorm(x, 1, 1 / sqrt(n)), add = TRUE, col = "red")
        }
        """,
        """
        set_seed(2)
        par(mfrow=c(2, 3))
        for n in 1, 2, 5, 10, 30, 100:
            hist(rgamma(500, n, n), breaks=20, freq=False, main=paste("n =", n), xlab="mean")
            curve(lambda x: dnorm(x, 1, 1 / sqrt(n)), add=True, col="red")
        """,
    ),
    (
        """
        png("series%d.png")
        plot(Nile); grid()
        acf(lh)
        plot(0:10, dbinom(0:10, 10, 0.3), type = "h", lwd = 3)
        plot(density(faithful$eruptions)); rug(faithful$eruptions)
        barplot(VADeaths, beside = TRUE, legend.text = TRUE)
        plot(dist ~ speed, data = cars); text(10, 100, "Stopping")
        dev.off()
        """,
        """
        from rstyle.datasets import Nile, VADeaths, cars, faithful, lh
        png("series%d.png")
        plot(Nile); grid()
        acf(lh)
        plot(seq(0, 10), dbinom(seq(0, 10), 10, 0.3), type="h", lwd=3)
        plot(density(faithful.eruptions)); rug(faithful.eruptions)
        barplot(VADeaths, beside=True, legend_text=True)
        plot("dist ~ speed", data=cars); text(10, 100, "Stopping")
        dev_off()
        """,
    ),
]

KINDS = {"a summary, a test and an integral": (NUMBERS, 2), "six plots": (PLOTS, 4)}
"""The scripts of each kind, and the most that they should take, in multiples of R's time."""
