"""Copies of unsaved work. One is removed only when its work is saved, or its owner agrees."""

import os
import re
import threading
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, unquote

from ..session.project import Project
from ..text import UserError
from .files import remove_file
from .project_file import SUFFIX, save_project

_UNSAFE = re.compile(r"[^\w ()]")  # letters stay: quoted, they outgrow a path on Windows


@dataclass(frozen=True)
class RecoveryCopy:
    path: Path
    title: str
    saved: float  # seconds since 1970
    size: int
    generated: bool
    owner: str  # the window that wrote it


class Recovery:
    """A folder of projects, named `owner,key,kind,title`. Any thread may use it.

    The key is the document's `Location.key`. Of two calls for one key, the later revision wins,
    in whichever order they are made.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.owner = os.urandom(4).hex()
        self._revisions: dict[int, int] = {}
        self._paths: dict[int, Path] = {}
        self._lock = threading.Lock()

    def save(self, project: Project, key: int, revision: int) -> None:
        source = project.source
        written = project.lesson and not project.lesson.number
        kind = "example" if source.example and not written else "file"
        title = _UNSAFE.sub(lambda found: quote(found[0], safe=""), source.title[:20])
        with self._lock:
            if revision > self._revisions.get(key, -1):
                try:
                    self.folder.mkdir(0o700, parents=True, exist_ok=True)
                except OSError as error:
                    raise UserError(
                        "Cannot write {path}: {cause}.", path=self.folder, cause=error.strerror
                    ) from error
                path = self.folder / f"{self.owner},{key},{kind},{title}{SUFFIX}"
                save_project(project, path)
                before = self._paths.get(key, path)  # a lesson's steps may have other tables
                self._revisions[key], self._paths[key] = revision, path
                if before.name.casefold() != path.name.casefold():
                    remove_file(before)

    def discard(self, key: int, revision: int) -> None:
        with self._lock:
            if revision >= self._revisions.get(key, -1):
                self._revisions[key] = revision
                for path in self.folder.glob(f"{self.owner},{key},*"):
                    remove_file(path)

    def copies(self) -> list[RecoveryCopy]:
        """Newest first."""
        found = []
        for path in self.folder.glob(f"*,*,*,*{SUFFIX}"):
            owner, _, kind, title = path.stem.split(",", 3)
            with suppress(OSError):  # another window may just have removed it
                saved, size = path.stat().st_mtime, path.stat().st_size
                found.append(
                    RecoveryCopy(path, unquote(title), saved, size, kind == "example", owner)
                )
        return sorted(found, key=lambda copy: -copy.saved)
