cmake_minimum_required(VERSION 3.25)
project(tutorial LANGUAGES CXX)

find_package(talus REQUIRED COMPONENTS app)

add_executable(tutorial main.cpp)
target_link_libraries(tutorial PRIVATE talus::app)

# The game as it stands half way through docs/cpp/tutorial.md.
add_executable(walk walk.cpp)
target_link_libraries(walk PRIVATE talus::app)
