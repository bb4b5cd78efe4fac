"""Lists the small changes that would each make the source on stdin wrong. Places are counted in bytes."""

import ast
import json
import sys
from collections.abc import Iterator
from enum import IntEnum, auto
from itertools import accumulate


class Kind(IntEnum):
    """These are in the order of `KINDS` in variants.rs."""

    CONSTANT = 0
    CONDITION = auto()
    OPERATOR = auto()
    LITERAL = auto()
    CALL = auto()
    METHOD = auto()
    STATEMENT = auto()
    JUMP = auto()


Change = tuple[Kind, ast.stmt | ast.expr, str]

OPERATORS: dict[type[ast.AST], type[ast.operator]] = {
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.Mult: ast.Add,
    ast.Div: ast.Mult,
    ast.FloorDiv: ast.Mod,
    ast.Mod: ast.FloorDiv,
    ast.Pow: ast.Mult,
    ast.BitAnd: ast.BitOr,
    ast.BitOr: ast.BitAnd,
    ast.BitXor: ast.BitOr,
    ast.LShift: ast.RShift,
    ast.RShift: ast.LShift,
}
COMPARISONS: dict[type[ast.AST], type[ast.cmpop]] = {
    ast.Lt: ast.LtE,
    ast.LtE: ast.Lt,
    ast.Gt: ast.GtE,
    ast.GtE: ast.Gt,
    ast.Eq: ast.NotEq,
    ast.NotEq: ast.Eq,
    ast.Is: ast.IsNot,
    ast.IsNot: ast.Is,
    ast.In: ast.NotIn,
    ast.NotIn: ast.In,
}
PAIRS = [("min", "max"), ("any", "all"), ("lower", "upper"), ("startswith", "endswith"), ("find", "rfind")]
PAIRS += [("floor", "ceil"), ("partition", "rpartition"), ("strip", "lstrip"), ("strip", "rstrip")]
# Each of these gives a value of much the same type as it is given.
DROPPABLE_FUNCTIONS = ("abs", "reversed", "round", "sorted")
DROPPABLE_METHODS = ("casefold", "copy", "lower", "lstrip", "replace", "rstrip", "strip", "title", "upper")
CONSTANTS = {
    "bool": ["True", "False"],
    "int": ["0", "1"],
    "float": ["0.0", "1.0"],
    "str": ['""'],
    "list": ["[]"],
    "tuple": ["()"],
    "dict": ["{}"],
    "set": ["set()"],
}


def bracketed(node: ast.expr) -> str:
    return f"({ast.unparse(node)})"


def changed_operators(node: ast.expr) -> Iterator[ast.expr]:
    if isinstance(node, ast.BinOp) and type(node.op) in OPERATORS:
        yield ast.BinOp(node.left, OPERATORS[type(node.op)](), node.right)
    elif isinstance(node, ast.BoolOp):
        yield ast.BoolOp(ast.Or() if isinstance(node.op, ast.And) else ast.And(), node.values)
    elif isinstance(node, ast.UnaryOp) and not isinstance(node.op, ast.UAdd):
        yield node.operand
    elif isinstance(node, ast.Compare):
        for at, operator in enumerate(node.ops):
            operators = [*node.ops[:at], COMPARISONS[type(operator)](), *node.ops[at + 1 :]]
            yield ast.Compare(node.left, operators, node.comparators)


def changed_literals(value: object) -> list[object]:
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, int | float):
        return [value + 1, value - 1] if value >= 1 else [value + 1]
    return ["" if value else "x"] if isinstance(value, str) else []


def of_a_call(call: ast.Call) -> Iterator[Change]:
    callee = call.func
    name = callee.attr if isinstance(callee, ast.Attribute) else getattr(callee, "id", "")
    if isinstance(callee, ast.Attribute) and name in DROPPABLE_METHODS:
        yield Kind.CALL, call, ast.unparse(callee).removesuffix(f".{name}")
    if isinstance(callee, ast.Name) and name in DROPPABLE_FUNCTIONS and call.args:
        yield Kind.CALL, call, bracketed(call.args[0])
    for one, other in PAIRS:
        if name in (one, other):
            yield Kind.METHOD, callee, ast.unparse(callee).removesuffix(name) + (other if name == one else one)


def of_an_expression(node: ast.expr) -> Iterator[Change]:
    for changed in changed_operators(node):
        yield Kind.OPERATOR, node, bracketed(changed)
    if isinstance(node, ast.Constant):
        for value in changed_literals(node.value):
            yield Kind.LITERAL, node, json.dumps(value) if isinstance(value, str) else repr(value)
    if isinstance(node, ast.Call):
        yield from of_a_call(node)


def of_a_statement(node: ast.stmt) -> Iterator[Change]:
    if isinstance(node, ast.Expr | ast.AugAssign | ast.Raise | ast.Delete):
        yield Kind.STATEMENT, node, "pass"
    if isinstance(node, ast.AugAssign) and type(node.op) in OPERATORS:
        yield Kind.OPERATOR, node, ast.unparse(ast.AugAssign(node.target, OPERATORS[type(node.op)](), node.value))
    if isinstance(node, ast.Break | ast.Continue):
        yield Kind.JUMP, node, "continue" if isinstance(node, ast.Break) else "break"
    if isinstance(node, ast.FunctionDef) and node.returns:
        first = next((it for it in node.body if not is_inert(it)), None)
        for constant in CONSTANTS.get(ast.unparse(node.returns).partition("[")[0], []) if first else []:
            assert first
            place = ast.Pass(
                lineno=first.lineno,
                col_offset=first.col_offset,
                end_lineno=first.lineno,
                end_col_offset=first.col_offset,
            )
            yield Kind.CONSTANT, place, f"return {constant}\n{' ' * first.col_offset}"


def is_inert(node: ast.AST) -> bool:
    """A docstring, an import, an assertion and an f-string's parts are left as they are."""
    is_a_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    is_a_list_of_names = isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == "__all__"
    is_left = isinstance(node, ast.Import | ast.ImportFrom | ast.Assert | ast.JoinedStr)
    return is_a_docstring or is_a_list_of_names or is_left


def changes(node: ast.AST, function: str) -> Iterator[tuple[str, Change]]:
    function = node.name if isinstance(node, ast.FunctionDef) else function
    found: list[Change] = []
    if isinstance(node, ast.stmt):
        found += of_a_statement(node)
    if isinstance(node, ast.expr):
        found += of_an_expression(node)
    conditions = [node.test] if isinstance(node, ast.If | ast.While | ast.IfExp) else getattr(node, "ifs", [])
    found += [(Kind.CONDITION, condition, f"not {bracketed(condition)}") for condition in conditions]
    yield from ((function, change) for change in found)
    hints = (getattr(node, "annotation", None), getattr(node, "returns", None))
    for child in ast.iter_child_nodes(node):
        if child not in hints and not is_inert(child):
            yield from changes(child, function)


def main() -> None:
    source = sys.stdin.buffer.read()
    starts = [0, *accumulate(len(line) for line in source.splitlines(keepends=True))]
    edits = []
    for function, (kind, node, replacement) in changes(ast.parse(source.decode()), "the top level"):
        assert node.end_lineno is not None and node.end_col_offset is not None
        start = starts[node.lineno - 1] + node.col_offset
        edits.append([kind, function, start, starts[node.end_lineno - 1] + node.end_col_offset, replacement])
    sys.stderr.write("\n" + json.dumps(edits) + "\n")


if __name__ == "__main__":
    main()
