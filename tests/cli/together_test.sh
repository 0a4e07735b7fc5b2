#!/usr/bin/env bash
# Two real windows on one server, each on a display of its own. Standard output says how long a far tower took to show.
talus=$(realpath "$1")
support=$(realpath "$(dirname "$0")/../support")
# shellcheck source=tests/support/shell.sh
source "$support/shell.sh"
# shellcheck source=tests/support/serving.sh
source "$support/serving.sh"

mkdir -p "$XDG_CONFIG_HOME/talus"
printf 'distance = 8192\ndetail = 32\nquality = "low"\nfog = false\nclouds = false\n' >"$XDG_CONFIG_HOME/talus/settings.toml"
"$talus" new home.talus --preset flat
serve home.talus
operator=$(console 'invite operator')

declare -A displays
# join NAME EYE TARGET
join() {
    Xvfb -displayfd 5 -screen 0 640x480x24 -noreset 5>"$1.display" 2>/dev/null &
    started+=($!)
    eventually "$1's display did not start" test -s "$1.display"
    displays[$1]=:$(cat "$1.display")
    XDG_DATA_HOME=$work/$1 DISPLAY=${displays[$1]} "$talus" play "$operator" --name "$1" --size 640x480 2>"$1.log" &
    started=($! "${started[@]}")
}
# has NAME AREA TEST: whether twenty pixels of that part of the window pass the test.
has() {
    xwd -root -silent -display "${displays[$1]}" | convert xwd:- "$1.png"
    (($(convert "$1.png" -crop "$2" +repage -fx "$3" -format '%[fx:int(mean*w*h)]' info:) >= 20))
}
