# A user's project that puts talus::${PART} into a shared library.
cmake_minimum_required(VERSION 3.25)
project(shared_library LANGUAGES CXX)

if(SOURCES)
    add_subdirectory(${SOURCES} talus)
else()
    find_package(talus 0.1 REQUIRED COMPONENTS ${PART})
endif()

add_library(plugin SHARED plugin.cpp)
target_link_libraries(plugin PRIVATE $<LINK_LIBRARY:WHOLE_ARCHIVE,talus::${PART}>)
add_executable(shared_library main.cpp)
target_link_libraries(shared_library PRIVATE plugin)
