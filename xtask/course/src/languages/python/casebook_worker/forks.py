"""Gives each call a process of its own, copied from a worker that has run none of the exercise's code."""

from __future__ import annotations

import errno
import os
import sys

from .wire import MAX_VALUE_BYTES, Channel, write_all

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

PARENT_POLL_SECONDS = 0.05


class Forks:
    """Only Linux forks. Elsewhere, and in a sandbox that refuses it, a worker makes one call and is then replaced."""

    def __init__(self, channel: Channel) -> None:
        self.channel = channel
        self.are_possible = sys.platform == "linux"
        self._lifeline = _tie_copies_to_this_process()
        if not self.are_possible:
            _end_with_the_runner()

    def run(self, work: Callable[[], bytes]) -> bytes:
        if sys.platform == "linux" and self.are_possible:
            reader, writer = os.pipe()
            try:
                child = os.fork()
            except OSError as error:
                if error.errno != errno.ENOSYS:
                    raise
                self.are_possible = False
                return work()
            if child == 0:
                for descriptor in (reader, self.channel.requests, self._lifeline):
                    os.close(descriptor)
                write_all(writer, work())
                os._exit(0)
            os.close(writer)
            return self._reply_of(child, reader)
        return work()

    def _reply_of(self, child: int, reader: int) -> bytes:
        import select

        reply = bytearray()
        while len(reply) <= 2 * MAX_VALUE_BYTES:
            # The runner sends nothing during a call, so this is its end.
            if self.channel.requests in select.select([reader, self.channel.requests], [], [])[0]:
                os._exit(1)
            part = os.read(reader, 1 << 16)
            if not part:
                break
            reply += part
        os.close(reader)
        code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        if code == 0 and len(reply) == 4 + int.from_bytes(reply[:4], "little"):
            return bytes(reply)
        # The runner learns how a call ended from how its worker ends.
        if code < 0:
            os.kill(os.getpid(), -code)
        os._exit(code)


def _tie_copies_to_this_process() -> int:
    """Have the kernel end this group of processes once the given descriptor is closed, as it is by a kill."""
    if sys.platform != "linux":
        return -1
    import fcntl

    reader, writer = os.pipe()
    try:
        fcntl.fcntl(reader, fcntl.F_SETOWN, -os.getpid())
        fcntl.fcntl(reader, fcntl.F_SETFL, os.O_ASYNC)
    except OSError:
        # A sandbox that refuses this ends the whole group by itself.
        pass
    return writer


def _end_with_the_runner() -> None:
    """On Windows, the runner's job object does this."""
    import _thread
    import time

    def watch(runner: int) -> None:
        while os.getppid() == runner:
            time.sleep(PARENT_POLL_SECONDS)
        os._exit(1)

    if sys.platform != "win32":
        _thread.start_new_thread(watch, (os.getppid(),))
