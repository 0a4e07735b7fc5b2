#!/usr/bin/env bash
# talus-server as the manual sets it up: a vandal, backups, metrics, and a clean stop.
talus=$(realpath "$1")
support=$(realpath "$(dirname "$0")/../support")
# shellcheck source=tests/support/shell.sh
source "$support/shell.sh"
# shellcheck source=tests/support/serving.sh
source "$support/serving.sh"
dedicated=$(dirname "$talus")/talus-server

! ldd "$dedicated" | grep -Ei 'libE?GL|glfw|epoxy|openal|X11' || fail "it needs graphics or sound"
echo 'wrold = "a"' >bad.toml
expect 1 'bad.toml, line 1: wrold is no setting' "$dedicated" bad.toml
printf '[backup]\nkeep = "all"' >bad.toml
expect 1 'line 2: backup.keep must be a number' "$dedicated" bad.toml
printf '[backup]\nkeep = 3' >bad.toml
expect 1 'backup needs a folder' "$dedicated" bad.toml
echo 'world = "postgressql://ada:hunter2@127.0.0.1/talus#town"' >bad.toml
expect 1 'line 1: world must be a path, or' "$dedicated" bad.toml
for command in info new edit; do
    expect 1 'postgressql:' "$talus" "$command" 'postgressql://ada:hunter2@127.0.0.1/talus#town' </dev/null
    ! grep hunter2 out err || fail "a mistyped address gave its password away"
done

"$talus" new town.talus --preset flat
printf '\xef\xbb\xbf' >server.toml
printf '%s\r\n' 'world = "town.talus"' 'listen = "127.0.0.1:0"' 'metrics_port = 0' \
    '[backup]' 'folder = "backups"' 'minutes = 0.02' 'keep = 2' >>server.toml
mkfifo console answers
"$dedicated" server.toml --json <console >answers 2>server.log &
server=$!
exec 3>console 4<answers
read -r -t 60 first <&4 || fail "the server did not start: $(cat server.log)"
invitation=$(grep -o 'talus://[^"]*' <<<"$first")
operator=$(console 'invite operator')
as() { printf '%s\n' "${@:3}" | XDG_DATA_HOME=$work/$1 "$talus" edit "$2" --name "$1"; }

expect 0 '' as ada "$invitation" 'fill 4 1 4 9 4 9 bricks' 'set 5 5 5 chest' 'data 5 5 5 {"deeds":1}'
expect 0 '' as vic "$invitation" 'fill 4 1 4 9 5 9 air' 'set 6 1 6 obsidian' 'set 7 1 7 obsidian'
expect 0 '' as ada "$invitation" 'set 7 1 7 lamp'
expect 0 '^vic$' as ada "$invitation" 'who 6 1 6'
expect 1 'only an operator' as ada "$invitation" 'rollback vic 5'
expect 0 '^143$' as olga "$operator" 'rollback vic 5' 'count 4 1 4 9 4 9 bricks'
expect 0 'deeds' console 'data 5 5 5'
expect 0 '^lamp$' console 'get 7 1 7'

expect 0 '^ok$' console 'protect town 4 0 4 9 9 9 ada'
expect 1 'protected' as vic "$invitation" 'set 6 1 6 air'
expect 0 '^ok$' as ada "$invitation" 'set 6 8 6 glass'
expect 0 '^ok$' console 'role vic guest'
expect 1 'guests may only look' as vic "$invitation" 'set 0 5 0 stone'
rm -r "$work/ada"
expect 1 'is taken' as ada "$invitation" 'get 0 0 0'
expect 0 '^ok$' console 'forget ada'
expect 0 '^ok$' as ada "$invitation" 'set 6 9 6 glass'

port=$(grep -oP 'metrics.*127.0.0.1:\K[0-9]+' server.log)
# The server notices in a later tick that the last tool has left.
counts_nobody() {
    exec 5<>"/dev/tcp/127.0.0.1/$port"
    printf 'GET /metrics HTTP/1.1\r\n\r\n' >&5
    timeout 20 cat <&5 >metrics.log
    grep -q '^talus_players 0' metrics.log
}
eventually "the metrics still count a player" counts_nobody

has_backed_up() { (($(grep -c 'backed up' server.log) >= 5)); }
eventually "there were too few backups" has_backed_up
kill -TERM "$server"
wait "$server" || fail "it exited with $?: $(cat server.log)"
backups=(backups/town-*.talus)
((${#backups[@]} <= 4)) || fail "old backups were kept: ${backups[*]}"
expect 0 '' "$talus" check "${backups[-1]}"
expect 0 '^ada$' "$talus" edit town.talus <<<'who 6 9 6'
[[ -z $(find "$work" -name '*.pem' -perm /077 -o -name '*.key' -perm /077) ]] || fail "a key can be read by others"
