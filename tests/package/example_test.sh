#!/usr/bin/env bash
# Builds an example on its own, and runs the program that is named after its folder.
# usage: example_test.sh PREFIX FOLDER
support=$(realpath "$(dirname "$0")/../support")
# shellcheck source=tests/support/shell.sh
source "$support/shell.sh"

export CXXFLAGS="${CXXFLAGS:-} -Wall -Wextra -Wno-missing-field-initializers"
cmake -S "$2" -B build -G Ninja -Dtalus_ROOT="$1" -DCMAKE_COMPILE_WARNING_AS_ERROR=ON
cmake --build build
bash "$support/run_example.sh" "build/$(basename "$2")"
