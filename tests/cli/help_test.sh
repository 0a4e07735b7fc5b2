#!/usr/bin/env bash
talus=$(realpath "$1")
manual=$(realpath "$(dirname "$0")/../../packaging/talus.1")
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

expect 0 '^ *talus render .*-o ' "$talus" --help
mapfile -t commands < <(sed -nE '/^subcommands:/I,/^$/s/^  ([a-z]+) .*/\1/p' out)
((${#commands[@]} >= 9)) || fail "--help lists only these commands: ${commands[*]}"

for command in "${commands[@]}"; do
    expect 0 '^Example:' "$talus" "$command" --help
    example=$(sed '1,/^Example:/d' out)
    [[ "$example " == *"talus $command "* ]] || fail "the example of $command is: $example"
    sed '/^Example:/,$d' out >options
    for option in $example; do
        [[ $option != --* ]] || grep -qwe "$option" options || fail "$command has no $option"
    done
    grep -q "^\.B[RI]\? $command\b" "$manual" || fail "the manual page leaves out $command"
done
