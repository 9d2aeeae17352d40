#!/usr/bin/python3
"""Times cases on the CPU and on the OpenCL device, and checks that their answers agree.

It prints a table, and exits 1 if a run fails or disagrees. It needs only a solver, so it can go
with the relocatable one to a machine that has a GPU.
"""

import argparse
import json
import os
import pathlib
import subprocess
import sys
import tempfile
import time

ROOT = pathlib.Path(__file__).resolve().parents[2]
BACKENDS = {
    "CPU": ["--backend", "cpu"],
    "OpenCL, double": ["--backend", "opencl", "--precision", "double"],
    "OpenCL, single": ["--backend", "opencl", "--precision", "single"],
}
# The share of the largest rise by which two backends may differ on one fixed mesh, which has no
# error bar. It is a tenth of the default tolerance.
ON_ONE_MESH = 1e-4
WINDOW = "resources/examples/offset-window.toml"
WAFER = "resources/examples/spinning-wafer.toml"
LARGE = {
    "`offset-window` to 1e-5": (WINDOW, ["run.tolerance=1e-5", "run.frames=1"]),
    "`offset-window`, steady, on 20 million cells": (
        WINDOW, ["run.steady=true", "mesh.cells=[400,800,64]"]),
    "`spinning-wafer` on 66,000 cells": (WAFER, ["mesh.cells=[32,256,8]", "run.frames=1"]),
    "`spinning-wafer` on 520,000 cells": (WAFER, ["mesh.cells=[128,512,8]", "run.frames=1"]),
    "`small-spot`, held on a pad": ("tests/cases/slow/small-spot.toml", [
        'boundary.2={faces=["back"],temperature="20 degC",r=["25 mm","35 mm"],'
        'angle=["-12.5 deg","12.5 deg"]}']),
    "`silica-off-axis`, held over 36° of its rim": ("tests/cases/slow/silica-off-axis.toml", [
        'boundary.1={faces=["rim"],temperature="20 degC",angle=["0 deg","36 deg"]}']),
}


def cases():
    """Returns each case's file and settings, by name."""
    folders = ("resources/examples", "tests/cases/slow", "tests/cases/light")
    files = [file for folder in folders for file in sorted((ROOT / folder).glob("*.toml"))]
    return {f"`{file.stem}` in {file.parent.name}": (file, []) for file in files} | LARGE


def solve(command, longest):
    """Returns the seconds of the whole process, and its summary or what went wrong."""
    with tempfile.TemporaryDirectory() as scratch:
        summary = pathlib.Path(scratch, "run", "summary.json")
        began = time.monotonic()
        try:
            run = subprocess.run([*command, "-o", summary.parent], capture_output=True, text=True,
                                 timeout=longest, env=os.environ | {"XDG_STATE_HOME": scratch})
        except subprocess.TimeoutExpired:
            return longest, None
        seconds = time.monotonic() - began
        return seconds, json.loads(summary.read_text()) if run.returncode in (0, 3) else run.stderr


def disagreement(one, other):
    """The largest difference in the peak and the probes, over what the two may differ by."""
    def rises(summary):
        probes = summary.get("probes", {}).values()
        return [summary.get("peak_rise_K", 0), *(probe.get("rise_K", 0) for probe in probes)]

    bars = sum(summary.get("error_estimate_K") or 0 for summary in (one, other))
    allowed = bars or ON_ONE_MESH * one["scale_K"]
    return max(abs(a - b) for a, b in zip(rises(one), rises(other), strict=True)) / allowed


def measure(command, longest):
    """Returns a row's cells, and whether all is right."""
    cells = []
    reference = None
    is_right = True
    for name, arguments in BACKENDS.items():
        seconds, summary = solve([*command, *arguments], longest)
        if summary is None:
            cells.append(f"Over {longest:g} s")
            continue
        if isinstance(summary, str):
            print(f"{name}: {summary}", file=sys.stderr)
            cells.append("**Failed**")
            is_right = False
            continue
        reference = reference or summary
        cells.append(f"{seconds:.2f} s")
        if summary["converged"] is False:
            cells[-1] += ", unconverged"
        if not (share := disagreement(reference, summary)) <= 1:
            cells[-1] += f", **off by {share:.2g} times what is allowed**"
            is_right = False
    return cells, is_right


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="keep to the cases whose name holds them all")
    parser.add_argument("--solver", default=ROOT / "build/bin/beamheat-solver")
    parser.add_argument("--threads", help="of the host; all its cores unless given")
    parser.add_argument("--longest", type=float, default=60, help="seconds for one run")
    options = parser.parse_args()
    print(f"| Case | {' | '.join(BACKENDS)} |\n|---|{'---|' * len(BACKENDS)}")
    all_right = True
    for name, (file, settings) in cases().items():
        if all(word in name for word in options.words):
            command = [options.solver, "run", ROOT / file]
            command += [word for setting in settings for word in ("--set", setting)]
            command += ["--threads", options.threads] if options.threads else []
            cells, is_right = measure(command, options.longest)
            print(f"| {name} | {' | '.join(cells)} |", flush=True)
            all_right &= is_right
    return 0 if all_right else 1


if __name__ == "__main__":
    sys.exit(main())
