"""Says where an implementation has what a rule names. None of the implementation is run."""

from __future__ import annotations

import ast
import importlib.util
import json
import subprocess
import sys
from typing import Any

from . import tool
from .importer import Importer
from .plan import Plan
from .sources import Source, Sources, UncompiledError
from .uses import Uses

Place = tuple[str, int, str]


def place(source: Source, line: int) -> Place:
    return (source.shown, line, source.line(line))


def resolved(path: str) -> Any:
    """Give what an author's path stands for, or None."""
    parts = path.split(".")
    for start in [["builtins", *parts], parts]:
        for length in range(len(start), 0, -1):
            try:
                found: Any = importlib.import_module(".".join(start[:length]))
                for name in start[length:]:
                    found = getattr(found, name)
            except (ImportError, AttributeError, ValueError, TypeError):
                continue
            return found
    return None


def recursion(files: dict[Source, Uses], entries: list[str]) -> list[Place]:
    """A function that calls itself counts only if the cases' functions lead to it."""
    mentions = [(source, *mention) for source, uses in files.items() for mention in uses.mentions]

    def reached(starts: list[str]) -> set[str]:
        found = set(starts)
        while new := {callee for _, caller, callee, _ in mentions if caller in found} - found:
            found |= new
        return found

    used = reached(entries)
    return [
        place(source, line)
        for source, caller, callee, line in mentions
        if caller and caller in used and caller in reached([callee])
    ]


def places_of(path: str, files: dict[Source, Uses], is_forbidden: bool) -> list[Place]:
    owner, _, method = path.rpartition(".")
    path = path.removeprefix("builtins.")
    # Python does not say which type a value has, so a method counts by its name.
    is_a_method = bool(owner) and isinstance(resolved(owner), type)
    found = []
    for source, uses in files.items():
        lines = [line for used, line in uses.paths if used == path or used.startswith(f"{path}.")]
        lines += [line for used, line in uses.methods if is_a_method and used == method]
        lines += uses.ways_around if is_forbidden else []
        found += [place(source, line) for line in lines]
    return found


def ruff(program: str, arguments: list[str], source: Source) -> subprocess.CompletedProcess[bytes]:
    """Give ruff the text alone, so that no settings or comments of a student's can silence it."""
    text = importlib.util.decode_source(source.bytes).encode()
    command = [program, *arguments, "--isolated", "--no-cache", "--stdin-filename", "code.py", "-"]
    return subprocess.run(command, input=text, capture_output=True, check=False)


def lints(program: str, names: list[str], source: Source) -> list[tuple[Place, str, str]]:
    run = ruff(program, ["check", "--ignore-noqa", "--output-format=json", "--select", ",".join(names)], source)
    if run.returncode > 1:
        sys.exit(run.stderr.decode(errors="replace"))
    return [(place(source, it["location"]["row"]), it["code"], it["message"]) for it in json.loads(run.stdout)]


def first_unformatted_line(program: str, source: Source) -> list[Place]:
    lines = importlib.util.decode_source(source.bytes).encode().splitlines(keepends=True)
    formatted = ruff(program, ["format"], source).stdout.splitlines(keepends=True)
    for number, (line, tidy) in enumerate(zip([*lines, b""], [*formatted, b""], strict=False), 1):
        if line != tidy or line.partition(b"#")[2].strip().startswith((b"fmt:", b"yapf:")):
            return [place(source, number)]
    return []


def as_it_runs(source: Source, plan: Plan) -> ast.Module:
    """Leave out a student's trials under `if __name__ == "__main__":`, unless a case could run them."""
    module = ast.parse(source.bytes)
    guards = [it for it in module.body if isinstance(it, ast.If) and ast.unparse(it.test) == "__name__ == '__main__'"]
    # Any other mention may give the module that name.
    if not plan.programs and ast.unparse(module).count("__name__") == len(guards):
        for guard in guards:
            guard.body = []
    return module


def check(plan: Plan, question: dict[str, Any]) -> dict[str, Any]:
    importer = Importer(Sources(plan))
    subject = question["implementation"]
    try:
        importer.open(subject)
    except UncompiledError as error:
        return {"uncompiled": error.fields[1:]}
    sources = list(importer.sources.of(subject).values())
    files = {source: Uses(as_it_runs(source, plan), [subject, *plan.shared]) for source in sources}
    uses: dict[str, list[Place]] = {}
    for name in question["forbid"] + question["require"]:
        if name == "loop":
            uses[name] = [place(source, line) for source, found in files.items() for line in found.loops]
        elif name == "recursion":
            uses[name] = recursion(files, [*plan.functions, *[""] * len(plan.programs)])
        else:
            uses[name] = places_of(name, files, name in question["forbid"])
    program = question["ruff"]
    return {
        "uses": uses,
        "lints": [it for source in sources if question["lints"] for it in lints(program, question["lints"], source)],
        "unformatted": [
            it for source in sources if question["formatted"] for it in first_unformatted_line(program, source)
        ],
    }


def unknown_name(plan: Plan, question: dict[str, Any]) -> str | None:
    Importer(Sources(plan))
    for name in question["forbid"] + question["require"]:
        if name not in ("loop", "recursion") and resolved(name) is None:
            return str(name)
    for name in question["lints"] if question["ruff"] else []:
        command = [question["ruff"], "check", "--isolated", "--no-cache", "--select", name, "-"]
        run = subprocess.run(command, input=b"", capture_output=True, check=False)
        # Ruff only warns of a name that it does not know, or has no rule for yet.
        if run.returncode > 1 or b"warning" in run.stderr and name.encode() in run.stderr:
            return str(name)
    return None


def main() -> None:
    plan, question = Plan.from_environment(), tool.question()
    tool.answer(check(plan, question) if question["implementation"] else unknown_name(plan, question))
