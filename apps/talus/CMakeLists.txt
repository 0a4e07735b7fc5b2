find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

add_executable(talus)
talus_set_options(talus)
talus_build_quickly(talus)
talus_add_sources(talus .)
target_include_directories(talus PRIVATE .)
target_compile_definitions(talus PRIVATE TALUS_VERSION="${PROJECT_VERSION}")
# For app/diagnostics.hpp alone, as the layering check ensures.
target_include_directories(talus PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(talus PRIVATE talus::app CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)
