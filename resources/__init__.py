"""Files that ship with the app: pictures, the style sheet, lessons and translations."""

from pathlib import Path

FOLDER = Path(__file__).parent
LESSONS = FOLDER / "lessons"
