y <- rnorm(2)
y
