"""What R keeps behind `library()`: `library(coda)` is `from rstyle.packages.coda import *`.

`rstyle/session/packages.py` lists the packages. Importing this folder loads none of them.
"""
