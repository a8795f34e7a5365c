"""What a script asks of its surroundings: its command line, its packages, and where its output goes."""

from rstyle.session.packages import install_packages, library, require, requireNamespace
from rstyle.session.script import commandArgs, interactive, readline
from rstyle.session.sinks import capture_output, nullfile, sink
from rstyle.session.system import Platform, Sys_info, capabilities

__all__ = [
    "Platform",
    "Sys_info",
    "capabilities",
    "capture_output",
    "commandArgs",
    "install_packages",
    "interactive",
    "library",
    "nullfile",
    "readline",
    "require",
    "requireNamespace",
    "sink",
]
