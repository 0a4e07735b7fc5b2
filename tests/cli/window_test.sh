#!/usr/bin/env bash
# Drives the real window with real keys, on a display of its own.
talus=$(realpath "$1")
[[ -n ${TALUS_TEST_DISPLAY:-} ]] ||
    exec env TALUS_TEST_DISPLAY=1 xvfb-run -a -s '-screen 0 800x600x24' bash "$0" "$talus"
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

# A digest of part of the screen, and how many colours it has.
look_at() {
    xwd -root -silent | convert xwd:- -crop "$1" +repage -format '%# %k' info:
}
land=200x200+430+270
overlay=300x100+10+10

eventually() {
    local what=$1
    shift
    for _ in {1..150}; do
        "$@" && return
        sleep 0.2
    done
    fail "$what"
}
is_still() {
    local first
    first=$(look_at "$1")
    sleep 0.5
    [[ $first == "$(look_at "$1")" && ${first#* } -gt 1 ]]
}
differs_from() { [[ $(look_at "$1") != "$2" ]]; }

fly_through() {
    "$talus" play "$@" --size 640x480 --distance 300 --detail 64 &
    local game=$! before key
    trap 'kill "$game" 2>/dev/null; rm -rf "$work"' EXIT
    eventually "nothing was drawn" is_still "$land"
    xdotool mousemove 600 400
    for key in s Right; do
        before=$(look_at "$land")
        xdotool key "$key"
        eventually "$key did not move the camera" differs_from "$land" "$before"
        eventually "the camera did not stop" is_still "$land"
    done
    eventually "the overlay's figures stand still" differs_from "$overlay" "$(look_at "$overlay")"
    xdotool key F3
    eventually "F3 did not hide the overlay" is_still "$overlay"
    xdotool key ctrl+q
    wait "$game" || fail "talus play exited with $?"
    trap 'rm -rf "$work"' EXIT
}

fly_through --preset hills
write_model model.vox
fly_through model.vox --eye 0,1.5,1.5 --target -1,1,-1
expect 1 'OpenGL 4.5.*driver' env MESA_GL_VERSION_OVERRIDE=3.3 "$talus" play --preset void
