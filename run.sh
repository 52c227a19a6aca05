#!/bin/sh
# Sets FitScope up in .venv, then starts it.
#   sh run.sh [ARGUMENTS]    the window, or a command
#   sh run.sh test           the tests
set -eu
here=$(cd "$(dirname "$0")" && pwd)
python="$here/.venv/bin/python"

install_system_packages() {
    command -v apt-get >/dev/null || return 0
    wanted="libegl1 libgl1 libglib2.0-0 libfontconfig1 libdbus-1-3 libxkbcommon0 libxkbcommon-x11-0
        libxcb-cursor0 libxcb-icccm4 libxcb-image0 libxcb-keysyms1 libxcb-randr0 libxcb-shape0
        libxcb-render-util0 fonts-noto-core fonts-noto-cjk"
    python3 -c "import ensurepip" 2>/dev/null || wanted="$wanted python3-venv"
    missing=""
    for package in $wanted; do
        dpkg-query -W -f '${Status}\n' "$package" "${package}t64" 2>/dev/null |
            grep -q "ok installed" || missing="$missing $package"
    done
    [ -n "$missing" ] || return 0
    echo "Installing what Qt needs:$missing" >&2
    root=$([ "$(id -u)" = 0 ] || echo sudo)
    $root apt-get update -qq >&2
    $root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing >&2
}

# Installs the package with these extras, unless that has been done for this pyproject.toml.
set_up() {
    stamp="$here/.venv/installed$1"
    ! cmp -s "$here/pyproject.toml" "$stamp" || return 0
    install_system_packages
    "$python" -m pip --version >/dev/null 2>&1 || python3 -m venv "$here/.venv"
    echo "Installing FitScope into .venv" >&2
    "$python" -m pip install --quiet --editable "$here$1" >&2
    "$python" -m compileall -q "$here/engine" "$here/gui"
    cp "$here/pyproject.toml" "$stamp"
}

if [ "${1-}" = test ]; then
    shift
    set_up "[test]"
    cd "$here"
    exec "$python" -m pytest "$@"
fi
set_up ""
exec "$python" "$here/main.py" "$@"
