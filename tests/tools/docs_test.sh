#!/usr/bin/env bash
# Every block of C++ in the manual is taken from code that is compiled, and every link leads somewhere.
root=$(realpath "$(dirname "$0")/../..")
# shellcheck source=tests/support/shell.sh
source "$root/tests/support/shell.sh"

squeezed() { cat "$@" | tr -d ' \n'; }
compiled=$(squeezed "$root"/examples/*/*.[ch]pp)

blocks=0
for page in "$root/README.md" "$root"/docs/*.md; do
    rm -f block.*
    awk '/^```/ { file = $0 == "```cpp" ? "block." NR : ""; next } file { print >file }' "$page"
    for block in block.*; do
        [[ -f $block ]] || continue
        [[ $compiled == *"$(squeezed "$block")"* ]] || fail "$page:${block#block.} is not in an example"
        blocks=$((blocks + 1))
    done
    while IFS= read -r link; do
        [[ -e $(dirname "$page")/$link ]] || fail "$page links to $link"
    done < <(grep -oE '\]\([^)#]+' "$page" | grep -v :// | cut -c3-)
done
((blocks > 4)) || fail "only $blocks blocks of code were found"
