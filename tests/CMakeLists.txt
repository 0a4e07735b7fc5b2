find_package(absl REQUIRED)
find_package(GTest REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(TIFF REQUIRED)
include(GoogleTest)

add_library(talus_test_support STATIC support/samples.cpp support/vox_writer.cpp)
talus_set_options(talus_test_support)
target_include_directories(talus_test_support PUBLIC .)
target_compile_definitions(talus_test_support PRIVATE
    TALUS_DEFAULT_SAMPLES="${PROJECT_SOURCE_DIR}/../shared/samples")
target_link_libraries(talus_test_support
    PUBLIC talus::world talus_internal GTest::gmock GTest::gtest_main PkgConfig::spng
        nlohmann_json::nlohmann_json
    PRIVATE OpenSSL::Crypto)

# A test program from the sources in some folders. Its tests carry its name as their label.
function(talus_add_tests name)
    add_executable(${name}_tests)
    talus_set_options(${name}_tests)
    talus_add_sources(${name}_tests ${ARGN})
    talus_build_quickly(${name}_tests <gtest/gtest.h> <random> <absl/container/flat_hash_map.h>)
    target_link_libraries(${name}_tests PRIVATE talus_test_support)
    set_target_properties(${name}_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST PROPERTIES LABELS ${name})
endfunction()

talus_add_tests(world core blocks formats generate light mesh store world scene)
target_link_libraries(world_tests PRIVATE nlohmann_json::nlohmann_json TIFF::TIFF)
target_compile_definitions(world_tests PRIVATE TALUS_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
add_test(NAME Layering COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/tools/layering_test.sh)

if(TALUS_BUILD_RENDERER)
    talus_add_tests(render render app)
    target_link_libraries(render_tests PRIVATE talus::app PkgConfig::epoxy PkgConfig::imgui)
endif()

# It reads its memory in ways that only Linux has.
if(TALUS_BUILD_RENDERER AND LINUX)
    add_executable(talus_soak)
    talus_set_options(talus_soak)
    talus_add_sources(talus_soak soak)
    target_link_libraries(talus_soak PRIVATE talus_test_support talus::app PkgConfig::epoxy)
    set_target_properties(talus_soak PROPERTIES
        RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} UNITY_BUILD ON)
    add_test(NAME Soak COMMAND talus_soak 0 2)
    set_tests_properties(Soak PROPERTIES LABELS render)
endif()

if(TARGET talus)
    file(GLOB scripts CONFIGURE_DEPENDS cli/*_test.sh)
    foreach(script IN LISTS scripts)
        cmake_path(GET script STEM name)
        add_test(NAME Command.${name} COMMAND bash ${script} $<TARGET_FILE:talus>)
        set_tests_properties(Command.${name} PROPERTIES LABELS command)
    endforeach()
endif()
