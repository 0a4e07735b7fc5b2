cmake_minimum_required(VERSION 3.25)
project(effects LANGUAGES CXX)

find_package(talus REQUIRED COMPONENTS app)

add_executable(effects main.cpp)
target_link_libraries(effects PRIVATE talus::app)
