cmake_minimum_required(VERSION 3.25)
project(machine LANGUAGES CXX)

find_package(talus REQUIRED COMPONENTS world)

add_executable(machine main.cpp)
target_link_libraries(machine PRIVATE talus::world)
