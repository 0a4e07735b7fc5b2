cmake_minimum_required(VERSION 3.25)
project(hello LANGUAGES CXX)

set(TALUS_GIT_URL "" CACHE STRING "Fetch and build Talus from here, instead of finding it installed")
set(TALUS_GIT_TAG main CACHE STRING "The branch, tag or commit to fetch")

if(TALUS_GIT_URL)
    include(FetchContent)
    FetchContent_Declare(talus GIT_REPOSITORY ${TALUS_GIT_URL} GIT_TAG ${TALUS_GIT_TAG})
    FetchContent_MakeAvailable(talus)
else()
    find_package(talus REQUIRED COMPONENTS app)
endif()

add_executable(hello main.cpp)
target_link_libraries(hello PRIVATE talus::app)
