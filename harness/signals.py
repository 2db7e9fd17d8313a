"""Answers signals from a thread, because Python's own handlers wait for compiled code to return."""

import os
import signal
import socket
import threading
from collections.abc import Callable, Collection

from harness.system import after_fork


def exit_on_signals(numbers: Collection[int], last_act: Callable[[int], int]) -> None:
    """On one of these signals, call `last_act`, and end the process with the status it returns.

    This is for a process that is ours alone: the handlers are never taken back.
    """
    receiver, sender = socket.socketpair()
    sender.setblocking(False)
    signal.set_wakeup_fd(sender.detach(), warn_on_full_buffer=False)
    for number in numbers:
        signal.signal(number, lambda *_: None)

    def restore() -> None:
        signal.set_wakeup_fd(-1)
        for number in numbers:
            signal.signal(number, signal.SIG_DFL)

    after_fork(restore)  # A user's code may start and stop processes.

    def wait() -> None:
        while (number := receiver.recv(1)[0]) not in numbers:
            pass
        status = 128 + number
        try:
            status = last_act(number)
        finally:
            os._exit(status)

    threading.Thread(target=wait, daemon=True).start()
