cmake_minimum_required(VERSION 3.25)
project(together LANGUAGES CXX)

find_package(talus REQUIRED COMPONENTS game net)

add_executable(together main.cpp)
target_link_libraries(together PRIVATE talus::game talus::net)
