cmake_minimum_required(VERSION 3.25)
project(items LANGUAGES CXX)

find_package(talus REQUIRED COMPONENTS game)

add_executable(items main.cpp)
target_link_libraries(items PRIVATE talus::game)
