# A studentised bootstrap interval for a trimmed mean
set.seed(105)
x <- rlnorm(30)
centre <- function(v) mean(sort(v)[4:27])
spread <- function(v) sd(replicate(40, centre(sample(v, replace = TRUE))))
pivots <- replicate(1200, {
  star <- sample(x, replace = TRUE)
  (centre(star) - centre(x)) / spread(star)
})
centre(x) - unname(quantile(pivots, c(0.975, 0.025))) * spread(x)
