"""Data frames."""

from rstyle.frames import assignment, display, subscripts  # noqa: F401 (they register methods)
from rstyle.frames.construction import as_data_frame, data_frame, is_data_frame

__all__ = ["as_data_frame", "data_frame", "is_data_frame"]
