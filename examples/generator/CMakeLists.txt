cmake_minimum_required(VERSION 3.25)
project(generator LANGUAGES CXX)

find_package(talus REQUIRED COMPONENTS app)

add_executable(generator main.cpp)
target_link_libraries(generator PRIVATE talus::app)
