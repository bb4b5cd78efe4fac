"""Answers the runner's requests."""

from __future__ import annotations

import _sitebuiltins
import builtins
import gc
import os
import sys

from . import calls, chance, program
from .forks import Forks
from .importer import Importer
from .plan import CHECKS, Plan
from .prints import PRINTS, flush_notes, note
from .sources import Sources, UncompiledError
from .wire import PROTOCOL_VERSION, Channel, message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

# One of these follows each reply, and says what the request left behind.
NO_TRACE = b"\0"
CHANGED_THE_PROCESS = b"\2"
SETTLED = b"\3"
VARIES_BY_PROCESS = b"\4"

# The worker's own frames come on top of the 1000 that Python allows a script.
RECURSION_LIMIT = 1020


def start(plan: Plan) -> Importer:
    """Make this process what a script expects. It was started without `site`, which defines these two names."""
    for name in ("exit", "quit"):
        setattr(builtins, name, _sitebuiltins.Quitter(name, "Ctrl-D"))
    sys.setrecursionlimit(max(RECURSION_LIMIT, sys.getrecursionlimit()))
    return Importer(Sources(plan))


class Worker:
    def __init__(self, plan: Plan, channel: Channel) -> None:
        self.plan = plan
        self.importer = start(plan)
        self.forks = Forks(channel)
        self._traces: dict[str, bytes] = {}
        # A large package takes long to load, which is no part of any case's time.
        for name in plan.listed_modules:
            __import__(name)

    def answer(self, request: list[str]) -> bytes:
        importer = self.importer
        match request:
            case ["describe"]:
                return message("returns", self.plan.declarations) + NO_TRACE
            case ["fit", function, given]:
                return message(*calls.guarded(importer, lambda: calls.fit(importer, function, given))) + NO_TRACE
            case ["prepare", folder, given]:
                program.move_in(folder, given)
                return message("returns", "null") + NO_TRACE
            case ["check", name, given, output, memory_mb]:
                _limit_memory(memory_mb, len(given) + len(output))
                return self._apart(CHECKS, lambda: calls.check(importer, name, given, output))
            case ["calls", subject, name, memory_mb, *inputs]:
                _limit_memory(memory_mb, sum(map(len, inputs)))
                return self._apart(subject, lambda: calls.first_look(importer, name, inputs))
            case ["call", subject, name, given, memory_mb] if name in self.plan.programs:
                _limit_memory(memory_mb, len(given))
                return self._apart(subject, lambda: program.run(importer, name))
            case ["call", subject, name, given, memory_mb]:
                _limit_memory(memory_mb, len(given))
                return self._apart(subject, lambda: _call(importer, name, given))
        raise ValueError("the runner sent something that is no request")

    def _apart(self, subject: str, work: Callable[[], list[str]]) -> bytes:
        try:
            self.importer.open(subject)
        except UncompiledError as error:
            return message(*error.fields) + SETTLED
        if subject not in self._traces:
            self._traces[subject] = self._prepare()

        def reply() -> bytes:
            fields = calls.guarded(self.importer, work)
            flush_notes()
            return message(*fields)

        answer = self.forks.run(reply)
        return answer + (self._traces[subject] if self.forks.are_possible else CHANGED_THE_PROCESS)

    def _prepare(self) -> bytes:
        """Load once what each call would load anew, and say whether another process could answer otherwise."""
        codes = [code for source in self.importer.modules.values() for code in chance.nested(source.code())]
        for code in codes:
            for name in chance.modules_named(code, self.plan) & chance.STEADY_MODULES:
                __import__(name)
        # A collection would touch every object, and so copy every page.
        gc.freeze()
        may_vary = self.plan.takes_a_set or any(chance.may_vary(code, self.plan) for code in codes)
        return VARIES_BY_PROCESS if may_vary else SETTLED


def _call(importer: Importer, name: str, given: str) -> list[str]:
    try:
        return calls.call(importer, name, given)
    except SystemExit as exit:
        note("`exit()` ends the whole program. A function gives its answer with `return`.")
        flush_notes()
        os._exit(exit.code & 0xFF if isinstance(exit.code, int) else int(exit.code is not None))


def _pass_over_a_breakpoint(*_: object, **__: object) -> None:
    note("`breakpoint()` was passed over. To stop in one case, use `casebook test EXERCISE --debug CASE`.")


def _limit_memory(megabytes: str, carried_bytes: int) -> None:
    """On other systems the runner does this."""
    if sys.platform == "linux":
        import resource

        allowance = ((int(megabytes) + 40) << 20) + carried_bytes * 128
        most = resource.getrlimit(resource.RLIMIT_DATA)[1]
        resource.setrlimit(resource.RLIMIT_DATA, (allowance if most < 0 else min(allowance, most), most))


def main() -> None:
    os.environ.pop("CASEBOOK_WORKER", None)
    channel = Channel()
    worker = Worker(Plan.from_environment(), channel)
    sys.stdout = PRINTS
    sys.breakpointhook = _pass_over_a_breakpoint
    channel.send(message("casebook", PROTOCOL_VERSION))
    while True:
        try:
            request = channel.receive()
        except EOFError:
            os._exit(0)
        channel.send(worker.answer(request))
