cmake_minimum_required(VERSION 3.25)
project(sound LANGUAGES CXX)

find_package(talus REQUIRED COMPONENTS audio)

add_executable(sound main.cpp)
target_link_libraries(sound PRIVATE talus::audio)
