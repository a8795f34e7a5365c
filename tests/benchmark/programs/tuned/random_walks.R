# Gambler's ruin, and the time that a walk spends above zero
set.seed(18)
gamble <- function(stake, goal, p) {
  bets <- 0
  while (stake > 0 & stake < goal) {
    stake <- stake + sample(c(-1, 1), 1, prob = c(1 - p, p))
    bets <- bets + 1
  }
  c(won = stake == goal, bets = bets)
}
games <- replicate(3000, gamble(10, 20, 0.48))
rowMeans(games)
above <- replicate(20000, {
  walk <- cumsum(ifelse(runif(100) < 0.5, -1, 1))
  mean(walk > 0)
})
table(cut(above, seq(0, 1, 0.2), include.lowest = TRUE))
