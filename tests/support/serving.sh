# shellcheck shell=bash
# Sourced after shell.sh by the tests that start a server. `talus` names the program.
: "${talus:?}"

# eventually WHAT COMMAND...
eventually() {
    local what=$1
    shift
    for _ in {1..600}; do
        "$@" && return
        sleep 0.1
    done
    fail "$what: $(tail -n 20 ./*.log)"
}

# serve WORLD: sets `server` to its process, and `invitation`. Its console is on descriptors 3 and 4.
serve() {
    local first
    rm -f console answers
    mkfifo console answers
    env -u DISPLAY "$talus" serve "$1" --listen 127.0.0.1:0 --json <console >answers 2>server.log &
    # shellcheck disable=SC2034
    server=$!
    exec 3>console 4<answers
    read -r -t 60 first <&4 || fail "the server did not start: $(cat server.log)"
    first=${first%$'\r'}
    [[ $first =~ ^\{\"port\":([0-9]+),\"invitation\":\"(talus://127.0.0.1:[0-9]+/[-_A-Za-z0-9]{64})\"\}$ ]] ||
        fail "its first line is $first"
    # shellcheck disable=SC2034
    invitation=${BASH_REMATCH[2]}
}

console() {
    local answer
    echo "$1" >&3
    read -r -t 60 answer <&4 || fail "'$1' had no answer: $(cat server.log)"
    echo "${answer%$'\r'}"
}
console_says() { [[ $(console "$1") == "$2" ]]; }
