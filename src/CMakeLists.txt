find_package(absl REQUIRED)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(Threads REQUIRED)
find_package(tl-expected REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(TIFF 4.5 REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(TinyGLTF REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET GLOBAL stb)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET GLOBAL libzstd)
pkg_check_modules(spng REQUIRED IMPORTED_TARGET GLOBAL spng)

# What it takes to include the headers under src/: for the libraries, their tests and benchmarks.
add_library(talus_internal INTERFACE)
target_include_directories(talus_internal INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(talus_internal INTERFACE absl::flat_hash_map absl::flat_hash_set
    absl::function_ref absl::node_hash_map fmt::fmt hwy::hwy SQLite::SQLite3 Threads::Threads)

add_library(talus_world STATIC)
add_library(talus::world ALIAS talus_world)
talus_set_options(talus_world)
talus_add_sources(talus_world core blocks formats generate light mesh store tree world scene)
talus_embed(talus_world asset
    ${PROJECT_SOURCE_DIR}/assets/atlas.png ${PROJECT_SOURCE_DIR}/assets/atlas.txt
    ${PROJECT_SOURCE_DIR}/assets/pack.toml)
target_include_directories(talus_world PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(talus_world PUBLIC tl::expected PRIVATE talus_internal PkgConfig::spng
    PkgConfig::stb PkgConfig::zstd TIFF::TIFF TinyGLTF::TinyGLTF
    tomlplusplus::tomlplusplus ZLIB::ZLIB)

if(NOT TALUS_BUILD_RENDERER)
    return()
endif()

find_package(glfw3 REQUIRED)
find_package(glm REQUIRED)
pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET GLOBAL epoxy)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET GLOBAL imgui)

add_library(talus_render STATIC)
add_library(talus::render ALIAS talus_render)
talus_set_options(talus_render)
talus_add_sources(talus_render render)
file(GLOB shaders CONFIGURE_DEPENDS render/shaders/*)
talus_embed(talus_render shader_file ${shaders})
target_link_libraries(talus_render PUBLIC talus::world
    PRIVATE talus_internal glm::glm PkgConfig::epoxy)

add_library(talus_app STATIC)
add_library(talus::app ALIAS talus_app)
talus_set_options(talus_app)
talus_build_quickly(talus_app)
talus_add_sources(talus_app app)
target_link_libraries(talus_app PUBLIC talus::render
    PRIVATE talus_internal glfw PkgConfig::epoxy PkgConfig::imgui ${CMAKE_DL_LIBS})
