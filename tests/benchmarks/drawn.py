#!/usr/bin/python3
"""Times the cases that draw.py makes of a range of seeds, and prints a table by kind.

With --audit, each that finishes is also solved to a fifth of its tolerance. The two are compared
at the peak, the probe and the accumulation, in units of the sum of their error bars.
"""

import argparse
import json
import pathlib
import statistics
import subprocess
import sys
import tempfile
import time
from typing import Any, NamedTuple

from draw import KINDS, Draw, kind_of

SOLVER = pathlib.Path(__file__).resolve().parents[2] / "build/bin/beamheat-solver"
TIGHTER = 5
UNCONVERGED = 3  # The solver's status.

Summary = dict[str, Any]


class Outcome(NamedTuple):
    seconds: float
    converged: bool
    bars: float | None


def solve(text: str, tolerance: float, options: argparse.Namespace) -> tuple[float, Summary | None]:
    """Returns the seconds, and the summary unless the run had to be stopped."""
    with tempfile.TemporaryDirectory() as scratch:
        case, folder = pathlib.Path(scratch, "case.toml"), pathlib.Path(scratch, "run")
        case.write_text(text)
        command = [options.solver, "run", "--backend", "cpu", "-o", folder, case]
        command += ["--set", f"run.tolerance={tolerance}"]
        began = time.monotonic()
        try:
            run = subprocess.run(command, capture_output=True, text=True, timeout=options.longest)
        except subprocess.TimeoutExpired:
            return options.longest, None
        seconds = time.monotonic() - began
        if run.returncode not in (0, UNCONVERGED):
            sys.exit(f"{text}\nfailed: {run.stderr}")
        if not (folder / "summary.json").exists():  # It was refused as too large.
            return options.longest, None
        return seconds, json.loads((folder / "summary.json").read_text())


def figures(summary: Summary) -> list[float]:
    probe = summary["probes"]["p0"]
    accumulation = summary.get("accumulation") or {"rise_K": 0}
    return [summary["peak_rise_K"], probe["rise_K"], probe["peak_rise_K"], accumulation["rise_K"]]


def measure(seed: int, options: argparse.Namespace) -> Outcome:
    text = Draw(seed).text()
    seconds, summary = solve(text, options.tolerance, options)
    bars = None
    if summary and options.audit:
        if tight := solve(text, options.tolerance / TIGHTER, options)[1]:
            gap = max(abs(ours - its) for ours, its in zip(figures(summary), figures(tight)))
            bars = gap / (summary["error_estimate_K"] + tight["error_estimate_K"])
    state = "stopped" if not summary else "" if summary["converged"] else "unconverged"
    audit = "" if bars is None else f"{bars:.2f} bars"
    print(seed, text.split('"')[1], f"{seconds:.1f} s", state, audit, sep="\t", file=sys.stderr)
    return Outcome(seconds, not state, bars)


def row(name: str, outcomes: list[Outcome], options: argparse.Namespace) -> str:
    met = sum(one.converged and one.seconds <= options.target for one in outcomes)
    median = statistics.median(one.seconds for one in outcomes)
    cells = [name.capitalize(), f"{met} of {len(outcomes)}", f"{median:.1f} s"]
    if options.audit:
        bars = [one.bars for one in outcomes if one.bars is not None]
        cells.append(f"{max(bars):.2f}, of {len(bars)}" if bars else "")
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first", type=int, help="the first seed")
    parser.add_argument("count", type=int)
    parser.add_argument("--kind", choices=KINDS, action="append", help="keep to these")
    parser.add_argument("--audit", action="store_true")
    parser.add_argument("--tolerance", type=float, default=1e-3)
    parser.add_argument("--target", type=float, default=6, help="20 yardsticks, in seconds")
    parser.add_argument("--longest", type=float, default=15, help="seconds that a run may take")
    parser.add_argument("--solver", default=SOLVER)
    options = parser.parse_args()
    outcomes: dict[str, list[Outcome]] = {}
    for seed in range(options.first, options.first + options.count):
        if kind_of(seed) in (options.kind or KINDS):
            outcomes.setdefault(kind_of(seed), []).append(measure(seed, options))
    outcomes["all"] = [one for of_kind in outcomes.values() for one in of_kind]
    heads = ["Kind", f"Converged within {options.target:g} s", "Median"]
    heads += options.audit * ["Worst, in bars"]
    print(f"| {' | '.join(heads)} |\n|{len(heads) * '---|'}")
    for name, of_kind in outcomes.items():
        print(row(name, of_kind, options))
    if any(one.bars is not None and one.bars > 1 for one in outcomes["all"]):
        sys.exit("An error bar does not hold.")


if __name__ == "__main__":
    main()
