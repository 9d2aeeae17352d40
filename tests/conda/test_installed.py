"""The solver and the package as tests/conda/run has installed them."""

import shutil
import sys
from pathlib import Path

import pytest

import beamheat
from cases import EXAMPLES, EXPECTED, ROOT

IMAGES = ROOT / "tests/measured/images"


def test_both_are_the_environments():
    assert Path(beamheat.__file__).is_relative_to(sys.prefix)
    assert Path(shutil.which("beamheat-solver")).is_relative_to(sys.prefix)


@pytest.mark.parametrize("ranks", [1, 2])
@pytest.mark.parametrize("name", EXPECTED)
def test_an_example_gives_its_answer(name, ranks):
    summary = beamheat.run(EXAMPLES / f"{name}.toml", ranks=ranks, threads=1).summary
    assert summary["ranks"] == ranks
    for probe, rise in EXPECTED[name]["rise_K"].items():
        assert summary["probes"][probe]["rise_K"] == pytest.approx(
            rise, abs=summary["tolerance"] * EXPECTED[name]["scale_K"])
