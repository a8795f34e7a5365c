"""Data frames, of 60 rows and of a million."""

from tests.benchmark.timing import Case

GROUPS = {"frames, 60 rows": 60, "frames, a million rows": 10**6}

PYTHON_SETUP = """
x, y, k, i = Vector(x), Vector(y), as_integer(k), as_integer(i)
y[y < 0.02] = NA
s = paste0("site", seq_len(12))[k % 12]
g = factor(c("a", "b", "c")[k % 3])
d = data_frame(x=x, y=y, k=k, s=s, g=g)
numbers, keys, rows, mask = d[["x", "k"]], d[["s", "g"]], i - 1, x > 0
trial = data_frame(y=y, arm=factor(c("drug", "placebo")[k % 2]))
lookup = data_frame(k=unique(k), v=unique(k) / 2)
left, right = data_frame(id=order(x), x=x), data_frame(id=order(-abs(x)), y=y)
wide = data_frame(id=seq_len(length(x) / 2), v_1=head(x, length(x) / 2), v_2=tail(x, length(x) / 2))
long = data_frame(id=rep(wide.id, 2), time=rep(c(1, 2), each=length(x) / 2), v=x)
"""
R_SETUP = """
k <- as.integer(k); i <- as.integer(i); y[y < 0.02] <- NA
s <- paste0("site", seq_len(12))[k %% 12 + 1]
g <- factor(c("a", "b", "c")[k %% 3 + 1])
d <- data.frame(x=x, y=y, k=k, s=s, g=g)
numbers <- d[c("x", "k")]; keys <- d[c("s", "g")]; mask <- x > 0
trial <- data.frame(y=y, arm=factor(c("drug", "placebo")[k %% 2 + 1]))
lookup <- data.frame(k=unique(k), v=unique(k) / 2)
left <- data.frame(id=order(x), x=x); right <- data.frame(id=order(-abs(x)), y=y)
wide <- data.frame(id=seq_len(length(x) / 2), v_1=head(x, length(x) / 2), v_2=tail(x, length(x) / 2))
long <- data.frame(id=rep(wide$id, 2), time=rep(c(1, 2), each=length(x) / 2), v=x)
"""
WORK = {
    "data_frame(x=x, k=k, g=g)": "data.frame(x=x, k=k, g=g)",
    "d[4, 'x']": "d[5, 'x']",
    "d[4, :]": "d[5, ]",
    "d[['x', 's']]": "d[c('x', 's')]",
    "d[mask, :]": "d[mask, ]",
    "d[rows, :]": "d[i, ]",
    "d[order(d.x), :]": "d[order(d$x), ]",
    "d[4, 'x'] = 0.5": "d[5, 'x'] <- 0.5",
    "d[mask, 'x'] = 0.5": "d[mask, 'x'] <- 0.5",
    "d.z = d.x * 2": "d$z <- d$x * 2",
    "head(d)": "head(d)",
    "str(head(d, 60))": "capture.output(head(d, 60))",
    "summary(d)": "summary(d)",
    "subset(d, d.y > 0.5, c('x', 's'))": "subset(d, y > 0.5, c(x, s))",
    "transform(d, z=d.x * 2)": "transform(d, z=x * 2)",
    "cbind(d, z=x)": "cbind(d, z=x)",
    "rbind(d, d)": "rbind(d, d)",
    "merge(d, lookup)": "merge(d, lookup)",
    "merge(left, right)": "merge(left, right)",
    "aggregate(numbers, keys, mean)": "aggregate(numbers, keys, mean)",
    "by(d, g, nrow)": "by(d, g, nrow)",
    "ave(x, g)": "ave(x, g)",
    "split(d, s)": "split(d, s)",
    "unique(keys)": "unique(keys)",
    "duplicated(d)": "duplicated(d)",
    "na_omit(d)": "na.omit(d)",
    "complete_cases(d)": "complete.cases(d)",
    "interaction(s, g)": "interaction(s, g)",
    "stack(numbers)": "stack(numbers)",
    "expand_grid(a=head(x, length(x) / 20), b=seq_len(20))": "expand.grid(a=head(x, length(x) / 20), b=1:20)",
    "reshape(wide, c(2, 3), direction='long', sep='_')": "reshape(wide, 2:3, direction='long', sep='_')",
    "reshape(long, direction='wide')": "reshape(long, direction='wide')",
    "colMeans(numbers)": "colMeans(numbers)",
    "as_matrix(numbers)": "as.matrix(numbers)",
    "numbers * 2": "numbers * 2",
    "is_na(d)": "is.na(d)",
    "d.y > 0.5": "d$y > 0.5",
    "aggregate('y ~ s + g', d, mean)": "aggregate(y ~ s + g, d, mean)",
    "xtabs('~ s + g', d)": "xtabs(~ s + g, d)",
    "xtabs('x ~ s + g', d)": "xtabs(x ~ s + g, d)",
    "t_test('y ~ arm', trial)": "t.test(y ~ arm, trial)",
}
LOOPS = {
    "rbind, 300 times in a loop": (
        "e = None\nfor j in range(300): e = rbind(e, data_frame(j=j, x=0.5, s='a'))",
        "e <- NULL; for (j in 1:300) e <- rbind(e, data.frame(j=j, x=0.5, s='a'))",
    ),
    "do_call(rbind, 300 frames)": (
        "do_call(rbind, [d] * 300)",
        "do.call(rbind, rep(list(d), 300))",
    ),
}


def cases(rng, wanted):
    for group, count in GROUPS.items():
        data = {
            "x": rng.normal(size=count),
            "y": rng.random(count),
            "k": rng.integers(1, max(count // 1000, 13), count).astype(float),
            "i": rng.integers(1, count + 1, count).astype(float),
        }
        work = {code: (code, in_r) for code, in_r in WORK.items()} | (LOOPS if count < 100 else {})
        for name, (python, in_r) in work.items():
            if wanted(group, name):
                yield Case(group, name, python, in_r, [], data, PYTHON_SETUP, R_SETUP)
