# These build users' projects against this build, installed into a folder of its own.
set(prefix ${CMAKE_CURRENT_BINARY_DIR}/prefix)

add_test(NAME Package.install
    COMMAND sh -c [[rm -rf "$1" && "$2" --install "$3" --prefix "$1"]] --
        ${prefix} ${CMAKE_COMMAND} ${PROJECT_BINARY_DIR})
set_tests_properties(Package.install PROPERTIES LABELS package FIXTURES_SETUP installed)

function(talus_add_package_test name script)
    add_test(NAME ${name} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${ARGN})
    string(JOIN ":" search_path ${CMAKE_PREFIX_PATH} $ENV{CMAKE_PREFIX_PATH})
    set_tests_properties(${name} PROPERTIES LABELS package FIXTURES_REQUIRED installed ENVIRONMENT
        "CXX=${CMAKE_CXX_COMPILER};CXXFLAGS=${CMAKE_CXX_FLAGS};CMAKE_PREFIX_PATH=${search_path}")
endfunction()

talus_add_package_test(Package.find_package install_test.sh ${prefix})
talus_add_package_test(Package.subproject subproject_test.sh)
talus_add_package_test(Package.game game_test.sh ${prefix})

file(GLOB examples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/*/CMakeLists.txt)
foreach(example IN LISTS examples)
    cmake_path(GET example PARENT_PATH folder)
    cmake_path(GET folder FILENAME name)
    talus_add_package_test(Example.${name} example_test.sh ${prefix} ${folder})
endforeach()
