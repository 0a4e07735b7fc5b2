#!/usr/bin/env bash
# Plays the real window with real keys and clicks, on a display of its own.
talus=$(realpath "$1")
[[ -n ${TALUS_TEST_DISPLAY:-} ]] ||
    exec env TALUS_TEST_DISPLAY=1 xvfb-run -a -s '-screen 0 1280x720x24 -noreset' bash "$0" "$talus"
support=$(realpath "$(dirname "$0")/../support")
# shellcheck source=tests/support/shell.sh
source "$support/shell.sh"
# shellcheck source=tests/support/window.sh
source "$support/window.sh"

export XDG_DATA_HOME=$work/data XDG_CONFIG_HOME=$work/config XDG_CACHE_HOME=$work/cache LC_ALL=C.UTF-8
settings=$XDG_CONFIG_HOME/talus/settings.toml
worlds=$XDG_DATA_HOME/talus/worlds
world="$worlds/Home 100%s.talus"
mkdir -p "$XDG_CONFIG_HOME/talus"
printf '\xef\xbb\xbf# léger\r\ndistance = 128\r\ndetail = 32\r\nfov = "wide"\r\n' >"$settings"
nearby='-40 0 -40 40 9 40'
layouts='fr ru'
# On a Russian layout Wine gives every program the wrong scan codes.
[[ -z ${TALUS_TEST_UNDER_WINE:-} ]] || layouts=fr

# Create a world, walk, dig, place, undo and quit.
start
eventually "the list did not appear" shows_panel_at 350 360
click 560 402
eventually "New world did not open" shows_panel_at 290 245
click 798 364
xdotool mousemove 800 282 click 1 key ctrl+a type 'Home 100%s'
xdotool key Return
eventually "the world did not open" has_title '^Home 100%s'
grep -q "line 4: fov cannot be 'wide'" log || fail "the bad setting was not named: $(cat log)"
hold w
xdotool mousemove_relative 0 300 click 1 key 2 click 3 click 3 key ctrl+z
console 'set ~ ~4 ~ gold_ore'
console 'time 15:00'
quit
answers "count $nearby cobblestone" 1
answers "count $nearby grass" $((81 * 81 - 1))
answers 'count 0 5 -40 0 5 -2 gold_ore' 1
[[ -s "$XDG_CACHE_HOME/talus/thumbnails/Home 100%s.png" ]] || fail "there is no thumbnail"

# One key continues it, in the same place, facing the same way, with the same block in hand.
start
eventually "the list did not appear" shows_panel_at 350 360
xdotool key Return
eventually "the world did not open" has_title 'Home 100%s'
console 'replace ~ ~4 ~ ~ ~4 ~ gold_ore iron_ore'
xdotool click 3 key e
xdotool type 'red wool'
xdotool key Return b b ctrl+f ctrl+c ctrl+v r ctrl+v F11 F11
quit
answers "count $nearby iron_ore" 1
answers "count $nearby cobblestone" 1
answers "count $nearby red_wool" 2
[[ $(cat "$settings") == *'léger'*'fov = "wide"'*'fullscreen = false'* ]] || fail "the settings became $(cat "$settings")"

# Keys are places: 25 and 10 are W and 1 on a US keyboard.
for layout in $layouts; do
    setxkbmap "$layout"
    world=$work/$layout.talus
    "$talus" new "$world" --preset flat
    start play "$world" --size 640x480
    hold 25
    xdotool mousemove_relative 0 300 key 13 10 click 3
    catch_up
    interrupt
    answers 'count -1 1 -40 1 1 -4 planks' 1
done
setxkbmap us

# What is built in a model is offered a world of its own, and the model is left alone.
write_model model.vox
before=$(cksum model.vox)
start play model.vox
console 'set 5 5 5 lamp'
xdotool key ctrl+q Return
await_end
world="$worlds/My world.talus"
answers 'get 5 5 5' lamp
[[ $(cksum model.vox) == "$before" ]] || fail "the model was changed"

# It is kept too when there is no time to ask.
start play model.vox
console 'set 6 6 6 bricks'
catch_up
interrupt
world="$worlds/Rescued world.talus"
answers 'get 6 6 6' bricks

# A world is backed up from the menu, and saved anew once its file has gone.
"$talus" new gone.talus --preset flat
start play gone.talus
console 'set 7 7 7 lamp'
xdotool key Escape
eventually "the menu did not open" shows_panel_at 296 360
click 505 130
has_backup() { compgen -G "$XDG_DATA_HOME/talus/backups/gone *.talus" >/dev/null; }
eventually "there is no backup" has_backup
xdotool key Escape
# Windows lets nobody remove a file that is open.
if [[ -z ${TALUS_TEST_UNDER_WINE:-} ]]; then rm gone.talus && world=$worlds/gone.talus; else world=gone.talus; fi
console 'set 8 8 8 glass'
xdotool key ctrl+q Return
await_end
answers 'get 8 8 8' glass
world=$(compgen -G "$XDG_DATA_HOME/talus/backups/gone *.talus")
answers 'get 7 7 7' lamp

expect 1 'OpenGL 4.5.*driver' env MESA_GL_VERSION_OVERRIDE=3.3 "$talus" play --preset void
