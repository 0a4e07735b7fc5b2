cmake_minimum_required(VERSION 3.25)
project(airship LANGUAGES CXX)

find_package(talus REQUIRED COMPONENTS app)

add_executable(airship main.cpp)
target_link_libraries(airship PRIVATE talus::app)
