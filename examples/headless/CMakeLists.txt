cmake_minimum_required(VERSION 3.25)
project(headless LANGUAGES CXX)

find_package(talus REQUIRED COMPONENTS world)

add_executable(headless main.cpp)
target_link_libraries(headless PRIVATE talus::world)
