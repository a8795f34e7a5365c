"""The gallery's plots, each in R and in Python."""

from tests.twins import in_r

R_DATA = """set.seed(1); x = rnorm(40, 50, 10); y = rexp(40, 0.02); u = seq(-3, 3, 0.2)
z = outer(u, u, function(a, b) dnorm(a, -1) * dnorm(b) + dnorm(a, 1.5, 0.7) * dnorm(b, 1) / 2)
m = matrix(c(3, 5, 2, 4, 1, 6), 2, dimnames=list(c("no", "yes"), c("A", "B", "C")))"""

PYTHON_DATA = """set_seed(1); x = rnorm(40, 50, 10); y = rexp(40, 0.02); u = seq(-3, 3, 0.2)
z = outer(u, u, lambda a, b: dnorm(a, -1) * dnorm(b) + dnorm(a, 1.5, 0.7) * dnorm(b, 1) / 2)
m = matrix(c(3, 5, 2, 4, 1, 6), 2, dimnames=list_(c("no", "yes"), c("A", "B", "C")))"""


def both(code):
    """Code that differs between the languages only in spelling."""
    return in_r(code), code


def with_data(names, code):
    """As `both`, for code that uses R's data sets and formulas."""
    return in_r(code, formulas=True), f"from rstyle.datasets import {names}\n{code}"


EXAMPLES = {
    "readme": (
        "x = rbeta(1e5, 2.5, 8.5); hist(x, freq=FALSE)\n"
        'curve(dbeta(x, 2.5, 8.5), add=TRUE, col="red", lwd=2)',
        "x = rbeta(1e5, 2.5, 8.5); hist(x, freq=False)\n"
        'curve(lambda x: dbeta(x, 2.5, 8.5), add=True, col="red", lwd=2)',
    ),
    "scatter": both(
        'plot(x, y, main="A title", sub="costs $1 or $2"); abline(h=50, v=50, lty=c(2, 3)); rug(x)'
    ),
    "types": both(
        "par(mfrow=c(3, 3), mar=c(2, 2, 2, 1))\n"
        + "\n".join(f'plot(head(y, 6), type="{kind}", main="{kind}")' for kind in "plbcohsSn")
    ),
    "symbols": both(
        "i = seq(0, 25); plot(rep(seq(1, 7), length_out=26), floor(i / 7), pch=i, cex=2.5, col=4, bg=7,"
        ' xlab="", ylab="", ylim=c(0, 4.5))\n'
        "text(rep(seq(1, 7), length_out=26), floor(i / 7), i, pos=3, offset=1)\n"
        'points(seq(1, 4), rep(4, 4), pch=c("a", "Q", ".", "+"), cex=2)'
    ),
    "line_types": both(
        'plot(c(0, 1), c(0, 7), type="n", las=1, bty="l", xlab="", ylab="lty")\n'
        "segments(0, seq(1, 6), 0.45, lty=seq(1, 6))\n"
        "segments(0.55, seq(1, 6), 1, lty=seq(1, 6), lwd=3, col=seq(1, 6))"
    ),
    "curve": ("curve(x^2*(1-x)^8, 0, 1)", "curve(lambda x: x**2 * (1 - x) ** 8, 0, 1)"),
    "shaded_tail": (
        "curve(dnorm, -4, 4, xlab=expression(theta), main=expression(e^{-theta^2/2}))\n"
        't = seq(1, 4, 0.1); polygon(c(1, t, 4), c(0, dnorm(t), 0), col="skyblue")\n'
        'polygon(-c(1, t, 4), c(0, dnorm(t), 0), density=15, col="red")\n'
        'arrows(3, 0.2, 1.6, 0.06, length=0.1); text(3, 0.2, "16%", pos=3)',
        r'curve(dnorm, -4, 4, xlab=expression(r"\theta"), main=expression(r"e^{-\theta^2/2}"))'
        "\n"
        't = seq(1, 4, 0.1); polygon(c(1, t, 4), c(0, dnorm(t), 0), col="skyblue")\n'
        'polygon(-c(1, t, 4), c(0, dnorm(t), 0), density=15, col="red")\n'
        'arrows(3, 0.2, 1.6, 0.06, length=0.1); text(3, 0.2, "16%", pos=3)',
    ),
    "log_axes": both('plot(y, y**3, log="xy", pch=19, col=adjustcolor("blue", 0.4)); grid()'),
    "histogram": both('hist(log(y), col="gray", labels=True, density=10, angle=30)'),
    "density": both("plot(density(x)); lines(density(x, adjust=0.4), lty=2, col=2)"),
    "ecdf": both("plot(ecdf(round(x / 3)))"),
    "table": both("k = rpois(200, 4); plot(table(k))"),
    "barplot": both("k = seq(0, 20); barplot(dpois(k, 5), names_arg=k)"),
    "stacked": both('barplot(m, legend_text=True, ylim=c(0, 10), ylab="count")'),
    "beside": both('barplot(m, beside=True, horiz=True, col=c("tomato", "gold"), legend_text=True, las=1)'),
    "boxplot": both('boxplot(list_(x=x, y=y), col=c("lightgray", "bisque"), ylab="value")'),
    "notches": both(
        'boxplot(x, y, x + y, notch=True, horizontal=True, border=c(1, 2, 4), names=c("a", "b", "c"))'
    ),
    "stripchart": both(
        'stripchart(list_(x=round(x / 5), y=round(y / 15)), method="stack", pch=19, xlab="score")'
    ),
    "contour": both("contour(u, u, z, asp=1)"),
    "many_levels": both("contour(u, u, log(z), nlevels=50)"),
    "image": both("image(u, u, z); contour(u, u, z, add=True, nlevels=4, drawlabels=False, lty=2)"),
    "persp": both('persp(u, u, z, theta=30, phi=25, col="lightblue", shade=0.6, expand=0.6)'),
    "persp_ticks": both('persp(u, u, z, theta=-130, phi=20, ticktype="detailed", main="Two hills")'),
    "matplot": both(
        'matplot(u, cbind(dnorm(u), dt(u, 1), dlogis(u)), type="l", ylab="density")\n'
        'legend("topright", c("normal", "Cauchy", "logistic"), lty=seq(1, 3), col=seq(1, 3), inset=0.02)'
    ),
    "matplot_points": both("matplot(cbind(x, y))"),
    "legends": both(
        'plot(x, y, type="n"); legend("topleft", c("one", "two"), pch=c(1, 17), lty=c(1, 2), title="Both")\n'
        'legend("bottom", c("a", "b", "c"), fill=rainbow(3), horiz=True, bty="n")\n'
        'legend(55, 120, c("w", "x", "y", "z"), pch=21, pt_bg=heat_colors(4), ncol=2, cex=1.3, bg="ivory")'
    ),
    "pairs": both('pairs(cbind(x=x, y=y, total=x + y), col=4, main="Pairs")'),
    "qqnorm": both("qqnorm(y); qqline(y, col=2)"),
    "qqplot": both("qqplot(x, rt(200, 3)); abline(-5, 0.1)"),
    "acf": both("acf(cumsum(x - 50))"),
    "own_axes": both(
        'par(mar=c(5, 4, 4, 5)); plot(x, type="l", axes=False, xlab=""); axis(2, col="red", col_axis="red")\n'
        'axis(1, at=c(1, 20, 40), labels=c("start", "middle", "end"), las=2)\n'
        "axis(3, pos=35, tcl=0.3); box(lty=3)\n"
        'par(new=True); plot(y, axes=False, ann=False, col=4); axis(4, las=1); mtext("y", 4, line=3)'
    ),
    "layout": both(
        "layout(matrix(c(1, 1, 2, 3), 2), widths=c(3, 2))\n"
        "par(oma=c(0, 0, 2, 0), mar=c(3, 3, 1, 1), mgp=c(1.7, 0.6, 0))\n"
        'plot(x, y); hist(x, main=None); plot(density(y), main=""); title("One page", outer=True)'
    ),
    "colors": both(
        'plot_new(); plot_window(c(0, 12), c(0, 5)); i = seq(0, 11); box("figure")\n'
        "rect(i, 0, i + 1, 1, col=rainbow(12)); rect(i, 1, i + 1, 2, col=terrain_colors(12), border=NA)\n"
        'rect(i, 2, i + 1, 3, col=hcl_colors(12)); rect(i, 3, i + 1, 4, col=hcl_colors(12, "RdBu"))\n'
        "rect(i, 4, i + 1, 5, col=i + 1)\n"
        'text(6, 5, "serif italic", family="serif", font=3, srt=10, cex=2, pos=3, xpd=True)'
    ),
    "mosaics": with_data(
        "HairEyeColor, Titanic, mtcars",
        "par(mfrow=c(2, 2), mar=c(2, 2, 2, 1)); plot(as_table(m))\n"
        "mosaicplot(HairEyeColor, shade=True)\n"
        "mosaicplot(Titanic, color=True); mosaicplot('~ cyl + gear', mtcars, las=1, color=c(2, 3, 4))",
    ),
    "dots_and_pies": with_data(
        "VADeaths",
        "par(mfrow=c(2, 2), mar=c(3, 2, 2, 1)); dotchart(VADeaths, cex=0.5, gdata=colMeans(VADeaths))\n"
        "dotchart(c(oak=12, ash=7, hornbeam=9), pch=19, color=c(2, 4), main='Trees'); pie(seq(1, 7))\n"
        "pie(c(oak=12, ash=7, elm=9), clockwise=True, density=10, angle=c(0, 45, 90), main='Trees')",
    ),
    "interaction": both(
        "dose = gl(4, 10); arm = gl(3, 1, 40, c('placebo', 'low', 'high'))\n"
        "interaction_plot(dose, arm, x, type='b', col=seq(1, 3))"
    ),
    "filled_contour": both("filled_contour(u, u, z, main='Two hills', xlab='u')"),
    "diagnostics": with_data(
        "LifeCycleSavings", "par(mfrow=c(3, 2)); plot(lm('sr ~ .', LifeCycleSavings), which=seq(1, 6))"
    ),
    "formulas": with_data(
        "ToothGrowth, cars, PlantGrowth",
        "par(mfrow=c(2, 2), mar=c(4, 4, 1, 1)); boxplot('len ~ supp * dose', ToothGrowth, horizontal=True)\n"
        "plot('log(dist) ~ speed', cars); lines('log(dist) ~ speed', cars, col=2)\n"
        "plot('weight ~ group', PlantGrowth); stripchart('weight ~ group', PlantGrowth, vertical=True)",
    ),
}
