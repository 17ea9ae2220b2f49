"""Runs a driver with a solution's functions, and without the solution's own main program.

The judge adds the call of `main` at the end.
"""

from __future__ import annotations

import ast
import builtins
import difflib
import os
import re
import sys
import types
from importlib.machinery import ModuleSpec

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)
ASSIGNMENTS = (ast.Assign, ast.AnnAssign, ast.AugAssign)
FOLDER = os.path.dirname(os.path.abspath(__file__))


def names_in(node: ast.AST) -> set[str]:
    """With `stdin` for `open(0)`."""
    found = set()
    for part in ast.walk(node):
        if isinstance(part, ast.Name):
            found.add(part.id)
        elif isinstance(part, ast.Attribute):
            found.add(part.attr)
        elif isinstance(part, ast.Call) and part.args and getattr(part.func, "id", "") == "open":
            found.add("stdin" if getattr(part.args[0], "value", None) == 0 else "open")
    return found


def calls(node: ast.AST) -> bool:
    return any(isinstance(part, (ast.Call, ast.For, ast.comprehension)) for part in ast.walk(node))


def readers(statements: list[ast.stmt]) -> set[str]:
    """The names that read the input when they are called."""
    found = {"input", "stdin"}
    for statement in statements * 3:
        if names_in(statement) & found:
            if isinstance(statement, (ast.FunctionDef, ast.ClassDef)):
                found.add(statement.name)
            elif isinstance(statement, ast.Assign) and not calls(statement):
                found.update(*map(names_in, statement.targets))
    return found


def load(path: str) -> types.ModuleType:
    """Runs the statements that define or prepare something, and none that reads or shows."""
    module = sys.modules["solution"] = types.ModuleType("solution")
    module.__file__ = path
    with open(path, "rb") as file:
        statements = ast.parse(file.read(), path).body
    reading = readers(statements)
    showing = {"print", "stdout", "exit", "quit", "main"}
    has_skipped, flags = False, 0
    for statement in statements:
        unwanted = reading if isinstance(statement, ASSIGNMENTS) else reading | showing
        is_main = calls(statement) and bool(names_in(statement) & unwanted)
        if isinstance(statement, ast.Assert) or (is_main and not isinstance(statement, DEFINITIONS)):
            has_skipped = True
            continue
        code = compile(ast.Module([statement], []), path, "exec", flags, dont_inherit=True)
        flags |= code.co_flags & annotations.compiler_flag
        try:
            exec(code, vars(module))  # noqa: S102
        except NameError:
            # It needs what a skipped statement would have read.
            if not has_skipped or isinstance(statement, DEFINITIONS):
                raise
    return module


class Alias:
    """To the driver, a module that is nowhere else is the solution, whatever it is called."""

    def __init__(self, driver_text: str) -> None:
        self.names = re.findall(r"^(?:from|import) +(\w+)", driver_text, re.MULTILINE)

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in self.names else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> types.ModuleType:
        return sys.modules["solution"]

    def exec_module(self, module: types.ModuleType) -> None:
        pass


def explain(error: Exception, driver: str, defined: list[str]) -> None:
    """Exits with plain words, if the driver itself missed a name of the solution."""
    last = error.__traceback__
    while last and last.tb_next:
        last = last.tb_next
    missing = re.match(r"(?:cannot import name|name|module 'solution' has no attribute) '(\w+)'", str(error))
    if missing and last and last.tb_frame.f_code.co_filename == driver:
        by_lower_case = {name.lower(): name for name in defined}
        near = difflib.get_close_matches(missing[1].lower(), by_lower_case, 1)
        advice = f"rename `{by_lower_case[near[0]]}`" if near else "check its spelling and capitals"
        sys.exit(f"the tests use `{missing[1]}`, which your program does not define; {advice}")


def main(driver: str, solution: str) -> None:
    driver = os.path.join(FOLDER, driver)
    with open(driver, encoding="utf-8") as file:
        text = file.read()
    own = vars(load(os.path.join(FOLDER, solution)))
    offered = {name: value for name, value in own.items() if not hasattr(builtins, name)}
    sys.meta_path.append(Alias(text))
    module = types.ModuleType("__main__")
    vars(module).update(offered, __file__=driver)
    # The entry that it replaces is all that keeps this file's own names alive.
    sys.modules["minijudge"], sys.modules["__main__"] = sys.modules["__main__"], module
    try:
        exec(compile(text, driver, "exec", dont_inherit=True), vars(module))  # noqa: S102
    except (ImportError, AttributeError, NameError) as error:
        explain(error, driver, [name for name, value in own.items() if callable(value)])
        raise
