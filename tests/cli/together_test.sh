#!/usr/bin/env bash
# Two real windows on one server, each on a display of its own.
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
join() {
    Xvfb -displayfd 5 -screen 0 640x480x24 -noreset 5>"$1.display" 2>/dev/null &
    eventually "$1's display did not start" test -s "$1.display"
    displays[$1]=:$(cat "$1.display")
    XDG_DATA_HOME=$work/$1 DISPLAY=${displays[$1]} "$talus" play "$operator" --name "$1" --size 640x480 2>"$1.log" &
}
# shows NAME AREA TEST: whether twenty pixels of that part of the window pass the test.
shows() {
    local count
    count=$(xwd -root -silent -display "${displays[$1]}" |
        convert xwd:- -crop "$2" +repage -fx "$3" -format '%[fx:int(mean*w*h)]' info:)
    ((count >= 20))
}
# Both look north, a little downwards, at grass and sky. The crosshair is below these areas.
sees_someone() { shows "$1" 30x16+305+215 'r>=g'; }
sees_tower() { shows "$1" 30x30+305+165 'r>1.2*b'; }
sees_nobody() { shows "$1" 30x16+305+215 'g>1.2*b&&g>1.2*r' && ! sees_someone "$1"; }
go_to() {
    DISPLAY=${displays[$1]} xdotool mousemove 320 240 key t type "tp $2"
    DISPLAY=${displays[$1]} xdotool key Return Escape
}

for name in ada bob; do
    join "$name"
    eventually "$name's window shows no land" sees_nobody "$name"
done
go_to bob '0 1 -5'
eventually "ada does not see bob" sees_someone ada
go_to ada '0 1 -10'
eventually "bob does not see ada" sees_someone bob
eventually "ada still sees bob" sees_nobody ada

! sees_tower ada || fail "there is a tower already"
expect 0 '^ok$' console 'fill -100 1 -4200 100 600 -4000 red_wool'
built=${EPOCHREALTIME/[.,]/}
eventually "the far tower does not show" sees_tower ada
echo "The tower showed after $(((${EPOCHREALTIME/[.,]/} - built) / 1000)) ms."
