cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES CXX)

find_package(talus REQUIRED COMPONENTS game)

add_executable(game main.cpp)
target_link_libraries(game PRIVATE talus::game)
