find_package(GTest REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto SSL)
include(GoogleTest)

add_library(talus_test_support STATIC support/samples.cpp support/vox_writer.cpp)
talus_set_options(talus_test_support)
target_include_directories(talus_test_support PUBLIC .)
target_compile_definitions(talus_test_support PRIVATE
    TALUS_DEFAULT_SAMPLES="${PROJECT_SOURCE_DIR}/../shared/samples")
target_compile_definitions(talus_test_support PUBLIC
    TALUS_PRIVATE_POSTGRES="${PROJECT_SOURCE_DIR}/tools/private-postgres")
target_link_libraries(talus_test_support
    PUBLIC talus::world talus_internal GTest::gmock GTest::gtest_main talus_deps::spng
        nlohmann_json::nlohmann_json
    PRIVATE OpenSSL::Crypto)

# A test program from the sources in some folders. Its tests carry its name as their label.
function(talus_add_tests name)
    add_executable(${name}_tests)
    talus_set_options(${name}_tests)
    talus_add_sources(${name}_tests ${ARGN})
    talus_build_quickly(${name}_tests)
    target_link_libraries(${name}_tests PRIVATE talus_test_support)
    set_target_properties(${name}_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST PROPERTIES LABELS ${name})
endfunction()

talus_add_tests(world core blocks formats packs generate light mesh store edit terrain simulate
    physics animation models entities bodies view exchange world scene)
target_link_libraries(world_tests PRIVATE nlohmann_json::nlohmann_json TIFF::TIFF)
talus_add_sources(world_tests text layout replicate)
target_link_libraries(world_tests PRIVATE talus_deps::meshoptimizer)
talus_add_sources(world_tests minecraft)
target_link_libraries(world_tests PRIVATE ZLIB::ZLIB)
target_compile_definitions(world_tests PRIVATE TALUS_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
add_test(NAME Layering COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/tools/layering_test.sh)
add_test(NAME Manual COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/tools/docs_test.sh)

if(TARGET talus::audio)
    talus_add_tests(audio audio)
    target_link_libraries(audio_tests PRIVATE talus::audio talus_deps::sndfile)
endif()

if(TARGET talus::app)
    talus_add_tests(render render effects body_looks app)
    target_link_libraries(render_tests PRIVATE talus::app talus_deps::epoxy talus_deps::imgui)

    # Every test runs again without `software_tuning`, since Mesa under another name passes for a GPU.
    # Mesa leaks the name that it replaces.
    foreach(shard RANGE 3)
        add_test(NAME AsOnAGpu.${shard} COMMAND render_tests)
        set_tests_properties(AsOnAGpu.${shard} PROPERTIES LABELS render ENVIRONMENT
            "force_gl_renderer=A GPU;ASAN_OPTIONS=detect_leaks=0;GTEST_TOTAL_SHARDS=4;GTEST_SHARD_INDEX=${shard}")
    endforeach()
endif()

# As a user would build it: with the public headers alone.
if(TARGET talus::game AND TARGET talus::audio AND TARGET talus::net AND TARGET talus::script)
    add_executable(api_tests)
    talus_set_options(api_tests)
    talus_build_quickly(api_tests)
    talus_add_sources(api_tests api)
    file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/include/*.hpp)
    list(TRANSFORM headers REPLACE ".+" "#include <\\0>\n")
    string(JOIN "" headers ${headers})
    file(CONFIGURE OUTPUT every_public_header.hpp CONTENT "${headers}")
    set_source_files_properties(api/after_windows_h_test.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
        INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR})
    target_link_libraries(api_tests PRIVATE talus::game talus::script GTest::gtest_main)
    set_target_properties(api_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    add_test(NAME Compatibility COMMAND xvfb-run -a -s "-screen 0 800x600x24 -noreset" $<TARGET_FILE:api_tests>)
    set(home ${CMAKE_CURRENT_BINARY_DIR}/api_home)
    set_tests_properties(Compatibility PROPERTIES LABELS render
        ENVIRONMENT "XDG_DATA_HOME=${home};XDG_CONFIG_HOME=${home};XDG_CACHE_HOME=${home};ALSOFT_DRIVERS=null")
endif()

talus_add_tests(game game)
target_link_libraries(game_tests PRIVATE talus::rules)

if(TARGET talus::net)
    talus_add_tests(net net)
    target_link_libraries(net_tests PRIVATE talus::net OpenSSL::SSL)
    target_compile_definitions(net_tests PRIVATE $<$<BOOL:${MINGW}>:ASIO_HAS_PTHREADS>)
endif()

if(TARGET sandbox_rules)
    talus_add_tests(sandbox sandbox)
    talus_add_sources(sandbox_tests script)
    target_link_libraries(sandbox_tests PRIVATE sandbox_server talus_deps::lua5.4-c++)
    target_compile_definitions(sandbox_tests PRIVATE TALUS_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
endif()

if(TARGET delve)
    talus_add_tests(delve delve)
    target_link_libraries(delve_tests PRIVATE delve_rules)
    target_compile_definitions(delve_tests PRIVATE TALUS_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
    add_test(NAME Delve.InAWindow
        COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/delve/window_test.sh $<TARGET_FILE:delve>)
    set_tests_properties(Delve.InAWindow PROPERTIES LABELS command)
endif()

# It reads its memory in ways that only Linux has.
if(TARGET talus::app AND LINUX)
    add_executable(talus_soak)
    talus_set_options(talus_soak)
    talus_add_sources(talus_soak soak)
    target_link_libraries(talus_soak PRIVATE talus_test_support talus::app talus_deps::epoxy)
    set_target_properties(talus_soak PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    add_test(NAME Soak COMMAND talus_soak 0 2)
    set_tests_properties(Soak PROPERTIES LABELS render)
endif()

if(TARGET sandbox_rules AND LINUX)
    add_executable(talus_server_soak)
    talus_set_options(talus_server_soak)
    talus_add_sources(talus_server_soak server_soak)
    talus_build_quickly(talus_server_soak)
    target_compile_definitions(talus_server_soak PRIVATE TALUS_ARENA="${CMAKE_CURRENT_SOURCE_DIR}/server_soak/arena")
    target_link_libraries(talus_server_soak PRIVATE talus_test_support sandbox_server)
    set_target_properties(talus_server_soak PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    add_test(NAME ServerSoak COMMAND talus_server_soak 0 12)
    set_tests_properties(ServerSoak PROPERTIES LABELS net)
endif()

if(TARGET talus)
    file(GLOB scripts CONFIGURE_DEPENDS cli/*_test.sh)
    foreach(script IN LISTS scripts)
        cmake_path(GET script STEM name)
        add_test(NAME Command.${name} COMMAND bash ${script} $<TARGET_FILE:talus>)
        set_tests_properties(Command.${name} PROPERTIES LABELS command)
    endforeach()
endif()

# The `asan` test preset preloads it into every program, ours or not.
if(CMAKE_CXX_FLAGS MATCHES "sanitize=address")
    add_library(keep_libraries MODULE sanitizers/keep_libraries.cpp)
    target_compile_options(keep_libraries PRIVATE -fno-sanitize=all)
    target_link_options(keep_libraries PRIVATE -fno-sanitize=all)
endif()

if(TALUS_INSTALL AND TARGET talus::app AND LINUX)
    add_subdirectory(package)
endif()
