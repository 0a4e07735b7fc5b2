#!/usr/bin/env bash
# usage: install_test.sh PREFIX
prefix=$1
here=$(realpath "$(dirname "$0")")
# shellcheck source=tests/support/shell.sh
source "$here/../support/shell.sh"

configure() { cmake -S "$here/shared_library" -B build -G Ninja "$@"; }
without_glfw=-DCMAKE_DISABLE_FIND_PACKAGE_glfw3=ON

diff -r "$here/../../include" "$prefix/include" || fail "the installed headers are not the public ones"
# A checkout at /talus must not be found in share/talus.
! grep -rP "(?<![\w}])\Q$(realpath "$here/../..")\E" "$prefix"/lib*/ --include='*.cmake' ||
    fail "the package names the checkout"

expect 0 '' configure -Dtalus_ROOT="$prefix" -DPART=world
! grep -Ei 'epoxy|glfw|imgui|glm' build/CMakeCache.txt || fail "talus::world looks for graphics libraries"
! grep -Ei 'openal|sndfile' build/CMakeCache.txt || fail "talus::world looks for sound libraries"
for part in world audio rules render app game; do
    expect 0 '' configure -DPART=$part
    expect 0 '' cmake --build build
    expect 0 '' build/shared_library
done
expect 1 'libopenal-dev' cmake -S "$here/shared_library" -B mute -G Ninja -Dtalus_ROOT="$prefix" \
    -DPART=audio -DTALUS_openal_LIBRARY=
expect 1 'no component' configure -DPART=sound
expect 0 '' configure -DPART=render $without_glfw
expect 1 'libglfw3-dev' configure -DPART=app $without_glfw
