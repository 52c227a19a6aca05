import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_every_package_is_listed_for_the_wheel():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"]
    found = {
        ".".join(("fitscope", *path.parent.relative_to(ROOT).parts))
        for top in ("engine", "gui", "resources")
        for path in (ROOT / top).rglob("*.py")
    }
    assert found | {"fitscope"} == set(listed["packages"])
