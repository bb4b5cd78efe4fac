"""Finds what code uses, by what its names mean and not by how they are spelt."""

from __future__ import annotations

import ast
import builtins
from collections.abc import Iterator
from dataclasses import dataclass, field

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
LOOPS = (ast.For, ast.AsyncFor, ast.While, *COMPREHENSIONS)
# With these, code can reach anything without naming it.
WAYS_AROUND = ("eval", "exec", "__import__", "__builtins__", "importlib", "sys.modules", "globals", "vars")


@dataclass
class Scope:
    node: ast.AST
    outer: Scope | None
    # Each name comes with the path that it is imported from, or with None if the code defines it.
    names: dict[str, str | None] = field(default_factory=dict)
    starred: list[str] = field(default_factory=list)


def _own_nodes(node: ast.AST) -> Iterator[ast.AST]:
    """Walk a scope, without going into the scopes within it."""
    for child in ast.iter_child_nodes(node):
        yield child
        if not isinstance(child, (*FUNCTIONS, ast.ClassDef, *COMPREHENSIONS)):
            yield from _own_nodes(child)


def _scope_of(node: ast.AST, outer: Scope | None) -> Scope:
    scope = Scope(node, outer)
    elsewhere: set[str] = set()
    for it in _own_nodes(node):
        if isinstance(it, ast.Import):
            for alias in it.names:
                top = alias.name.partition(".")[0]
                scope.names[alias.asname or top] = alias.name if alias.asname else top
        elif isinstance(it, ast.ImportFrom) and it.names[0].name == "*":
            scope.starred.append(it.module or "")
        elif isinstance(it, ast.ImportFrom):
            scope.names.update(
                {one.asname or one.name: None if it.level else f"{it.module}.{one.name}" for one in it.names}
            )
        elif isinstance(it, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            scope.names.setdefault(it.name, None)
        elif isinstance(it, ast.arg):
            scope.names.setdefault(it.arg, None)
        elif isinstance(it, ast.Name) and isinstance(it.ctx, ast.Store):
            scope.names.setdefault(it.id, None)
        elif isinstance(it, ast.Global | ast.Nonlocal):
            elsewhere.update(it.names)
    for name in elsewhere if outer else ():
        scope.names.pop(name, None)
    return scope


class Uses:
    """All that one file uses, each with its line."""

    def __init__(self, tree: ast.Module, own_modules: list[str]) -> None:
        self.paths: list[tuple[str, int]] = []
        self.methods: list[tuple[str, int]] = []
        self.loops: list[int] = []
        self.ways_around: list[int] = []
        # Each holds a function's name, a name that it mentions, and the line.
        self.mentions: list[tuple[str, str, int]] = []
        self._own_modules = own_modules
        classes = [node for node in ast.walk(tree) if isinstance(node, ast.ClassDef)]
        self._own_classes = {it.name for it in classes}
        self._own_methods = {it.name for kind in classes for it in kind.body if isinstance(it, ast.FunctionDef)}
        self._own_objects = {"self", "cls"} | {
            ast.unparse(target)
            for node in ast.walk(tree)
            if isinstance(node, ast.Assign) and self._makes_an_own_object(node.value)
            for target in node.targets
        }
        self._top = _scope_of(tree, None)
        self._defined_so_far: set[str] = set()
        for statement in tree.body:
            self._visit(statement, self._top, "")
            if not isinstance(statement, ast.If | ast.For | ast.While | ast.Try):
                self._defined_so_far.update(_scope_of(ast.Module([statement], []), None).names)

    def _makes_an_own_object(self, node: ast.AST) -> bool:
        return isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id in self._own_classes

    def _meanings(self, node: ast.AST, scope: Scope) -> list[str]:
        """Give the paths that an expression may stand for. The code's own things have none."""
        if isinstance(node, ast.Attribute):
            return [f"{base}.{node.attr}".removeprefix("builtins.") for base in self._meanings(node.value, scope)]
        if not isinstance(node, ast.Name):
            return []
        holder: Scope | None = scope
        while holder and (
            node.id not in holder.names or (holder is not scope and isinstance(holder.node, ast.ClassDef))
        ):
            holder = holder.outer
        # At the top level, `sorted = sorted` reads the built-in before it defines the name.
        is_too_early = scope is self._top and node.id not in self._defined_so_far
        if holder and (path := holder.names[node.id]):
            return [] if path.partition(".")[0] in self._own_modules else [path.removeprefix("builtins.")]
        if holder and not is_too_early:
            return []
        is_built_in = hasattr(builtins, node.id) or node.id == "__builtins__"
        return [node.id] * is_built_in + [f"{module}.{node.id}" for module in self._top.starred if not holder]

    def _visit(self, node: ast.AST, scope: Scope, function: str) -> None:
        line = getattr(node, "lineno", 0)
        if isinstance(node, LOOPS):
            self.loops.append(line)
        if isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Load):
            self._note_name(node, scope, function)
        if isinstance(node, ast.Call) and "getattr" in self._meanings(node.func, scope) and len(node.args) > 1:
            base, name = node.args[:2]
            if isinstance(name, ast.Constant) and isinstance(name.value, str):
                self._note_name(ast.Attribute(base, name.value, ast.Load(), lineno=line), scope, function)
            else:
                self.ways_around.append(line)
        if isinstance(node, ast.Assign) and isinstance(node.value, ast.Lambda):
            function = ast.unparse(node.targets[0])
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            # A function within another is taken to be called by it.
            self.mentions.append((function, node.name, line))
            function = node.name
        is_a_scope = isinstance(node, (*FUNCTIONS, ast.ClassDef, *COMPREHENSIONS))
        inner = _scope_of(node, scope) if is_a_scope else scope
        for child in ast.iter_child_nodes(node):
            # A hint does nothing, and a default is worked out where its function is defined.
            if child is not getattr(node, "annotation", None) and child is not getattr(node, "returns", None):
                self._visit(child, scope if isinstance(child, ast.arguments) else inner, function)

    def _note_name(self, node: ast.Name | ast.Attribute, scope: Scope, function: str) -> None:
        meanings = self._meanings(node, scope)
        self.paths += [(path, node.lineno) for path in meanings]
        if any(path == way or path.startswith(f"{way}.") for path in meanings for way in WAYS_AROUND):
            self.ways_around.append(node.lineno)
        if isinstance(node, ast.Name):
            if not meanings:
                self.mentions.append((function, node.id, node.lineno))
            return
        owner = ast.unparse(node.value)
        is_own = owner in self._own_objects | self._own_classes or self._makes_an_own_object(node.value)
        if node.attr in self._own_methods and (is_own or not _is_a_built_in_method(node.attr)):
            self.mentions.append((function, node.attr, node.lineno))
        elif not meanings:
            self.methods.append((node.attr, node.lineno))


def _is_a_built_in_method(name: str) -> bool:
    return any(hasattr(kind, name) for kind in (list, dict, set, str, tuple, int))
