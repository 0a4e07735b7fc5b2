find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

# The game without its window, for the program and its tests.
add_library(delve_rules STATIC)
talus_set_options(delve_rules)
talus_build_quickly(delve_rules)
talus_add_sources(delve_rules rules)
target_include_directories(delve_rules PUBLIC .)
target_link_libraries(delve_rules PUBLIC talus::rules PRIVATE fmt::fmt nlohmann_json::nlohmann_json)

add_executable(delve)
talus_set_options(delve)
talus_build_quickly(delve)
target_sources(delve PRIVATE main.cpp)
talus_add_sources(delve view)
target_link_libraries(delve PRIVATE delve_rules talus::game fmt::fmt)
