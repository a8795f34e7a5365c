"""The devices that are open, and which of them is current."""

from typing import Any

from rstyle.graphics.color.names import PALETTE
from rstyle.graphics.page.device import Device
from rstyle.graphics.page.parameters import PARAMETERS
from rstyle.graphics.page.screen import Screen

DEVICES: dict[int, Device] = {}
"""The open devices by R's numbers, which start at 2. The last entry is the current device."""


def open_device(device: Device) -> Device:
    DEVICES[min(set(range(2, len(DEVICES) + 3)) - set(DEVICES))] = device
    return device


def active_device() -> Device | None:
    return next(reversed(DEVICES.values()), None)


def current_device() -> Device:
    """The current device, which is the screen if none is open."""
    return active_device() or open_device(Screen())


def setting(name: str) -> Any:
    """A parameter as `par` last set it, without opening a device."""
    device = active_device()
    return device.settings[name] if device else PARAMETERS[name].default


PALETTE.background = lambda: setting("bg")


def close_device(number: int) -> None:
    """Close a device. If it was current, the one with the next number becomes so."""
    was_current = DEVICES[number] is active_device()
    device = DEVICES.pop(number)
    if was_current and DEVICES:
        following = min(DEVICES, key=lambda other: (other < number, other))
        DEVICES[following] = DEVICES.pop(following)
    device.close()
