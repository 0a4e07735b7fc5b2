find_package(absl REQUIRED)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(Threads REQUIRED)
find_package(tl-expected REQUIRED)
pkg_check_modules(spng REQUIRED IMPORTED_TARGET GLOBAL spng)

# What it takes to include the headers under src/: for the libraries, their tests and benchmarks.
add_library(talus_internal INTERFACE)
target_include_directories(talus_internal INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(talus_internal INTERFACE absl::flat_hash_map absl::flat_hash_set
    absl::function_ref fmt::fmt hwy::hwy Threads::Threads)

add_library(talus_world STATIC)
add_library(talus::world ALIAS talus_world)
talus_set_options(talus_world)
talus_add_sources(talus_world core blocks formats generate mesh tree world scene)
talus_embed(talus_world asset
    ${PROJECT_SOURCE_DIR}/assets/atlas.png ${PROJECT_SOURCE_DIR}/assets/atlas.txt)
target_include_directories(talus_world PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(talus_world PUBLIC tl::expected PRIVATE talus_internal PkgConfig::spng)
