"""`plot` of a fit by `lm`, `aov` or `glm`: six pictures of its residuals and leverages."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.graphics.annotate.titles import mtext
from rstyle.graphics.page.labels import as_labels
from rstyle.graphics.page.open_devices import current_device
from rstyle.graphics.page.settings import asking_between, par
from rstyle.graphics.page.style import Style
from rstyle.graphics.plots.residual_panels import Look, Pictures
from rstyle.language.writing import source_text
from rstyle.values.coerce import Numbers, as_count, as_flag, as_number, as_vector
from rstyle.values.generics import method
from rstyle.values.quoted import Call
from rstyle.values.rlist import RList

_LONGEST_CALL = 75


def _short_call(fit: RList) -> str:
    """The function and the formula alone."""
    if not isinstance(call := fit.call if "call" in (fit.names or ()) else None, Call):
        return ""
    text = source_text(Call(call.function, call.arguments[:1]))
    return text if len(text) <= _LONGEST_CALL else f"{text[:_LONGEST_CALL]} ..."


@method("plot", "lm")
def plot_fit(
    fit: RList,
    style: Style,
    which: Numbers = (1, 2, 3, 5),
    caption: Any = None,
    panel: Callable[..., Any] | None = None,
    sub_caption: Any = None,
    ask: bool | None = None,
    id_n: int | None = 3,
    labels_id: Any = None,
    cex_id: float = 0.75,
    qqline: bool = True,
    cook_levels: Numbers = (0.5, 1),
    cook_col: Any = 8,
    cook_lty: Any = 2,
    add_smooth: bool = True,
    iter_smooth: int | None = None,
    label_pos: Numbers = (4, 2),
    cex_caption: float = 1,
    cex_oma_main: float = 1.25,
) -> None:
    from rstyle.models.influence.deletion import Deletions  # other plots need not wait for the models

    numbers, rows = np.unique(as_vector(which, "which")), Deletions(fit, "plot")
    if not numbers.size or not np.isin(numbers, range(1, 7)).all():
        raise ValueError("'which' must be in 1:6")
    if (count := 0 if id_n is None else as_count(id_n, "id_n")) > rows.hat.size:
        raise ValueError(f"'id_n' must be from 0 to {rows.hat.size}, the number of rows")
    if (sides := as_vector(label_pos, "label_pos")).size != 2 or not np.isin(sides, range(1, 5)).all():
        raise ValueError("'label_pos' must hold two of 1, 2, 3 and 4")
    passes = 3 * (not rows.is_glm) if iter_smooth is None else as_count(iter_smooth, "iter_smooth")
    look = Look(
        style, panel, passes if as_flag(add_smooth, "add_smooth") else None, as_flag(qqline, "qqline"),
        count, labels_id, style.for_guides().but(cex=cex_id, xpd=True), sides,
        as_vector(cook_levels, "cook_levels"), cook_col, cook_lty,
    )  # fmt: skip
    captions = None if caption is None else as_labels(caption)
    below = _short_call(fit) if sub_caption is None else sub_caption
    is_alone = current_device().geometry.layout.cells.size == 1
    pictures = Pictures(rows, look._replace(style=style.or_else(sub=below)) if is_alone else look)
    with asking_between(numbers.size, ask):
        for number in numbers.astype(int).tolist():
            heading = pictures.draw(number)
            if heading is not None and captions is not None:
                heading = captions[number - 1] if number <= len(captions) else None
            if heading:
                mtext(heading, line=0.25, cex=as_number(cex_caption, "cex_caption"))
    if not is_alone and par("oma")[2] >= 1:
        mtext(below, outer=True, cex=as_number(cex_oma_main, "cex_oma_main"))
