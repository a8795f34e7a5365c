"""What each row does to a fit (Belsley, Kuh and Welsch 1980; Cook and Weisberg 1982; Williams 1987)."""
