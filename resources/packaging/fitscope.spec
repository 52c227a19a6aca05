"""PyInstaller's description of the app, for every system. build.py runs it."""

import importlib.metadata
import re
import runpy
import shutil
import subprocess
import sys
import sysconfig
import tomllib
from collections import defaultdict
from pathlib import Path

from PIL import Image
from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE
from PyInstaller.config import CONF
from PyInstaller.depend.bindepend import get_imports
from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

HERE = Path(CONF["specpath"])
ROOT = HERE.parents[1]
SETTINGS = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
VERSION = SETTINGS["project"]["version"]
LANGUAGES = list(runpy.run_path(str(ROOT / "resources" / "__init__.py"))["LANGUAGES"])
WHEEL = SETTINGS["tool"]["setuptools"]

UNUSED_MODULES = [
    "_polars_runtime_32",  # it needs AVX2; the one for all processors stands in
    *("ssl", "sqlite3", "tkinter", "readline", "curses", "setuptools", "pkg_resources"),
    *(f"PySide6.Qt{name}" for name in ("DBus", "Network", "Test", "UiTools")),
    *(f"PIL.{name}" for name in ("_avif", "_webp", "_imagingcms", "_imagingft", "_imagingtk")),
    *("pyqtgraph.opengl", "numpy.f2py"),
]
QT_PLUGINS = re.compile(
    r"platforms/(lib)?q(windows|cocoa|xcb|wayland(-generic)?|offscreen)\."
    r"|imageformats/(lib)?q(gif|svg)\.|iconengines/|platformthemes/libqxdg"
    r"|platforminputcontexts/lib(compose|ibus)|libxdg-shell|wayland-decoration-client/"
)
UNUSED_FILES = re.compile(
    rf"/translations/(?!(qtbase_)?({'|'.join(LANGUAGES)})\.qm)|opengl32sw|pyqtgraph/icons/peegee"
    r"|^(ucrtbase|api-ms-win-)"  # Windows 10 has them
)
# Qt links these, and PyInstaller expects them of the system. With them, any Linux will do.
LINUX_LIBRARIES = ["EGL.so.1", "GL.so.1", "GLX.so.0", "GLdispatch.so.0", "xcb.so.1"]


def folder_of(package):
    return Path(*package.split(".")[1:])


def own_modules():
    """All that the wheel has, since views, dialogs and exports are imported by name."""
    folders = [folder_of(package) for package in WHEEL["packages"][1:]]
    return [
        ".".join((*folder.parts, path.stem)).removesuffix(".__init__")
        for folder in folders
        for path in (ROOT / folder).glob("*.py")
    ]


def own_data():
    return [
        (path, path.parent.relative_to(ROOT))
        for package, patterns in WHEEL["package-data"].items()
        for pattern in patterns
        for path in (ROOT / folder_of(package)).glob(pattern)
    ]


def system_libraries():
    folder = Path("/usr/lib", sysconfig.get_config_var("MULTIARCH") or "")
    return [(path, ".") for name in LINUX_LIBRARIES for path in folder.glob(f"lib{name}")]


def is_used(name):
    name = Path(name).as_posix()
    if "PySide6/" in name and "/plugins/" in name:
        return bool(QT_PLUGINS.search(name))
    return not UNUSED_FILES.search(name)


def trim(found):
    """Drop the unused plug-ins and files, and then the libraries that only they had linked."""
    unlinked = defaultdict(list)  # the sources of each file name
    waiting = []
    for name, source, kind in found.binaries:
        unlinked[key(name)].append(source)
        if is_used(name) and (kind == "EXTENSION" or re.search(r"plugins|[Pp]ython", name)):
            waiting.append(key(name))
    while waiting:
        for source in unlinked.pop(waiting.pop(), ()):
            waiting += [key(name) for name, _ in get_imports(source)]

    def stays(entry):
        return is_used(entry[0]) and not any(key(part) in unlinked for part in Path(entry[0]).parts)

    found.binaries = list(filter(stays, found.binaries))
    found.datas = list(filter(stays, found.datas))


def key(name):
    return Path(name).name.lower().removesuffix(".framework")


def licenses(found):
    """Those of whatever has a file in the app, as (name, source)."""
    tables = found.scripts, found.pure, found.binaries, found.datas
    used = {Path(source).resolve() for table in tables for _, source, _ in table if source}
    yield "FitScope.txt", ROOT / "LICENSE"
    yield from ((path.name, path) for path in (HERE / "licenses").iterdir())
    homes = sys.base_prefix, sysconfig.get_path("stdlib")
    python = next(path for home in homes for path in Path(home).glob("LICENSE*.txt"))
    yield f"Python-{sys.version.split()[0]}/LICENSE.txt", python
    for library in importlib.metadata.distributions():
        if any(file.locate().resolve() in used for file in library.files):
            for file in library.files:
                if re.search(r"dist-info/.*(licen[cs]e|copying|notice)", str(file), re.IGNORECASE):
                    name = "/".join(file.parts[1:]).removeprefix("licenses/")
                    yield f"{library.name}-{library.version}/{name}", file.locate()
    if shutil.which("dpkg-query"):
        names = [f"*/{path.name}" for path in used if path.is_relative_to("/usr/lib")]
        owners = set(re.findall(r"^[\w.+-]+", dpkg_query("--search", *names), re.MULTILINE))
        listed = dpkg_query("--show", *owners)
        for package, version in re.findall(r"^([\w.+-]+)\S*\t(?:\d+:)?(\S+)", listed, re.MULTILINE):
            if (notice := Path("/usr/share/doc", package, "copyright")).exists():
                yield f"system/{package}-{version}.txt", notice
        common = Path("/usr/share/common-licenses")  # which those notices refer to
        yield from ((f"system/common-licenses/{path.name}", path) for path in common.iterdir())


def dpkg_query(*arguments):
    return subprocess.run(["dpkg-query", *arguments], capture_output=True, text=True).stdout


def icon():
    reader = QImageReader(str(ROOT / "resources" / "icon.svg"))
    reader.setScaledSize(QSize(1024, 1024))
    picture = Path(CONF["workpath"], "icon.png")
    reader.read().save(str(picture))
    made = picture.with_suffix(".icns" if sys.platform == "darwin" else ".ico")
    Image.open(picture).save(made)
    side = Image.new("RGB", (328, 628), "#f1effd")  # of the installer's first and last page
    small = Image.open(picture).resize((192, 192))
    side.paste(small, (68, 68), small)
    side.save(picture.with_name("side.bmp"))
    return str(made)


def windows_version():
    """What Explorer and the Task Manager call the program."""
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, VERSION.split(".")), 0)
    texts = {"FileDescription": "FitScope", "ProductName": "FitScope", "ProductVersion": VERSION}
    table = info.StringTable("040904B0", [info.StringStruct(*one) for one in texts.items()])
    language = info.VarFileInfo([info.VarStruct("Translation", [0x409, 1200])])
    return info.VSVersionInfo(
        info.FixedFileInfo(numbers, numbers), [info.StringFileInfo([table]), language]
    )


def document_type(name, role, rank, *suffixes):
    return {
        "CFBundleTypeName": name,
        "CFBundleTypeRole": role,
        "LSHandlerRank": rank,
        "CFBundleTypeExtensions": list(suffixes),
    }


found = Analysis(
    [ROOT / "main.py"],
    pathex=[ROOT],
    binaries=system_libraries(),
    datas=own_data(),
    hiddenimports=[*own_modules(), "PySide6.QtOpenGL"],  # pyqtgraph imports it by name
    excludes=UNUSED_MODULES,
)
trim(found)
found.datas += [
    (f"licenses/{name}", str(path), "DATA") for name, path in dict(licenses(found)).items()
]

# Only Windows needs two programs: one that has a console, and one that opens none.
consoles = {"fitscope": sys.platform != "darwin"}
details = {} if sys.platform == "linux" else {"icon": icon()}
if sys.platform == "win32":
    consoles["fitscope-window"] = False
    details["version"] = windows_version()
modules = PYZ(found.pure)
programs = [
    EXE(modules, found.scripts, name=name, console=console, exclude_binaries=True, **details)
    for name, console in consoles.items()
]
folder = COLLECT(*programs, found.binaries, found.datas, name="FitScope")

if sys.platform == "darwin":
    documents = [
        document_type("FitScope project", "Editor", "Owner", "fitscope"),
        document_type("Data or a model", "Viewer", "Alternate", "*"),
    ]
    BUNDLE(
        folder,
        name="FitScope.app",
        version=VERSION,
        bundle_identifier="app.fitscope.FitScope",
        info_plist={"CFBundleDocumentTypes": documents, "CFBundleLocalizations": LANGUAGES},
        **details,
    )
