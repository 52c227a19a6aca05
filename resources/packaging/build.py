"""Builds the stand-alone app for this system into dist/: `python resources/packaging/build.py`.

It needs only Python, and on Windows also NSIS. The libraries go into a new environment in build/.
"""

import os
import platform
import shutil
import subprocess
import sys
import tarfile
import tomllib
import venv
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
BUILD, DIST = ROOT / "build", ROOT / "dist"
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
NAME = f"FitScope-{PROJECT['version']}"


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True)


def freeze() -> None:
    venv.create(BUILD / "venv", clear=True, with_pip=True, symlinks=os.name != "nt")
    python = BUILD / "venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    wanted = PROJECT["dependencies"] + PROJECT["optional-dependencies"]["app"]
    run(python, "-m", "pip", "install", "--quiet", "--no-compile", *wanted)
    places = f"--workpath={BUILD}", f"--distpath={DIST}"
    run(python, "-m", "PyInstaller", "--clean", "--noconfirm", *places, HERE / "fitscope.spec")


def pack_for_windows() -> Path:
    usual = Path(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS")
    makensis = shutil.which("makensis") or shutil.which("makensis", path=usual)
    if not makensis:
        sys.exit(f"The app is in {DIST / 'FitScope'}, but its installer needs makensis, of NSIS.")
    run(makensis, "-V2", HERE / "installer.nsi")
    return DIST / f"{NAME}-windows-setup.exe"


def pack_for_macos() -> Path:
    archive = DIST / f"{NAME}-macos-{platform.machine()}.zip"
    run("ditto", "-c", "-k", "--keepParent", DIST / "FitScope.app", archive)  # it keeps links
    return archive


def pack_for_linux() -> Path:
    shutil.copytree(HERE / "linux", DIST / "FitScope", dirs_exist_ok=True)
    shutil.copy(ROOT / "resources" / "icon.svg", DIST / "FitScope" / "fitscope.svg")
    archive = DIST / f"{NAME}-linux-{platform.machine()}.tar.xz"
    with tarfile.open(archive, "w:xz") as file:
        file.add(DIST / "FitScope", "FitScope")
    return archive


def main() -> None:
    freeze()
    pack = {"win32": pack_for_windows, "darwin": pack_for_macos}.get(sys.platform, pack_for_linux)
    download = pack()
    unpacked = sum(path.lstat().st_size for path in (DIST / "FitScope").rglob("*"))
    print(f"{download}: {download.stat().st_size / 1e6:.0f} MB, {unpacked / 1e6:.0f} MB unpacked")


if __name__ == "__main__":
    main()
