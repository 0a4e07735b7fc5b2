cmake_minimum_required(VERSION 3.25)
project(sdl_host LANGUAGES CXX)

find_package(talus REQUIRED COMPONENTS render)
find_package(SDL2 REQUIRED)
find_package(OpenGL REQUIRED)

add_executable(sdl_host main.cpp ring.cpp)
target_link_libraries(sdl_host PRIVATE talus::render SDL2::SDL2 OpenGL::GL)
