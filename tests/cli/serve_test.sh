#!/usr/bin/env bash
# `talus serve`, its console, and the commands that take an invitation.
talus=$(realpath "$1")
support=$(realpath "$(dirname "$0")/../support")
# shellcheck source=tests/support/shell.sh
source "$support/shell.sh"
# shellcheck source=tests/support/serving.sh
source "$support/serving.sh"

edit() { printf '%s\n' "${@:3}" | "$talus" edit "$1" --name "$2"; }
"$talus" new home.talus --preset flat
expect 1 'missing.talus' "$talus" serve missing.talus --listen 127.0.0.1:0
expect 1 'HOST:PORT' "$talus" serve home.talus --listen 'no such thing'
serve home.talus

expect 0 '^$' console players
expect 0 "^error: there is no command 'sing'" console sing
expect 0 '^error: invite takes' console 'invite king'
guest=$(console 'invite guest')
operator=$(console 'invite operator')

expect 0 '^27$' edit "$invitation" ada 'fill 0 1 -9 2 3 -7 red_wool' 'count 0 1 -9 2 3 -7 red_wool'
expect 1 'line 1: that is out of reach' edit "$invitation" ada 'set 4000 1 0 stone'
expect 1 'guests may only look' edit "$guest" bob 'set 0 9 0 stone'
expect 0 '^red_wool$' edit "${guest/127.0.0.1/localhost}" bob 'get 0 1 -9'
expect 0 '^ok$' edit "$operator" cy 'fill 4000 1 0 4063 200 63 red_wool'
XDG_DATA_HOME=$work/elsewhere expect 1 "the name 'ADA' is taken" edit "$invitation" ADA 'get 0 0 0'
expect 1 'cut short' edit "${invitation%??}" ada 'get 0 0 0'
expect 2 'only play, edit, render and export' "$talus" info "$invitation"

expect 0 '' "$talus" export "$guest" --name bob --box 0,1,-9,2,3,-7 -o near.vox
expect 0 '"voxels":27' "$talus" info near.vox --json
expect 1 '' "$talus" export "$guest" --name bob --box 4000,1,0,4003,3,3 -o far.vox
expect 0 '' "$talus" export "$operator" --name cy --box 4000,1,0,4003,3,3 -o far.vox
# A guest may put the camera anywhere, and sees the far tower as from afar.
expect 0 '' "$talus" render "$guest" --name bob --eye 3800,100,32 --target 4000,100,32 --size 64x64 \
    --distance 1024 --detail 32 --quality low -o tower.png
expect 0 '^1$' convert tower.png -format '%[fx:p{32,32}.r>1.5*p{32,32}.b]' info:

XDG_DATA_HOME=$work/dan expect 0 '' edit "$invitation" dan 'get 0 0 0'
expect 0 '^ok$' console 'ban dan'
XDG_DATA_HOME=$work/dan expect 1 banned edit "$invitation" dan 'get 0 0 0'

# The end of its input does not stop it. SIGTERM does, and nothing is lost.
expect 0 '^ok$' console 'set 5 5 5 lamp'
exec 3>&-
expect 0 '^lamp$' edit "$guest" bob 'get 5 5 5'
kill -TERM "$server"
wait "$server" || fail "it exited with $?: $(cat server.log)"
! grep -qF -e "${operator: -20}" server.log home.talus || fail "a secret was kept"
expect 1 'cannot reach the server' edit "$guest" bob 'get 5 5 5'

# An invitation is good on another port.
old=$invitation
serve home.talus
expect 0 '^lamp$' edit "${invitation%/*}/${old##*/}" ada 'get 5 5 5'
expect 0 '^ok$' console stop
wait "$server" || fail "it exited with $?: $(cat server.log)"

expect 0 '^ok$' "$talus" serve home.talus --listen 127.0.0.1:0 <<<stop
! grep -q talus:// out err || fail "it printed an invitation to a file"
