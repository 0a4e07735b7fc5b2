#!/usr/bin/env bash
# Packages a game, and runs it from elsewhere.
# usage: game_test.sh PREFIX
here=$(realpath "$(dirname "$0")")
# shellcheck source=tests/support/shell.sh
source "$here/../support/shell.sh"

cmake -S "$here/../../examples/shipped" -B build -G Ninja -Dtalus_ROOT="$1"
expect 0 'Made' cmake --build build --target shipped_package
! grep 'No licence' err || fail "a library has no licence"
mkdir 'мои игры'
tar -xf build/shipped-linux.tar.xz -C 'мои игры' --strip-components=1
rm -r build
cd 'мои игры'

ldd shipped >../loaded
! grep -E 'jbig|tiff|openal|libssl' ../loaded || fail "it loads what it does not use"
! find lib | grep -E 'jbig|tiff' || fail "it holds libtiff or libjbig"
! grep ' => /\(usr/\)\?lib' ../loaded | grep -Ev 'lib(c|m|dl|pthread|stdc..|gcc_s|X11|xcb|Xau|Xdmcp|bsd|md)\.so' ||
    fail "it takes those from the system"
for licence in talus imgui sqlite3 freetype fribidi; do
    [[ -s licences/$licence.txt ]] || fail "there is no licence of $licence"
done
bash "$here/../support/run_example.sh" shipped
