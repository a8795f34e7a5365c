# Simulates the number of random moves a knight needs to return to its starting square.
set.seed(8064)
moves <- rbind(c(1, 2), c(2, 1), c(2, -1), c(1, -2),
               c(-1, -2), c(-2, -1), c(-2, 1), c(-1, 2))

return_time <- function(start) {
  pos <- start
  steps <- 0
  repeat {
    target <- pos + moves[sample(8, 1), ]
    if (any(target < 1 | target > 8)) next
    pos <- target
    steps <- steps + 1
    if (all(pos == start)) break
  }
  steps
}

starts <- list(corner = c(1, 1), edge = c(1, 4), centre = c(4, 4))
exact <- 336 / c(corner = 2, edge = 4, centre = 8)
for (square in names(starts)) {
  times <- replicate(800, return_time(starts[[square]]))
  cat(sprintf("%-6s mean %6.1f (se %.1f), median %5.1f, exact mean %3.0f\n", square,
              mean(times), sd(times) / sqrt(length(times)), median(times), exact[square]))
}
