"""The solver as a child process."""

import contextlib
import operator
import os
import re
import shutil
import signal
import subprocess
from collections.abc import Callable
from pathlib import Path

from ._errors import InputError, SolverError

_POLL_S = 0.1  # The solver records its progress at most ten times a second.
_STOPPING_S = 2.5  # After a signal, it gives itself two seconds to reach a checkpoint.

# Open MPI would refuse more ranks than cores, and bind each rank's threads to one core. The first
# two are the spellings of version 4, and the others those of version 5. With an OpenCL driver
# loaded, which it would do to list the hardware, mpirun can be deaf to SIGUSR1.
_MPI_DEFAULTS = {"OMPI_MCA_rmaps_base_oversubscribe": "1",
                 "OMPI_MCA_hwloc_base_binding_policy": "none",
                 "PRTE_MCA_rmaps_default_mapping_policy": "slot:oversubscribe",
                 "PRTE_MCA_hwloc_default_binding_policy": "none",
                 "HWLOC_COMPONENTS": "-opencl"}
_MPI_REMARK = re.compile(r"^-{70,}$.*?^-{70,}$", re.DOTALL | re.MULTILINE)


def call_solver(arguments: list[str], ranks: int | None, tick: Callable[[], None]) -> None:
    """Runs the solver, calling `tick` while it works. Raises unless it gave its whole result."""
    launcher = _launcher(ranks)
    command = [*launcher, _find_solver(), *arguments]
    # Given Ctrl-C itself, mpirun would kill the ranks before they had saved a checkpoint.
    usual = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT] if launcher else [])
    try:
        process = subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE,
            encoding="utf-8", errors="replace", env={**_MPI_DEFAULTS, **os.environ})
    except OSError as error:
        raise SolverError(f"{command[0]} cannot be started: {error.strerror}.") from error
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, usual)
    with process:
        message = _wait(process, tick, bool(launcher)).strip()
    if re.search("^error: ", message, re.MULTILINE):  # mpirun adds only that a rank has failed.
        message = _MPI_REMARK.sub("", message).strip()
    status = process.returncode
    if launcher and status > 128 + signal.SIGINT:  # How it tells of a rank's signal.
        status = 128 - status
    match status:
        case 0 | 3:  # The folder says whether the tolerance was met.
            return
        case 2:
            raise InputError(message)
        case _ if status < 0:
            raise SolverError(f"The solver was ended by signal {-status} "
                              f"({signal.strsignal(-status)}). {message}".strip())
        case _:
            raise SolverError(message or f"The solver ended with status {status}.")


def _wait(process: "subprocess.Popen[str]", tick: Callable[[], None], is_mpirun: bool) -> str:
    """Gives the standard error of `process`, which has ended however this returns."""
    try:
        while True:
            with contextlib.suppress(subprocess.TimeoutExpired):
                message = process.communicate(timeout=_POLL_S)[1]
                tick()
                return message
            tick()
    except KeyboardInterrupt:
        # Ctrl-C has reached a lone solver too, as a rule, and a second signal would cost its
        # checkpoint. mpirun passes this one on, and waits.
        if is_mpirun:
            process.send_signal(signal.SIGUSR1)
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(_STOPPING_S)
        raise
    finally:
        process.terminate()  # Does nothing to one that has ended.
        process.wait()


def _find_solver() -> str:
    if named := os.environ.get("BEAMHEAT_SOLVER"):
        return named
    built = Path(__file__).resolve().parent.parent.parent / "bin" / "beamheat-solver"
    if found := shutil.which(built) or shutil.which("beamheat-solver"):
        return str(found)
    raise SolverError("beamheat-solver is not on the PATH. Install it, or name it in the "
                      "environment variable BEAMHEAT_SOLVER.")


def _launcher(ranks: int | None) -> list[str]:
    if ranks is None or ranks == 1:
        return []
    if operator.index(ranks) < 1:
        raise InputError(f"ranks is {ranks!r}. Give a whole number, 1 or more.")
    if not (found := shutil.which("mpirun")):
        raise SolverError("Several ranks need mpirun, which is not on the PATH. "
                          "Install openmpi-bin.")
    # Open MPI takes its installation to be the folder above its own, and so refuses /bin/mpirun.
    return [str(Path(found).parent.resolve() / "mpirun"), "-n", str(ranks)]
