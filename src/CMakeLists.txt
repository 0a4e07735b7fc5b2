set(internal_libraries absl::flat_hash_map absl::flat_hash_set absl::function_ref
    absl::node_hash_map fmt::fmt hwy::hwy talus_deps::sqlite3 Threads::Threads)

# What it takes to include the headers under src/: for the libraries, their tests and benchmarks.
add_library(talus_internal INTERFACE)
target_include_directories(talus_internal INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(talus_internal INTERFACE ${internal_libraries})
# The kernels keep vectors in structs, which SVE's sizeless types do not allow. ARM gets NEON.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64|ARM64)$")
    target_compile_definitions(talus_internal INTERFACE
        "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)")
endif()

talus_add_library(world)
talus_add_sources(talus_world core blocks formats packs generate light mesh store edit terrain simulate
    physics animation models entities bodies view exchange world scene)
file(GLOB assets CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/assets/*.png
    ${PROJECT_SOURCE_DIR}/assets/*.toml ${PROJECT_SOURCE_DIR}/assets/*.txt)
talus_embed(talus_world asset ${assets})
# GCC vectorises a loop that picks between floats only if it may assume that none traps.
set_property(SOURCE generate/fields/field_ops.cpp APPEND PROPERTY COMPILE_OPTIONS
    $<$<CXX_COMPILER_ID:GNU>:-fno-trapping-math>)
set_property(SOURCE generate/fields/field_ops.cpp PROPERTY SKIP_PRECOMPILE_HEADERS ON)
# These keep the first `./dev play` short. Only the folders that loop over blocks or entities gain from -O3.
talus_build_quickly(talus_world BATCHES src_items src_layout src_packs src_text src_formats_block_json
    src_formats_gltf src_formats_json src_formats_schematic src_formats_toml)
talus_build_quickly(talus_world LEVEL 2 BATCHES src_bodies src_exchange src_models
    src_replicate src_store src_world src_formats_minecraft src_formats_vox)
# The other libraries have too few batches to gain from a precompiled header.
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_CROSSCOMPILING)
    target_precompile_headers(talus_world PRIVATE <algorithm> <array> <chrono> <cmath> <deque>
        <filesystem> <functional> <map> <memory> <mutex> <optional> <set> <span> <string> <vector>
        <absl/container/flat_hash_map.h> <absl/container/flat_hash_set.h> <fmt/format.h>
        <fmt/ranges.h> <tl/expected.hpp>)
endif()
target_include_directories(talus_world PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(talus_world PUBLIC tl::expected PRIVATE ${internal_libraries}
    talus_deps::spng talus_deps::stb talus_deps::tinygltf talus_deps::zstd
    tomlplusplus::tomlplusplus ZLIB::ZLIB)
foreach(library IN LISTS talus_built_with)
    string(TOUPPER ${library} name)
    if(library MATCHES "^(deflate|lz4)$")
        set_property(SOURCE formats/anvil/compression.cpp APPEND PROPERTY COMPILE_DEFINITIONS TALUS_HAS_${name})
    else()
        target_compile_definitions(talus_world PRIVATE TALUS_HAS_${name})
    endif()
    target_link_libraries(talus_world PRIVATE talus_deps::${library})
endforeach()
# It is only headers. A subproject that lacks it refuses JSON block models.
find_package(nlohmann_json QUIET)
if(TARGET nlohmann_json::nlohmann_json)
    target_compile_definitions(talus_world PRIVATE TALUS_HAS_JSON)
    target_link_libraries(talus_world PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
endif()
include(${PROJECT_SOURCE_DIR}/cmake/loaded.cmake)
talus_load_on_first_use(talus_world formats/elevation/proj_queries.cpp geotiff "libgeotiff and PROJ"
    geotiff proj)
talus_add_sources(talus_world text layout items)
talus_add_sources(talus_world replicate)
talus_load_on_first_use(talus_world formats/zip/zip_archive.cpp zip libzip zip)
talus_load_on_first_use(talus_world formats/elevation/libtiff.cpp tiff libtiff tiff)
if(NOT TALUS_tiff_INCLUDE_DIR IN_LIST CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES)
    target_include_directories(talus_world SYSTEM PRIVATE ${TALUS_tiff_INCLUDE_DIR})
endif()
set_source_files_properties(formats/gltf/header_libraries.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
    COMPILE_DEFINITIONS $<$<BOOL:${VCPKG_TOOLCHAIN}>:TALUS_COMPILES_HEADER_LIBRARIES>)
if(WIN32)
    target_link_libraries(talus_world PRIVATE advapi32 dwrite ole32 shell32 uuid)
else()
    talus_load_on_first_use(talus_world text/fontconfig_fonts.cpp fontconfig fontconfig fontconfig)
    talus_load_on_first_use(talus_world store/postgres/connection.cpp pq PostgreSQL pq)
endif()
talus_load_on_first_use(talus_world text/font_libraries.cpp fonts "the font libraries"
    freetype harfbuzz fribidi)

if("audio" IN_LIST talus_parts)
    talus_add_library(audio)
    talus_build_quickly(talus_audio LEVEL 2)
    talus_add_sources(talus_audio audio)
    file(GLOB_RECURSE sounds CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/assets/sounds/*.ogg)
    talus_embed(talus_audio builtin_sound ${sounds} ROOT ${PROJECT_SOURCE_DIR}/assets/sounds)
    target_link_libraries(talus_audio PUBLIC talus::world
        PRIVATE talus_deps::openal talus_deps::sndfile talus_deps::vorbis talus_deps::ogg)
endif()

if("render" IN_LIST talus_parts)
    talus_add_library(render)
    talus_add_sources(talus_render render renderer)
    file(GLOB shaders CONFIGURE_DEPENDS render/shaders/*)
    talus_embed(talus_render shader_file ${shaders})
    target_link_libraries(talus_render PUBLIC talus::world
        PRIVATE $<BUILD_INTERFACE:glm::glm> talus_deps::epoxy)
endif()

if("app" IN_LIST talus_parts)
    talus_add_library(app)
    talus_build_quickly(talus_app)
    talus_add_sources(talus_app app)
    # Debian keeps ImGui's back ends in a folder of their own, and vcpkg does not.
    target_include_directories(talus_app SYSTEM PRIVATE ${TALUS_imgui_INCLUDE_DIR}/backends)
    target_link_libraries(talus_app PUBLIC talus::render
        PRIVATE glfw talus_deps::epoxy talus_deps::imgui ${CMAKE_DL_LIBS})
endif()

talus_add_library(rules)
talus_build_quickly(talus_rules)
talus_add_sources(talus_rules game/rules)
target_link_libraries(talus_rules PUBLIC talus::world PRIVATE fmt::fmt absl::strings)

if("net" IN_LIST talus_parts)
    talus_add_library(net)
    talus_build_quickly(talus_net LEVEL 2)
    talus_add_sources(talus_net net)
    # On Windows it brings macros with the names of OpenSSL's types.
    set_source_files_properties(net/transport/local_host.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    # Otherwise Asio picks its threads by what each file has included before it. And with Windows' own,
    # version 1.22 closes a handle twice.
    target_compile_definitions(talus_net PRIVATE $<$<BOOL:${MINGW}>:ASIO_HAS_PTHREADS>)
    if(NOT TALUS_asio_INCLUDE_DIR IN_LIST CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES)
        target_include_directories(talus_net SYSTEM PRIVATE ${TALUS_asio_INCLUDE_DIR})
    endif()
    target_link_libraries(talus_net PUBLIC talus::rules
        PRIVATE OpenSSL::SSL absl::strings "$<$<PLATFORM_ID:Windows>:ws2_32;mswsock;crypt32;iphlpapi>")
endif()

if("script" IN_LIST talus_parts)
    talus_add_library(script)
    talus_build_quickly(talus_script LEVEL 2)
    talus_add_sources(talus_script script)
    target_link_libraries(talus_script PUBLIC talus::rules PRIVATE talus_deps::lua5.4-c++ absl::strings
        absl::flat_hash_map fmt::fmt $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
endif()

if("game" IN_LIST talus_parts)
    talus_add_library(game)
    talus_build_quickly(talus_game)
    talus_add_sources(talus_game game/view)
    target_link_libraries(talus_game PUBLIC talus::rules talus::app PRIVATE fmt::fmt)
    if(TARGET talus::audio)
        target_compile_definitions(talus_game PRIVATE TALUS_HAS_AUDIO)
        target_link_libraries(talus_game PUBLIC talus::audio)
    endif()
    if(TARGET talus::net)
        target_compile_definitions(talus_game PRIVATE TALUS_HAS_NET)
        target_link_libraries(talus_game PUBLIC talus::net)
    endif()
endif()
