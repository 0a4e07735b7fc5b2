#!/usr/bin/env bash
# Only configures: tools/check-fresh-system compiles Talus as a subproject.
here=$(realpath "$(dirname "$0")")
# shellcheck source=tests/support/shell.sh
source "$here/../support/shell.sh"

configure() {
    cmake -S "$here/shared_library" -B build -G Ninja -DCMAKE_EXPORT_COMPILE_COMMANDS=ON \
        -DSOURCES="$here/../.." "$@"
}

expect 0 '' configure -DPART=world
expect 0 '^CMAKE_BUILD_TYPE:STRING=$' cat build/CMakeCache.txt
grep '"command".*/plugin\.cpp' build/compile_commands.json >flags
! grep -E ' -(W|O|ff|fno)|/src ' flags || fail "our flags or private headers reach the parent"

ninja -C build -t commands all | grep -o ' -o [^ ]*\.o ' >compiled
expect 0 talus_world cat compiled
! grep -Ev 'CMakeFiles/(talus_world|plugin|shared_library)\.dir' compiled ||
    fail "it builds what the parent does not link"
! grep -r 'file(INSTALL' build --include=cmake_install.cmake || fail "it installs unasked"

grep -q TALUS_HAS_DRACO build/compile_commands.json || fail "it left out a library that is here"
expect 0 'built without draco.*libdraco-dev' configure -DTALUS_draco_LIBRARY= -DTALUS_meshoptimizer_LIBRARY=
! grep -qE 'TALUS_HAS_(DRACO|MESHOPT)' build/compile_commands.json || fail "it uses a missing library"
expect 1 libdraco-dev cmake -S "$here/../.." -B top -G Ninja -DTALUS_draco_LIBRARY=

grep -q TALUS_PROJ_FILE build/compile_commands.json || fail "it left out PROJ, which is here"
expect 0 'built without libgeotiff.*libproj-dev' configure -DTALUS_proj_LIBRARY=
! grep -q TALUS_PROJ_FILE build/compile_commands.json || fail "it uses PROJ, which is missing"
expect 1 libproj-dev cmake -S "$here/../.." -B top_without_proj -G Ninja -DTALUS_proj_LIBRARY=

expect 0 'built without the font libraries.*libharfbuzz-dev' configure -DTALUS_harfbuzz_LIBRARY=
! grep -q TALUS_FREETYPE_FILE build/compile_commands.json || fail "it uses fonts without HarfBuzz"

expect 0 '' configure -DCMAKE_DISABLE_FIND_PACKAGE_glm=ON
grep -q 'builds only talus::world' err || fail "it did not say what it left out: $(cat err)"
expect 1 'libglm-dev' configure -DTALUS_BUILD_RENDERER=ON
