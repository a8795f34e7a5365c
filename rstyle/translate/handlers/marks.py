"""Where only a run can tell whether R would print a value, each result is marked as it is made."""

from rstyle.language.syntax import Block, Call, Function, Guarded, Node, is_call, walk
from rstyle.translate.handlers.uses import ends, last_parts, results
from rstyle.translate.handlers.visibility import HIDDEN, SHOWN, Outcome, Visibility


def mark_results(script: Block, visibility: Visibility) -> None:
    """Fill in the context's `marks`."""
    pending: list[Node] = []
    for statement in script.statements:
        held_back = [
            part
            for node in _tidying(statement)
            if _needs_marks(visibility.outcome(node))
            for part in ends(node)
        ]
        pending += held_back + [end for end in ends(statement) if _needs_marks(visibility.outcome(end))]
    for node in walk(script):  # what is captured prints as it would at the top level
        if is_call(node, "capture.output"):
            captured = [part for part in node.operands if isinstance(part, Function)]
            pending += [end for part in captured for result in results(part) for end in ends(result)]
    seen: set[Node] = set()
    marks = visibility.context.marks
    while pending:
        if (end := pending.pop()) in seen:
            continue
        seen.add(end)
        called: list[Function | None] = []
        outcome = visibility.outcome(end)
        visibility.own(end, called)
        if not (outcome & SHOWN and outcome & HIDDEN):
            marks[end] = bool(outcome & SHOWN)
            continue
        unseen = visibility.context.plan.escaped if None in called else ()
        for function in filter(None, [*called, *unseen]):
            handed_back = visibility.handed_back(end, function) if isinstance(end, Call) else {}
            pending += [
                part for result in results(function) for part in ends(handed_back.get(result, result))
            ]
    for end in [end for end in marks if is_call(end, "invisible")]:
        marks.update(dict.fromkeys(end.operands, marks.pop(end)))


def _tidying(node: Node | None) -> list[Node]:
    """The guards with a `finally` that give this statement its value, which is printed only after that."""
    if isinstance(node, Guarded) and node.cleanup:
        return [node]
    return [found for part in last_parts(node) for found in _tidying(part)]


def _needs_marks(outcome: Outcome) -> bool:
    return bool(outcome & SHOWN and outcome & HIDDEN) and outcome != Outcome.SHOWN | Outcome.HIDDEN_NULL
