"""Global variables that stay variables.

numba freezes a global's value into the code. Here each is replaced by a `Slot`, and the call
publishes the current values as one tuple, which the slots read.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numba import types
from numba.core import cgutils
from numba.core.imputils import lower_constant
from numba.extending import intrinsic, models, register_model, typeof_impl

from rstyle.engine.vectorised import address
from rstyle.jit.compiler.addresses import word_found_by


class Slots:
    """The place where one compiled program finds its globals."""

    def __init__(self, kinds: tuple[Any, ...]) -> None:
        self.kinds = kinds
        self._place = np.zeros(len(kinds), dtype=np.int64)  # for each, the address of its value

    def __reduce__(self) -> tuple[Any, ...]:
        return Slots, ((None,) * len(self.kinds),)  # code that is loaded needs only the place

    def place_address(self) -> int:
        return address(self._place)

    def slot(self, index: int, is_na: bool) -> "Slot":
        kind = self.kinds[index]

        @intrinsic
        def read(typing: Any) -> Any:
            def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
                value = builder.load(builder.load(self._cell(context, builder, index)))
                context.nrt.incref(builder, kind, value)
                return value

            return kind(), generate

        return Slot(read, index, is_na)

    def _cell(self, context: Any, builder: Any, index: int) -> Any:
        pointer = context.get_value_type(self.kinds[index]).as_pointer()
        return builder.bitcast(
            word_found_by(builder, Slots.place_address, self, position=index), pointer.as_pointer()
        )

    def publisher(self) -> Any:
        """A compiled function that points the slots at a tuple's members, for as long as its caller runs."""

        @intrinsic
        def publish(typing: Any, values: Any) -> Any:
            def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
                for index, value in enumerate(cgutils.unpack_tuple(builder, arguments[0], len(values))):
                    builder.store(
                        cgutils.alloca_once_value(builder, value), self._cell(context, builder, index)
                    )
                return context.get_dummy_value()

            return types.none(values), generate

        return publish


@dataclass(frozen=True)
class Slot:
    """Stands for a global; `passes` turns each use into a call of `read`."""

    read: Any
    index: int
    is_na: bool


class StandIn:
    """Stands for a function whose compiled form depends on how each call is written."""


@dataclass(frozen=True)
class Drawn(StandIn):
    """Stands for a function such as `rnorm`, which gives a scalar when its count is the constant 1."""

    one: Any
    many: Any
    position: int
    keyword: str


@dataclass(frozen=True)
class Interpreted(StandIn):
    """Stands for a function that Python runs, unless `compiled` takes the call's arguments."""

    function: Any
    compiled: Any


@dataclass(frozen=True)
class Record(StandIn):
    """Stands for `list_`."""


class StandInType(types.Dummy):  # type: ignore[misc]
    """Lets a stand-in be passed to a helper, whose type then says which one it is."""

    def __init__(self, value: StandIn) -> None:
        self.value = value
        super().__init__("a function of rstyle's")

    @property
    def key(self) -> StandIn:
        return self.value


register_model(StandInType)(models.OpaqueModel)
typeof_impl.register(StandIn)(lambda value, context: StandInType(value))
lower_constant(StandInType)(lambda context, *_: context.get_dummy_value())
