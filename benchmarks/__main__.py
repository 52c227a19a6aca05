"""Runs the benchmarks, each in a process of its own, so that none warms up another."""

import argparse
import os
import platform
import subprocess
import sys
from importlib.metadata import version

NAMES = (
    "updates",
    "window",
    "sizes",
    "sweep",
    "convergence",
    "formulas",
    "accuracy",
    "honesty",
    "advice",
    "forecasts",
)
PACKAGES = ("numpy", "PySide6-Essentials", "polars", "scikit-learn", "torch", "jax")

parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
parser.add_argument("names", nargs="*", help=f"some of: {', '.join(NAMES)}")
parser.add_argument("--quick", action="store_true", help="fewer and shorter trials")
arguments = parser.parse_args()

versions = ", ".join(f"{name} {version(name)}" for name in PACKAGES)
machine = f"{platform.system()}, {os.cpu_count()} cores, Python {platform.python_version()}"
print(f"{machine}, {versions}\n", flush=True)
for name in arguments.names or NAMES:
    code = f"from benchmarks.{name} import main; main({arguments.quick})"
    subprocess.run([sys.executable, "-c", code], check=True)
