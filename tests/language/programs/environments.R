## counting words
counts <- new.env()
for (word in c("to", "be", "or", "not", "to", "be")) counts[[word]] <- if (is.null(counts[[word]])) 1 else counts[[word]] + 1
for (word in ls(counts)) cat(word, counts[[word]], "\n")
length(counts); sort(names(counts)); counts$absent; unlist(mget(c("to", "or"), envir = counts))
rm("or", envir = counts); rm(list = c("to"), envir = counts); ls(counts)
unlist(eapply(counts, sqrt))[c("be", "not")]; as.list(counts)$be

## memoising
memo <- new.env(hash = TRUE, parent = emptyenv())
fib <- function(n) {
  key <- as.character(n)
  if (exists(key, envir = memo)) return(get(key, envir = memo))
  assign(key, if (n < 2) n else fib(n - 1) + fib(n - 2), envir = memo)
}
print(fib(40)); length(ls(memo)); get0("99", memo, ifnotfound = -1); tryCatch(get("99", memo), error = conditionMessage)

## sharing
e <- new.env(); e$v <- c(1, 2); same <- e; before <- e$v; also <- e[["v"]]
change <- function(env) { env$v[1] <- 100; env[["v"]][2] <- 200; env$n <- NULL }
change(e); same$v; before; also; ls(e); identical(e, same); identical(e, new.env())
v <- c(5, 6); e$w <- v; assign("u", v, e); v[1] <- 0; e$w; e$u
e$.hidden <- 1; ls(e, all.names = TRUE); ls(e, pattern = "^[uv]"); is.environment(e); class(e)

## an object with state
queue <- function() { q <- new.env(); q$items <- list(); class(q) <- "queue"; q }
push <- function(q, x) { q$items[[length(q$items) + 1]] <- x; invisible(q) }
pop <- function(q) { first <- q$items[[1]]; q$items[[1]] <- NULL; first }
print.queue <- function(x, ...) cat("queue of", length(x$items), "\n")
q <- queue(); push(q, "a"); push(q, "b"); q; pop(q); q

## parents
top <- list2env(list(a = 1)); low <- new.env(parent = top); outside <- 3
get("a", low); exists("a", low, inherits = FALSE); low$a; get("outside", low); exists("sum", low)
assign("a", 2, envir = low, inherits = TRUE); top$a; identical(parent.env(low), top)
environmentName(globalenv()); emptyenv()

## closures
counter <- function() { count <- 0; function() count <<- count + 1 }
tick <- counter(); tick(); tick(); environment(tick)$count; get("count", environment(tick))
next_id <- local({ id <- 100; function() { id <<- id + 1; id } }); next_id(); next_id()

## variables by name
for (i in 1:3) assign(paste0("x", i), i^2)
x2; get("x3"); sapply(1:3, function(i) get(paste0("x", i))); exists("x4")
assign("total", 10); add <- function(n) assign("total", total + n, envir = .GlobalEnv); add(5); total
for (name in c("mean", "max")) print(get(name)(c(1, 5)))

## the workspace
rm(list = ls())
n.obs <- 3; c <- 1; f <- function() 1
ls(); exists("n.obs"); exists("later"); later <- 1
rm(n.obs, f); exists("n.obs"); ls()
rm(list = ls()); ls()

## code in an environment
e <- new.env(); base <- 10; e$a <- 2
eval(quote(b <- a + base), e); e$b; eval(quote(a * b), envir = e); exists("b")
assign("a[1]", 2); get("a[1]")
