#!/usr/bin/python3
"""Prints the ordinary case that a seed stands for: draw.py 17 > case.toml

The seed's remainder by the number of kinds gives its kind, and many cases have one extra.
The power is set from a rough closed form, so that it heats as much as a user would have it.
"""

import collections
import dataclasses
import math
import random
import sys


@dataclasses.dataclass
class Material:
    """Rough values when warm, in SI."""

    name: str
    conductivity: float
    heat_capacity: float
    highest_rise: float  # To its melting point, or its limit.
    melts: bool = False
    absorption_depth: float = 0  # Of light that goes in, if some usually does.


MATERIALS = [
    Material("steel-304", 22, 4.5e6, 1380, melts=True),
    Material("ti-6al-4v", 13, 3.0e6, 1600, melts=True),
    Material("aluminium", 225, 2.7e6, 640, melts=True, absorption_depth=1e-8),
    Material("copper", 370, 3.7e6, 1060, melts=True),
    Material("silicon", 50, 2.0e6, 1390, melts=True, absorption_depth=1e-6),
    Material("gaas", 30, 1.8e6, 500, absorption_depth=1e-6),
    Material("fused-silica", 1.7, 2.0e6, 900, absorption_depth=1e-5),
    Material("n-bk7", 1.2, 2.2e6, 400, absorption_depth=1e-3),
    Material("sapphire", 18, 4.0e6, 900),
    Material("yag", 8, 3.0e6, 300, absorption_depth=1e-3),
]
KINDS = ["spot", "train", "cycle", "line", "pulsed line", "spin", "pulsed spin", "circle",
         "melted spot", "melted line"]
EXTRAS = ["coating", "sink", "ellipse", "buried probe", "bore", "gaussian pulses", "back face",
          "mirror", "lossy exit", "wavelength", "focus", "late start", "hot start",
          "absorptance table"]
AIR = 'faces = ["front", "back", "rim"]\nconvection = "10 W/(m^2 K)"'
COOLED = ['faces = ["back"]\ntemperature = "20 degC"', 'faces = ["rim"]\ntemperature = "20 degC"',
          'faces = ["back"]\nconvection = "5000 W/(m^2 K)"']


def kind_of(seed: int) -> str:
    return KINDS[seed % len(KINDS)]


class Draw:
    def __init__(self, seed: int) -> None:
        self.dice = dice = random.Random(seed)
        self.kind = kind_of(seed)
        self.melts = self.kind.startswith("melted")
        self.material = dice.choice([one for one in MATERIALS if one.melts or not self.melts])
        self.diffusivity = self.material.conductivity / self.material.heat_capacity
        self.radius = dice.choice([5e-3, 12.7e-3, 25e-3, 50e-3])
        self.thickness = dice.choice([0.3e-3, 0.5e-3, 1e-3, 3e-3])
        self.depth = 0 if self.melts else dice.choice([0, self.material.absorption_depth])
        self.sample = self.motion = self.pulse = ""
        self.speed = self.orbit = self.ripple = 0.0
        if self.kind.endswith("line"):
            self.draw_line()
        elif self.kind.endswith(("spin", "circle")):
            self.draw_turns()
        else:
            self.draw_rest()
        if self.kind in ("train", "cycle") or self.kind.startswith("pulsed"):
            self.draw_pulses()

    def between(self, least: float, most: float) -> float:
        return least * math.pow(most / least, self.dice.random())

    def draw_rest(self) -> None:
        self.spot = self.between(20e-6, self.radius / 8)
        self.start = self.probe = self.dice.choice([0, 0.3, 0.7]) * self.radius
        self.duration = min(self.between(1, 1e4) * self.spot**2 / self.diffusivity, 100)
        if self.melts:
            self.duration = self.between(0.3, 10) * self.spot**2 / self.diffusivity

    def draw_line(self) -> None:
        self.spot = self.between(15e-6, self.radius / 12)
        length = min(self.between(6, 60) * self.spot, 1.5 * self.radius)
        self.speed = min(self.between(0.05, 20) * self.diffusivity / self.spot, 2)
        self.start, self.probe = -length / 2, 0
        self.duration = self.dice.choice([1, 1, 2]) * length / self.speed
        self.motion = (f'path = {{ kind = "line", to = ["{length / 2:.4g} m", "0 m"], '
                       f'speed = "{self.speed:.4g} m/s" }}')

    def draw_turns(self) -> None:
        self.orbit = self.start = self.probe = self.dice.uniform(0.2, 0.7) * self.radius
        self.spot = self.orbit / self.between(4, 25)
        rate = self.between(0.3, 20)
        self.speed = math.tau * rate * self.orbit
        self.duration = self.between(1.5, 100) / rate
        if self.kind == "circle":
            self.motion = f'path = {{ kind = "circle", rate = "{rate:.3g} Hz" }}'
        else:
            self.sample = f'spin = "{rate:.3g} Hz"'

    def draw_pulses(self) -> None:
        rate = self.between(20, 1e5) / self.duration
        if self.speed > 0:
            rate = self.between(1, 100) * self.speed / self.spot
        rate = min(rate, 1e6)
        length = min(self.between(1e-10, 1e-4), 0.1 / rate)
        skin = math.sqrt(math.pi * self.diffusivity * length) / 2 + self.depth
        self.ripple = 2 / (math.pi * self.spot**2 * rate * skin * self.material.heat_capacity)
        self.pulse = f'pulse = {{ duration = "{length:.3g} s", rate = "{rate:.3g} Hz" }}'

    def rise_per_watt(self, is_cooled: bool) -> float:
        """Of a Gaussian spot on a slab, by the midpoint rule in the root of the heat's age."""
        lasting = self.duration
        if is_cooled and self.kind == "cycle":
            lasting = self.radius**2 / self.diffusivity
        steps = 4000
        rise = 0.0
        for step in range(steps):
            age = lasting * ((step + 0.5) / steps) ** 4
            span = 4 * age / (step + 0.5)
            spread = self.spot**2 + 8 * self.diffusivity * age
            behind = self.speed * age
            if self.orbit > 0:
                behind = 2 * self.orbit * math.sin(behind / (2 * self.orbit))
            skin = min(math.sqrt(math.pi * self.diffusivity * age) + self.depth, self.thickness)
            rise += span * 2 * math.exp(-2 * behind**2 / spread) / (math.pi * spread * skin)
        whole = 0 if is_cooled else lasting / (math.pi * self.radius**2 * self.thickness)
        return (rise + whole) / self.material.heat_capacity + self.ripple

    def extra_lines(self, extra: str) -> dict[str, str]:
        """Where each goes in the text. There are none if the extra does not suit the case."""
        goes_in = self.depth > 0
        layer = '[[layer]]\nthickness = "{}"\nmaterial = "{}"'
        late = f'start = "{self.duration / 10:.4g} s"\nstop = "{0.8 * self.duration:.4g} s"'
        below = min(self.spot, self.thickness)
        buried = f'"{self.probe:.4g} m", "{self.spot:.3g} m", "{below:.3g} m"'
        suits, place, line = {
            "coating": (True, "above", layer.format("1 um", "fused-silica")),
            "sink": (True, "below", layer.format("2 mm", "copper")),
            "ellipse": (True, "radius", f'["{1.4 * self.spot:.3g} m", "{0.7 * self.spot:.3g} m"]'),
            "buried probe": (True, "probe", f'[[probe]]\nname = "p1"\nposition = [{buried}]'),
            "bore": (self.probe > 0, "sample", f'bore_radius = "{self.probe / 3:.3g} m"'),
            "gaussian pulses": (bool(self.pulse), "pulse", ', shape = "gaussian"'),
            "back face": (goes_in, "beam", 'face = "back"'),
            "mirror": (goes_in, "beam", "back_reflectance = 1"),
            "lossy exit": (goes_in, "beam", "exit_absorptance = 1e-4"),
            "wavelength": (goes_in, "beam", 'wavelength = "1064 nm"'),
            "focus": (goes_in, "beam", 'wavelength = "1064 nm"\nfocus_depth = "0 m"'),
            "late start": (self.kind != "cycle", "beam", late),
            "hot start": (True, "sample", 'initial_temperature = "60 degC"'),
            "absorptance table": (not goes_in and self.kind != "cycle", "absorptance",
                                  '[["300 K", 0.8], ["1500 K", 1]]'),
        }.get(extra, (False, "", ""))
        return {place: line, "title": f", {extra}"} if suits else {}

    def text(self) -> str:
        dice = self.dice
        mounts = [AIR, AIR + "\nemissivity = 0.8"]
        mount = dice.choice(COOLED if self.kind == "cycle" else mounts * 2 + COOLED)
        profile = dice.choice(['"gaussian"'] * 4 + ['"top-hat"', '"super-gaussian"\norder = 4'])
        share = dice.uniform(1.3, 2.2) if self.melts else self.between(0.05, 0.8)
        power = share * self.material.highest_rise / self.rise_per_watt(mount in COOLED)
        extra = collections.defaultdict(str, self.extra_lines(dice.choice(EXTRAS + [""] * 8)))
        at_face = f'surface_absorptance = {extra["absorptance"] or 1}'
        run = "steady = true" if self.kind == "cycle" else f'duration = "{self.duration:.4g} s"'
        lines = f"""format = 1
title = "{self.kind}, {self.material.name}, {profile.split('"')[1]}{extra["title"]}"
[sample]
radius = "{self.radius} m"
{self.sample}
{extra["sample"]}
{extra["above"]}
[[layer]]
thickness = "{self.thickness} m"
material = "{self.material.name}"
{f'absorption_depth = "{self.depth} m"' if self.depth > 0 else ""}
{extra["below"]}
[[beam]]
power = "{power:.3g} W"
profile = {profile}
radius = {extra["radius"] or f'"{self.spot:.3g} m"'}
position = ["{self.start:.4g} m", "0 m"]
{"" if self.depth > 0 else at_face}
{self.motion}
{self.pulse.replace(" }", extra["pulse"] + " }")}
{extra["beam"]}
[[boundary]]
{mount}
[run]
{run}
[[probe]]
name = "p0"
position = ["{self.probe:.4g} m", "0 m", "0 m"]
{extra["probe"]}"""
        return "".join(f"{line}\n" for line in lines.split("\n") if line)


if __name__ == "__main__":
    print(Draw(int(sys.argv[1])).text(), end="")
