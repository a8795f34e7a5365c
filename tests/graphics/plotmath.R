x + y - z
x*y/z
x %+-% y %/% z %*% w %.% v
-x + +y
x[i]^2
x^{y+z}
e^{-theta^2/2}
paste(x, " y-1: ", z)
sqrt(x) + sqrt(x, y)
list(x == y, x != y, x < y, x >= y)
!x
list(x %~~% y, x %=~% y, x %==% y)
list(x %prop% y, x %~% y)
plain(x)*italic(x)*bold(x)*bolditalic(x)
italic(mu*x*2*"a") ~ bold(mu*x*2)
symbol("abc\042")
list(x[1], ..., x[n])
x[1] + ... + x[n]
list(cdots, ldots)
x %subset% y %subseteq% z %notsubset% w
x %supset% y %in% z %notin% w
hat(x) ~ tilde(x) ~ dot(x) ~ ring(x) ~ hat(theta)
bar(xy) ~ widehat(xy) ~ widetilde(xy) ~ bar(x)
x %<->% y %->% z %up% w %down% v
x %<=>% y %=>% z %dblup% w
displaystyle(x)*textstyle(x)*scriptstyle(x)*scriptscriptstyle(x)
underline(xyz) + y
phi ~ varphi ~ phi1 ~ theta ~ vartheta ~ epsilon
Alpha*Gamma*Omega ~ sigma1*omega1*Upsilon1*Upsilon
infinity ~ partialdiff ~ nabla ~ aleph
32*degree ~ 60*minute ~ 30*second
x ~~ y
x + phantom(0) + y
x + over(1, phantom(0))
frac(x, y) + frac(1, 1 + frac(a, b))
atop(x, y) ~ textstyle(frac(x, y))
sum(x[i], i==1, n)
prod(plain(P)(X==x), x)
integral(f(x)*dx, a, b)
union(A[i], i==1, n) ~ intersect(A[i], i==1, n)
lim(f(x), x%->%0)
min(g(x), x > 0) ~ inf(S) ~ sup(S)
(x + y)*z ~ abs(x)
group("(",list(a, b),"]") ~ group("|", x, "|")
bgroup("(",atop(x,y),")") ~ bgroup("{", frac(a,b), "")
group(lceil, x, rceil) ~ group(langle, x, rangle)
frac(1, sqrt(2*pi)*sigma) ~ e^{-frac((x-mu)^2, 2*sigma^2)}
paste("$5 {a}_b^c \\n 50% it's", theta)
P(A | B) ~ (a & b)
list(3.14159265, 1e5, 1e-10, 100000L, TRUE, NA)
x[i, j] ~ a:b ~ x[[1]] ~ a$b
paste("two\nlines ", alpha)
