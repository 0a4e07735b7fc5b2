cmake_minimum_required(VERSION 3.25)
project(entities LANGUAGES CXX)

find_package(talus REQUIRED COMPONENTS world)

add_executable(entities main.cpp)
target_link_libraries(entities PRIVATE talus::world)
