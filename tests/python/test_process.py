"""Finding the solver, showing its progress, and stopping it."""

import fcntl
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import beamheat
from cases import DISC, ROD

PACKAGE = Path(beamheat.__file__).parent
SOLVER = PACKAGE.parents[1] / "bin/beamheat-solver"
POWERS = {"beam.0.power": ["1 W", "2 W"]}


def replace_solver(monkeypatch, script):
    Path("stand-in").write_text(f"#!/bin/sh\n{script}\n")
    Path("stand-in").chmod(0o755)
    monkeypatch.setenv("BEAMHEAT_SOLVER", "./stand-in")


def interrupt(send, arguments, is_ready):
    """Has another Python run the disc with `arguments`, and sends it Ctrl-C."""
    script = ("import beamheat, signal; signal.signal(signal.SIGINT, signal.default_int_handler);"
              f"beamheat.run({str(DISC)!r}, {arguments})")
    with subprocess.Popen([sys.executable, "-c", script], start_new_session=True,
                          stderr=subprocess.PIPE, text=True) as python:
        while not is_ready():
            assert python.poll() is None, python.stderr.read()
            time.sleep(0.02)
        send(python.pid, signal.SIGINT)
        assert python.stderr.read().endswith("KeyboardInterrupt\n")


def test_a_package_elsewhere_takes_the_solver_from_the_path():
    shutil.copytree(PACKAGE, "site/packages/beamheat")
    script = [sys.executable, "-c", f"import beamheat; beamheat.run({str(ROD)!r}, output='run')"]
    environment = {**os.environ, "PYTHONPATH": "site/packages", "PATH": "nowhere"}
    without = subprocess.run(script, env=environment, capture_output=True, text=True)
    assert "SolverError: beamheat-solver is not on the PATH" in without.stderr
    subprocess.run(script, env={**environment, "PATH": str(SOLVER.parent)}, check=True)
    assert beamheat.open("run").summary["converged"]


def test_the_environment_names_the_solver(monkeypatch):
    monkeypatch.setenv("BEAMHEAT_SOLVER", "./absent")
    with pytest.raises(beamheat.SolverError, match="absent cannot be started"):
        beamheat.run(ROD)


@pytest.mark.parametrize("ranks", [1, 2])
def test_a_killed_solver_does_not_give_the_earlier_result(monkeypatch, ranks):
    beamheat.run(ROD, output="run")
    replace_solver(monkeypatch, "kill -KILL $$")
    with pytest.raises(beamheat.SolverError, match="signal 9") as caught:
        beamheat.run(ROD, output="run", force=True, ranks=ranks)
    assert caught.value.result is None


@pytest.mark.parametrize("ranks", [2, os.cpu_count() + 1])
def test_ranks_are_unbound_and_only_the_solver_is_quoted(monkeypatch, ranks):
    report = "echo error: $(grep Cpus_allowed_list /proc/self/status)"
    replace_solver(monkeypatch, f"{report} >&2; exit 2")
    with pytest.raises(beamheat.InputError) as caught:
        beamheat.run(ROD, ranks=ranks)
    assert set(str(caught.value).splitlines()) - {""} == {subprocess.getoutput(report)}


def test_ranks_have_time_to_stop_after_ctrl_c(monkeypatch):
    replace_solver(monkeypatch, "trap 'sleep 1.5; touch saved; exit 0' USR1; touch ready.$$\n"
                                "while :; do sleep 0.1; done")
    interrupt(os.killpg, "ranks=2", lambda: len(list(Path().glob("ready.*"))) == 2)
    assert Path("saved").exists()


def test_the_bar_is_for_terminals_unless_asked_for(capfd, monkeypatch):
    beamheat.sweep(ROD, POWERS, output="run")
    assert capfd.readouterr() == ("", "")
    beamheat.sweep(ROD, POWERS, output="run", force=True, progress=True)
    shown = capfd.readouterr().err
    assert "100%" in shown and "2 solved" in shown
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    beamheat.run(ROD)
    assert " cells" in capfd.readouterr().err
    beamheat.run(ROD, progress=False)
    assert capfd.readouterr() == ("", "")


# A terminal signals the whole group; some editors signal Python alone.
@pytest.mark.parametrize("send, ranks", [(os.killpg, 1), (os.kill, 1), (os.killpg, 2)])
def test_ctrl_c_stops_the_solver_with_a_checkpoint(send, ranks):
    endless = {"run.method": "explicit", "mesh.cells": [16, 1, 8], "run.duration": "1e5 s"}
    events = Path("run/events.jsonl")
    interrupt(send, f"{endless}, output='run', ranks={ranks}",
              lambda: events.exists() and '"progress"' in events.read_text())
    with events.open("a") as file:
        fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB)  # No solver holds it any more.
    assert Path("run/checkpoint/state.bin").exists()
    with pytest.raises(beamheat.FolderError, match="was cancelled"):
        beamheat.open("run")
