#!/usr/bin/env bash
# Every block of C++ in the manual is taken from code that is compiled, and every link leads somewhere.
root=$(realpath "$(dirname "$0")/../..")
# shellcheck source=tests/support/shell.sh
source "$root/tests/support/shell.sh"

squeezed() { cat "$@" | tr -d ' \n'; }
anchors_of() { sed -n 's/^##* //p' "$1" | tr 'A-Z ' 'a-z-' | tr -cd 'a-z0-9_\n-'; }
compiled=$(squeezed "$root"/examples/*/*.[ch]pp)

blocks=0
for page in "$root/README.md" "$root/CHANGELOG.md" "$root"/docs/*.md "$root"/docs/*/*.md; do
    rm -f block.*
    awk '/^```/ { file = $0 == "```cpp" ? "block." NR : ""; next } file { print >file }' "$page"
    for block in block.*; do
        [[ -f $block ]] || continue
        [[ $compiled == *"$(squeezed "$block")"* ]] || fail "$page:${block#block.} is not in an example"
        blocks=$((blocks + 1))
    done
    # Every row of a table has as many cells as its head.
    sed 's/\\|//g' "$page" | awk -F '|' '!/^\|/ { cells = 0; next } cells && NF != cells { print NR; exit 1 } { cells = NF }' >row ||
        fail "$page:$(cat row) breaks its table"
    while IFS= read -r link; do
        file=$(dirname "$page")/${link%%#*}
        [[ $link != \#* ]] || file=$page
        [[ -e $file ]] || fail "$page links to $link"
        [[ $link != *\#* ]] || grep -qx -e "${link#*#}" <(anchors_of "$file") || fail "$page links to no heading: $link"
    done < <(grep -oE '\]\([^)]+' "$page" | grep -v :// | cut -c3-)
done
((blocks > 4)) || fail "only $blocks blocks of code were found"
