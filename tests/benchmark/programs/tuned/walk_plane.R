# How long does a walk on the lattice take to leave a circle?
set.seed(109)
moves <- rbind(c(1, 0), c(-1, 0), c(0, 1), c(0, -1))
exit_time <- function(radius) {
  position <- c(0, 0); steps <- 0
  while (sum(position^2) < radius^2) {
    position <- position + moves[sample(4, 1), ]
    steps <- steps + 1
  }
  steps
}
sapply(c(4, 8, 16), function(radius) mean(replicate(1500, exit_time(radius))))
