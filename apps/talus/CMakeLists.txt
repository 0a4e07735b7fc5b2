find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

# The sandbox without its window, for the program and its tests.
add_library(sandbox_rules STATIC)
talus_set_options(sandbox_rules)
talus_build_quickly(sandbox_rules)
talus_add_sources(sandbox_rules figures sandbox/avatars sandbox/rules)
target_include_directories(sandbox_rules PUBLIC .)
target_link_libraries(sandbox_rules PUBLIC talus::script PRIVATE fmt::fmt nlohmann_json::nlohmann_json)

add_library(sandbox_server STATIC)
talus_set_options(sandbox_server)
talus_build_quickly(sandbox_server)
talus_add_sources(sandbox_server server)
target_link_libraries(sandbox_server PUBLIC sandbox_rules talus::net
    PRIVATE absl::time fmt::fmt nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus)

add_executable(talus-server ../talus-server/main.cpp)
talus_set_options(talus-server)
talus_build_quickly(talus-server)
target_compile_definitions(talus-server PRIVATE TALUS_VERSION="${PROJECT_VERSION}")
target_link_libraries(talus-server PRIVATE sandbox_server CLI11::CLI11)

if(NOT TARGET talus::game)
    return()
endif()

add_executable(talus)
talus_set_options(talus)
talus_build_quickly(talus)
talus_add_sources(talus .)
get_target_property(sources talus SOURCES)
list(FILTER sources EXCLUDE REGEX "/(figures|sandbox/avatars|sandbox/rules|server)/[^/]*$")
set_target_properties(talus PROPERTIES SOURCES "${sources}")
target_include_directories(talus PRIVATE .)
target_compile_definitions(talus PRIVATE TALUS_VERSION="${PROJECT_VERSION}")
# For app/diagnostics.hpp alone, as the layering check ensures.
target_include_directories(talus PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(talus PRIVATE sandbox_server talus::game absl::cleanup CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)
file(GLOB starter CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/mods/starter/*)
# A target with a generated source waits for all that it links before it compiles anything.
add_library(starter_files OBJECT)
talus_set_options(starter_files)
talus_embed(starter_files starter_file ${starter})
target_link_libraries(talus PRIVATE starter_files)
# The list of worlds looks for mods here, as it does beside an installed program.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/talus/mods)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/mods/homestead ${PROJECT_BINARY_DIR}/share/talus/mods/homestead
    RESULT needs_privileges_on_windows SYMBOLIC)
