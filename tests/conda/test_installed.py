"""The solver and the package as tests/conda/run has installed them."""

import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import numpy
import pytest

import beamheat
from cases import DISC, EXAMPLES, EXPECTED, ROOT

IMAGES = ROOT / "tests/measured/images"


def test_both_are_the_environments():
    assert Path(beamheat.__file__).is_relative_to(sys.prefix)
    assert Path(shutil.which("beamheat-solver")).is_relative_to(sys.prefix)


@pytest.mark.parametrize("ranks", [1, 2])
@pytest.mark.parametrize("name", EXPECTED)
def test_an_example_gives_its_answer(name, ranks):
    case = EXAMPLES / f"{name}.toml"
    tolerance = tomllib.loads(case.read_text(encoding="utf-8"))["run"].get("tolerance", 1e-3)
    summary = beamheat.run(case, ranks=ranks, threads=1).summary
    assert summary["ranks"] == ranks
    for probe, rise in EXPECTED[name]["rise_K"].items():
        assert summary["probes"][probe]["rise_K"] == pytest.approx(
            rise, abs=tolerance * EXPECTED[name]["scale_K"])


def check_beam(image):
    return subprocess.run(["beamheat-solver", "check", DISC, "--set", "beam.0.profile=image",
                           "--set", f'beam.0.image={{file="{image}", pixel_size="0.1 mm"}}'],
                          capture_output=True, text=True)


def test_each_image_library_is_found(tmp_path):
    frame = numpy.load(IMAGES / "u2.npy").astype("u1")
    pgm, png = tmp_path / "frame.pgm", tmp_path / "frame.png"
    pgm.write_bytes(b"P5 22 17 255\n" + frame.tobytes())
    png.write_bytes(subprocess.check_output(["pnmtopng", pgm]))
    for image in (pgm, png, IMAGES / "orientation-6.tif", IMAGES / "orientation-6.jpg"):
        checked = check_beam(image)
        assert "column 12.0, row 7.0" in checked.stdout, checked.stderr


def test_bmp_is_refused_with_advice():
    checked = check_beam(IMAGES / "grey.bmp")
    assert checked.returncode == 2 and "Save the image as PNG" in checked.stderr
