# shellcheck shell=bash
# Sourced after shell.sh by the checks of other systems. `talus` names this machine's program.
: "${talus:?}"
everything='-40 -20 -40 70 120 40'

# What is built under the name of one system.
building() {
    printf '%s\n' "fill $2 70 0 $(($2 + 20)) 90 20 bricks" "set $2 91 0 chest" "data $2 91 0 {\"by\":\"$1 мир\"}"
}
# What it takes to tell that two worlds are the same.
survey() {
    printf '%s\n' "hash $everything" 'hash 100000 -20 100000 100060 120 100060' 'data 0 91 0' 'data 30 91 0'
}
