"""What the app remembers between starts."""

from pathlib import Path
from typing import Any

from PySide6.QtCore import QLocale, QSettings, QStandardPaths

from resources import LANGUAGES

MAX_RECENT = 8


def folder() -> Path:
    return Path(
        QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppLocalDataLocation)
    )


def _store() -> QSettings:
    return QSettings(str(folder() / "preferences.ini"), QSettings.Format.IniFormat)


def get(key: str, default: Any) -> Any:
    return _store().value(key, default, type(default))


def put(key: str, value: object) -> None:
    _store().setValue(key, value)


def system_language() -> str:
    """The first of the user's languages that we have in its script: zh_TW serves Hong Kong too."""
    ours = {(QLocale(name).language(), QLocale(name).script()): name for name in LANGUAGES}
    wanted = (
        (one.language(), one.script()) for one in map(QLocale, QLocale.system().uiLanguages())
    )
    return next((ours[one] for one in wanted if one in ours), "en")


def recent_files() -> list[Path]:
    return [Path(name) for name in get("recent", [])]


def remember(path: Path) -> None:
    path = path.resolve()
    recent = [path, *(other for other in recent_files() if other != path)]
    put("recent", [str(one) for one in recent[:MAX_RECENT]])
