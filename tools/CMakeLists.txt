if(PROJECT_IS_TOP_LEVEL)
    add_executable(paint_atlas paint_atlas.cpp building_tiles.cpp farm_tiles.cpp
        furnishing_tiles.cpp natural_tiles.cpp volcanic_tiles.cpp)
    talus_set_options(paint_atlas)
    target_link_libraries(paint_atlas PRIVATE talus::world talus_internal)
    set_target_properties(paint_atlas PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    add_custom_target(atlas COMMAND paint_atlas ${PROJECT_SOURCE_DIR}/assets VERBATIM)
endif()
