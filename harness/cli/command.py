"""What every command does around its work: arguments, messages and the exit status."""

import argparse
import gc
import re
import sys
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NoReturn, TextIO

from harness.cli.process import is_guest, messages_shown, results_stream, take_over_process
from harness.errors import InputError
from harness.paths import located, start_folder_fixed
from harness.system import is_closed_pipe
from harness.text import printable

if TYPE_CHECKING:
    from harness.config.grids import Invocation

BAD_INPUT = 2
_CLOSED_PIPE = 141  # A shell gives this status to a program whose reader has gone.
Work = Callable[["Invocation", TextIO], int]


def run_command(
    config_name: str,
    help_text: Callable[[], str],
    work: Work,
    arguments: Sequence[str] | None = None,
) -> NoReturn:
    """Run `work`, which prints its results to the stream that it is given, and exit."""
    run_to_exit(lambda out: _dispatch(config_name, help_text, work, arguments, out))


def run_to_exit(work: Callable[[TextIO], int]) -> NoReturn:
    """Exit with the status that `work` returns, or with one line about its failure."""
    has_host = is_guest()
    if not has_host:
        take_over_process()
    try:
        with start_folder_fixed(), messages_shown(), results_stream(has_host) as out:
            status = work(out)
    except InputError as error:
        status = _fail(str(error), BAD_INPUT)
    except MemoryError:
        status = _fail("the machine ran out of memory", 1)
    except OSError as error:
        cause = f"{error.filename or 'output'}: {error.strerror or error}"
        status = _CLOSED_PIPE if is_closed_pipe(error) else _fail(cause, 1)
    if not has_host:
        gc.freeze()  # Otherwise Python collects every object on its way out.
    sys.exit(status)


def _fail(cause: str, status: int) -> int:
    print(f"error: {printable(cause)}", file=sys.stderr)
    return status


def _dispatch(
    command: str,
    help_text: Callable[[], str],
    work: Work,
    arguments: Sequence[str] | None,
    out: TextIO,
) -> int:
    typed = sys.argv[1:] if arguments is None else arguments
    # Windows' cmd passes on the single quotes that other shells take off.
    flags = _Parser(command).parse_intermixed_args([re.sub("^'(.*)'$", r"\1", w) for w in typed])
    if flags.help:
        out.write(help_text())
        return 0
    if not flags.cfg and (flags.resolve or flags.package):
        raise InputError("--resolve and --package go with --cfg job")
    from harness.config.grids import Invocation
    from harness.config.options import is_command

    name = flags.config_name.removesuffix(".yaml")
    if name != command and is_command(name):
        raise InputError(f"{name} is the name of one of the harness's own configs, not of a sweep")
    invocation = Invocation(name, flags.overrides, flags.multirun, flags.config_dir, command)
    if flags.cfg:
        _print_configs(invocation, flags, out)
        return 0
    return work(invocation, out)


def _print_configs(invocation: "Invocation", flags: argparse.Namespace, out: TextIO) -> None:
    import yaml
    from omegaconf import OmegaConf

    from harness.config.with_hydra import HydraComposer

    composer = HydraComposer(invocation)
    grid = composer.as_written(flags.resolve)
    own = {"hydra": OmegaConf.to_container(composer.root.hydra)}
    shown: list[Any] = {
        "job": grid.configs,
        "hydra": [own],
        "all": [own | config for config in grid.configs],
    }[flags.cfg]
    for step in flags.package.split(".") if flags.package else ():
        if not all(isinstance(node, dict) and step in node for node in shown):
            raise InputError(f"--package {flags.package}: the config has no such key")
        shown = [node[step] for node in shown]
    yaml.safe_dump_all(shown, out, sort_keys=False, allow_unicode=True)


class _Parser(argparse.ArgumentParser):
    """Hydra's flags, anywhere among the overrides."""

    def __init__(self, config_name: str) -> None:
        super().__init__(add_help=False)
        self.add_argument("overrides", nargs="*")
        self.add_argument("-h", "--help", action="store_true")
        self.add_argument("-m", "--multirun", action="store_true")
        self.add_argument("-cn", "--config-name", default=config_name, action=_Once)
        self.add_argument("-cd", "--config-dir", type=located, action=_Once)
        self.add_argument("-c", "--cfg", choices=["job", "hydra", "all"])
        self.add_argument("-p", "--package")
        self.add_argument("--resolve", action="store_true")

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see --help)")


class _Once(argparse.Action):
    """A flag whose first value would be lost if it were given twice."""

    is_given = False

    def __call__(
        self, parser: argparse.ArgumentParser, flags: object, value: object, name: object = None
    ) -> None:
        if self.is_given:
            parser.error(f"{name} can be given only once")
        self.is_given = True
        setattr(flags, self.dest, value)
