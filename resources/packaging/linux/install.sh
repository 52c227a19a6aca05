#!/bin/sh
# Gives this user a menu entry, the command, and projects that open by double click.
# The app stays in this folder. `sh install.sh --remove` takes the three away again.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$data/applications/fitscope.desktop
icon=$data/icons/hicolor/scalable/apps/fitscope.svg
type=$data/mime/packages/fitscope.xml
link=$HOME/.local/bin/fitscope

if [ "${1-}" = --remove ]; then
    rm -f "$entry" "$icon" "$type"
    [ "$(readlink "$link")" != "$here/fitscope" ] || rm "$link"
else
    mkdir -p "${entry%/*}" "${icon%/*}" "${type%/*}" "${link%/*}"
    cp "$here/fitscope.svg" "$icon"
    cp "$here/fitscope.xml" "$type"
    ln -sf "$here/fitscope" "$link"
    # A desktop's PATH may lack the link's folder.
    sed '/^Exec=/d' "$here/fitscope.desktop" >"$entry"
    printf 'Exec="%s" %%f\n' "$link" >>"$entry"
    echo "FitScope is in your menu, and its command is $link."
fi
update-mime-database "$data/mime" 2>/dev/null || true
update-desktop-database "$data/applications" 2>/dev/null || true
