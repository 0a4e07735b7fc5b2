cmake_minimum_required(VERSION 3.25)
project(harbour LANGUAGES CXX)

find_package(talus REQUIRED COMPONENTS game net)

add_executable(harbour main.cpp)
target_link_libraries(harbour PRIVATE talus::game talus::net)
