"""Copies of unsaved work, kept so that neither a crash nor a hasty close can lose it."""

import os
import re
from contextlib import suppress
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from urllib.parse import quote, unquote

from ..session.project import Project
from .project_file import SUFFIX, save_project

KEPT = 10  # copies of work on files, and as many again of work on examples
MAX_BYTES = 2e9  # of all copies, unless the newest two are larger
_UNSAFE = re.compile(r"[^\w ()]")  # letters stay: quoted, they outgrow a path on Windows


@dataclass(frozen=True)
class Copy:
    path: Path
    title: str
    saved: float  # seconds since 1970
    size: int
    generated: bool
    owner: str  # the window that wrote it


class Recovery:
    """A folder of projects, named `owner,slot,kind,title`. Each piece of work has its own slot."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.owner = os.urandom(4).hex()

    def save(self, work: Project, slot: int) -> None:
        self.folder.mkdir(0o700, parents=True, exist_ok=True)
        kind = "example" if work.source.example else "file"
        title = _UNSAFE.sub(lambda found: quote(found[0], safe=""), work.source.title[:20])
        save_project(work, self.folder / f"{self.owner},{slot},{kind},{title}{SUFFIX}")
        copies = self.copies()
        for generated in (False, True):
            for old in [copy for copy in copies if copy.generated == generated][KEPT:]:
                old.path.unlink(missing_ok=True)
        totals = accumulate(copy.size for copy in copies)
        for old, total in list(zip(copies, totals, strict=True))[2:]:
            if total > MAX_BYTES:
                old.path.unlink(missing_ok=True)

    def discard(self, slot: int) -> None:
        for path in self.folder.glob(f"{self.owner},{slot},*"):
            path.unlink(missing_ok=True)

    def copies(self) -> list[Copy]:
        """Newest first."""
        found = []
        for path in self.folder.glob(f"*,*,*,*{SUFFIX}"):
            owner, _, kind, title = path.stem.split(",", 3)
            with suppress(OSError):  # another window may be clearing up
                saved, size = path.stat().st_mtime, path.stat().st_size
                found.append(Copy(path, unquote(title), saved, size, kind == "example", owner))
        return sorted(found, key=lambda copy: -copy.saved)
