"""What kind of computer this is. Figure scripts ask, to choose a device or a font."""

import os
import sys
from typing import Any

from rstyle.printing.words import words_of
from rstyle.values.rlist import RList
from rstyle.values.traits import traits
from rstyle.values.vector import Vector

_IS_WINDOWS = os.name == "nt"
_PLATFORM = {
    "OS.type": "windows" if _IS_WINDOWS else "unix",
    "file.sep": "/",
    "dynlib.ext": ".dll" if _IS_WINDOWS else ".so",
    "GUI": "RTerm" if _IS_WINDOWS else "X11",
    "endian": sys.byteorder,
    "pkgType": "source",
    "path.sep": os.pathsep,
    "r_arch": "",
}
Platform = RList(_PLATFORM.values(), list(_PLATFORM))
"""R's `.Platform`."""

_DEVICES = {
    "jpeg": True,
    "png": True,
    "tiff": False,
    "X11": True,
    "aqua": sys.platform == "darwin",
    "cairo": True,
}


@traits(effects=True)
def Sys_info() -> Vector:
    """The operating system's name, release and version, the computer's name and kind, and the user's name.

    >>> is_mac = Sys_info()["sysname"] == "Darwin"
    """
    import getpass
    import platform

    system, user = platform.uname(), getpass.getuser()
    return Vector(
        [system.system, system.release, system.version, system.node, system.machine, user, user, user],
        ["sysname", "release", "version", "nodename", "machine", "login", "user", "effective_user"],
    )


@traits(choices={"what": tuple(_DEVICES)})
def capabilities(what: Any) -> Vector:
    """Whether there are these kinds of device: "jpeg", "png", "tiff", "X11", "aqua" and "cairo".

    >>> capabilities("png")
     png
    TRUE
    """
    if unknown := [name for name in words_of(what) if name not in _DEVICES]:
        raise ValueError(f"'what' must be among {', '.join(_DEVICES)}, not {unknown[0]!r}")
    return Vector([_DEVICES[name] for name in words_of(what)], words_of(what))
