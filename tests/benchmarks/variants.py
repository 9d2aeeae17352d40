#!/usr/bin/python3
"""Times the cases of variants.toml, and the solver's estimates of those times.

It prints the tables of docs/performance.md. An argument keeps to the cases whose name holds it.
"""

import json
import pathlib
import subprocess
import sys
import tempfile
import time
import tomllib

ROOT = pathlib.Path(__file__).resolve().parents[2]
SOLVER = ROOT / "build/bin/beamheat-solver"
LONGEST = 30  # Seconds, after which a run is stopped.
SHORTEST_JUDGED = 1.5  # Seconds. A shorter run has only a few records of progress.


def follow(command, events):
    """Returns the seconds that it took, and when each estimate of them came, with that."""
    began = time.monotonic()
    estimates = []
    read = 0
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as run:
        while run.poll() is None and time.monotonic() - began < LONGEST:
            time.sleep(0.02)
            lines = events.read_text().split("\n")[:-1] if events.exists() else []
            now = time.monotonic() - began
            lefts = [json.loads(line).get("time_left_s") for line in lines[read:]]
            estimates += [(now, now + left) for left in lefts if left is not None]
            read = len(lines)
        run.kill()
    return time.monotonic() - began, estimates


def measure(case, settings):
    """Returns the seconds, and the other cells of a row."""
    arguments = [ROOT / f"tests/cases/slow/{case}.toml"]
    arguments += [word for setting in settings for word in ("--set", setting)]
    plan = json.loads(subprocess.check_output([SOLVER, "check", "--json", *arguments]))
    with tempfile.TemporaryDirectory() as scratch:
        folder = pathlib.Path(scratch, "run")
        seconds, estimates = follow(
            [SOLVER, "run", "--backend", "cpu", "-o", folder, *arguments], folder / "events.jsonl"
        )
        if seconds >= LONGEST:
            return seconds, [f"Over {LONGEST} s", f"{plan['time_s']:.0f} s", ""]
        summary = json.loads((folder / "summary.json").read_text())
    took = f"{seconds:.1f} s"
    if not summary["converged"]:
        took += f", unconverged at {100 * summary['error_estimate_K'] / summary['scale_K']:.2g} %"
    shares = [whole / seconds for now, whole in estimates if now > seconds / 10]
    spread = ""
    if seconds > SHORTEST_JUDGED:
        spread = f"{min(shares):.2f} to {max(shares):.2f}"
        spread = spread if 0.5 <= min(shares) and max(shares) <= 2 else f"**{spread}**"
    return seconds, [took, f"{plan['time_s']:.1f} s", spread]


def main():
    cases = tomllib.loads((ROOT / "tests/benchmarks/variants.toml").read_text())
    rows = []
    for case, variants in cases.items():
        for name, settings in variants.items():
            if all(word in f"{case} {name}" for word in sys.argv[1:]):
                seconds, cells = measure(case, settings)
                rows.append((seconds, f"| `{case}` | {name} | {' | '.join(cells)} |"))
                print(rows[-1][1], file=sys.stderr)
    print("| Case | Changed to | Whole run | `check` said | Estimate as it went, over the truth |")
    print("|---|---|---|---|---|")
    for _, row in sorted(rows):
        print(row)


if __name__ == "__main__":
    main()
