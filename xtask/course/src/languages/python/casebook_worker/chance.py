"""Says whether code could give another answer in another process.

The order of a set, an address and a random number all differ between processes. Code that cannot reach any of them
is called once for a mark. All other code is called in several processes, so a wrong yes costs only time.
"""

from __future__ import annotations

import opcode
import sys

from .plan import Plan

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from types import CodeType

# These modules bring no chance of their own, and keep nothing from one call for the next.
STEADY_MODULES = frozenset(
    [
        "__future__",
        "abc",
        "bisect",
        "collections",
        "copy",
        "dataclasses",
        "decimal",
        "enum",
        "fractions",
        "functools",
        "heapq",
        "itertools",
        "math",
        "re",
        "string",
        "typing",
    ]
)
SOURCES_OF_CHANCE = frozenset(["frozenset", "hash", "id", "open", "set"])
# The views of a dict make sets with `&`, `|`, `^` and `-`.
VIEWS = frozenset(["items", "keys"])
# With these, code can reach what it does not name.
INDIRECT = frozenset(["eval", "exec", "getattr", "globals", "locals", "vars"])
# The compiler writes these names by itself, or every class has them.
PLAIN_DUNDERS = frozenset(
    [
        "__all__",
        "__annotations__",
        "__classcell__",
        "__doc__",
        "__firstlineno__",
        "__future__",
        "__init__",
        "__module__",
        "__name__",
        "__qualname__",
        "__static_attributes__",
    ]
)


def nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, type(code)):
            yield from nested(constant)


def modules_named(code: CodeType, plan: Plan) -> set[str]:
    """List the modules that the code may import, but for the exercise's own."""
    if opcode.opmap["IMPORT_NAME"] not in code.co_code[::2]:
        return set()
    tops = {name.partition(".")[0] for name in code.co_names}
    return {name for name in tops if name in sys.stdlib_module_names or name in plan.package_modules}


def globals_read(code: CodeType) -> Iterator[str]:
    """Leave out attributes, since a field called `id` is no source of chance."""
    if len(code.co_names) > 127:
        # An instruction's one byte cannot tell so many names apart.
        yield from code.co_names
    for operation, argument in zip(code.co_code[::2], code.co_code[1::2], strict=True):
        name = opcode.opname[operation]
        if name in ("LOAD_NAME", "LOAD_FROM_DICT_OR_GLOBALS"):
            yield code.co_names[argument]
        elif name == "LOAD_GLOBAL":
            yield code.co_names[argument >> 1 if sys.version_info >= (3, 11) else argument]


def may_vary(code: CodeType, plan: Plan) -> bool:
    if not SOURCES_OF_CHANCE.isdisjoint(globals_read(code)):
        return True
    for name in code.co_names:
        if name in VIEWS or name in INDIRECT:
            return True
        if name.startswith("__") and name not in PLAIN_DUNDERS:
            return True
    return (
        opcode.opmap["BUILD_SET"] in code.co_code[::2]
        or any(isinstance(constant, frozenset) for constant in code.co_consts)
        or not modules_named(code, plan) <= STEADY_MODULES
    )
