cmake_minimum_required(VERSION 3.25)
project(shipped LANGUAGES CXX)

set(TALUS_SOURCES "" CACHE PATH "Build Talus from this folder, as one must for Windows")
if(TALUS_SOURCES)
    add_subdirectory(${TALUS_SOURCES} talus)
else()
    find_package(talus REQUIRED COMPONENTS app)
endif()

add_executable(shipped main.cpp)
target_link_libraries(shipped PRIVATE talus::app)
talus_package_game(shipped ASSETS assets)
