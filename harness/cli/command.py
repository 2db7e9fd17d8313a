"""What every command does around its work: arguments, messages, exit status and Ctrl-C."""

import argparse
import gc
import logging
import os
import signal
import socket
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn, TextIO

from harness.errors import InputError
from harness.paths import start_folder_fixed

if TYPE_CHECKING:
    from harness.config.composition import Invocation

BAD_INPUT = 2
_STOPPING_SIGNALS = (signal.SIGINT, signal.SIGTERM)


def run_command(
    config_name: str, help_text: Callable[[], str], work: "Callable[[Invocation, TextIO], int]"
) -> NoReturn:
    """Run `work`, which prints its results to the stream that it is given, and exit."""
    _stop_on_signals()
    _log_to_standard_error()
    gc.set_threshold(100_000)  # imports and rows are many objects, and none of them is garbage
    # No command does linear algebra, and BLAS's threads spin at start-up.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "4")
    try:
        with start_folder_fixed(), _results_stream() as out:
            status = _dispatch(config_name, help_text, work, out)
    except InputError as error:
        print(f"error: {error}", file=sys.stderr)
        status = BAD_INPUT
    except MemoryError:
        print("error: the machine ran out of memory", file=sys.stderr)
        status = 1
    except BrokenPipeError:
        status = 128 + signal.SIGPIPE
    except OSError as error:
        print(f"error: {error.filename or 'output'}: {error.strerror or error}", file=sys.stderr)
        status = 1
    gc.freeze()  # or Python collects every object on its way out
    sys.exit(status)


def _dispatch(
    config_name: str,
    help_text: Callable[[], str],
    work: "Callable[[Invocation, TextIO], int]",
    out: TextIO,
) -> int:
    arguments = _Parser(config_name).parse_intermixed_args()
    if arguments.help:
        out.write(help_text())
        return 0
    from harness.config.composition import Composer, Invocation

    name = arguments.config_name.removesuffix(".yaml")
    invocation = Invocation(name, arguments.overrides, arguments.multirun, arguments.config_dir)
    if arguments.cfg:
        import yaml

        yaml.safe_dump_all(
            Composer(invocation).grid().configs, out, sort_keys=False, allow_unicode=True
        )
        return 0
    return work(invocation, out)


class _Parser(argparse.ArgumentParser):
    """Hydra's flags, anywhere among the overrides."""

    def __init__(self, config_name: str) -> None:
        super().__init__(add_help=False)
        self.add_argument("overrides", nargs="*")
        self.add_argument("-h", "--help", action="store_true")
        self.add_argument("-m", "--multirun", action="store_true")
        self.add_argument("-cn", "--config-name", default=config_name)
        self.add_argument("-cd", "--config-dir", type=lambda text: Path(text).expanduser())
        self.add_argument("-c", "--cfg", choices=["job"])

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see --help)")


@contextmanager
def _results_stream() -> Iterator[TextIO]:
    """Standard output, kept for results: whatever else is printed goes to standard error."""
    with os.fdopen(os.dup(1), "w", encoding="utf-8", errors="replace", newline="") as out:
        os.dup2(2, 1)
        sys.stdout = sys.stderr
        yield out


def _log_to_standard_error() -> None:
    said: set[str] = set()

    class Handler(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            from tqdm import tqdm

            if (line := record.getMessage()) not in said:
                said.add(line)
                (tqdm.write if sys.stderr.isatty() else print)(line, file=sys.stderr)

    logger = logging.getLogger("harness")
    logger.addHandler(Handler())
    logger.setLevel(logging.INFO)
    logger.propagate = False


def _stop_on_signals() -> None:
    """Answer from a thread of its own: Python's handlers wait for compiled code to return."""
    receiver, sender = socket.socketpair()
    sender.setblocking(False)
    signal.set_wakeup_fd(sender.detach(), warn_on_full_buffer=False)
    for number in _STOPPING_SIGNALS:
        signal.signal(number, lambda *_: None)

    def restore() -> None:
        signal.set_wakeup_fd(-1)
        for number in _STOPPING_SIGNALS:
            signal.signal(number, signal.SIG_DFL)

    os.register_at_fork(after_in_child=restore)  # a user's code may start and stop processes

    def wait() -> None:
        while (number := receiver.recv(1)[0]) not in _STOPPING_SIGNALS:
            pass
        try:
            saved = ""
            if recorder := sys.modules.get("harness.results.recorder"):
                with suppress(AttributeError):  # it was still being imported
                    saved = ": finished rows are stored" * recorder.save_all()
            os.write(2, f"\nstopped{saved}\n".encode())
        finally:
            os._exit(128 + number)

    threading.Thread(target=wait, daemon=True).start()
