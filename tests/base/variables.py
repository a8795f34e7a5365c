"""The variables that the snippets in this folder may use."""

VARIABLES = {
    "x": "c(3, 1, NA, 3, 2)",
    "v": "c(a=2, b=9, c=4)",
    "s": "c('b', 'A', NA, 'a', 'b')",
    "b": "c(True, NA, False)",
    "f": "factor(c('u', 'w', 'u', 'v'))",
    "m": "matrix(c(4, 1, 2, 7, 5, 3), 2)",
    "a": "array(seq(1, 12), c(2, 3, 2))",
    "p": "matrix(c(4, 1, 2, 3), 2, dimnames=list_(c('r', 's'), c('y', 'z')))",
    "e": "numeric(0)",
    "h": "array(seq(1, 4), c(2, 2), list_(k=c('r', 's'), l=c('y', 'z')))",
    "l": "list_(a=1, b=c(2, 3))",
}
