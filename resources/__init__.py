"""Files that ship with the app: pictures, the style sheet, lessons and translations."""

from pathlib import Path

FOLDER = Path(__file__).parent
LESSONS = FOLDER / "lessons"
TRANSLATIONS = FOLDER / "translations"
LANGUAGES = {"en": "English", "zh_CN": "简体中文", "zh_TW": "繁體中文"}  # the source's is first
