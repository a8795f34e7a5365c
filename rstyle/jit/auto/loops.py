"""Compiling a translation so that its loops offer their turns to the machine.

    for i in items: ...      becomes     for i in __turns__(lambda: (i, x, y), items): ...
    while test: ...          becomes     for __turn__ in __turns__(lambda: (x, y)):
                                             if not test: break
                                             ...

`__turns__` gives the loop only the turns that the machine has not taken. The lambda is never called: through
its closure and its globals, the machine reads and sets the loop's variables. The source stays as it is.
"""

import ast
from types import CodeType
from typing import Any

TRANSLATIONS: dict[str, CodeType] = {}
"""Translated scripts' code, by file name. In these, as in R, no other name sees a change to a vector."""

HOOK = "__turns__"


def _offered(loop: ast.For | ast.While) -> ast.For:
    def placed(node: Any, model: ast.AST = loop) -> Any:
        return ast.copy_location(node, model)

    names = sorted({node.id for node in ast.walk(loop) if isinstance(node, ast.Name)})
    variables = placed(ast.Tuple([placed(ast.Name(name, ast.Load())) for name in names], ast.Load()))
    handle = placed(ast.Lambda(ast.arguments([], [], None, [], [], None, []), variables))
    if isinstance(loop, ast.For):
        target, items, body = loop.target, [loop.iter], loop.body
    else:
        leave = placed(ast.If(loop.test, [placed(ast.Pass(), loop.test)], [placed(ast.Break())]), loop.test)
        target, items = placed(ast.Name("__turn__", ast.Store())), []
        body = [leave, *loop.body]
    call = placed(ast.Call(placed(ast.Name(HOOK, ast.Load())), [handle, *items], []))
    return placed(ast.For(target, call, body, []))  # type: ignore[no-any-return]


def _offer_loops(node: ast.AST) -> None:
    for field in "body", "orelse", "finalbody", "handlers":
        block = getattr(node, field, [])
        for position, statement in enumerate(block):
            if isinstance(statement, ast.For | ast.While) and not statement.orelse:
                block[position] = _offered(statement)
            _offer_loops(block[position])


def compile_translation(python: str, filename: str) -> CodeType:
    """The code, which needs `hot.turns` among its globals as `HOOK`."""
    tree = ast.parse(python, filename)
    _offer_loops(tree)
    TRANSLATIONS[filename] = compile(tree, filename, "exec")
    return TRANSLATIONS[filename]
