# Builds one source of a target with libraries that a subproject may lack. Their headers are compiled
# in, but the libraries are loaded on first use and never linked: PROJ alone brings curl and some thirty
# others, which would slow the start of every program. So the installed package does not look for them.
# `group` is what talus_find_optional_library knows them by, and their names follow it.
function(talus_load_on_first_use target source group title)
    set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    target_link_libraries(${target} PRIVATE ${CMAKE_DL_LIBS})
    talus_find_optional_library(${group} problem)
    if(problem AND PROJECT_IS_TOP_LEVEL)
        message(FATAL_ERROR "${problem}")
    elseif(problem)
        message(STATUS "Talus is built without ${title}: ${problem}")
        return()
    endif()

    foreach(name IN LISTS ARGN)
        talus_runtime_file(${name} path)
        cmake_path(GET path PARENT_PATH folder)
        cmake_path(GET path FILENAME file)
        string(TOUPPER TALUS_${name} macro)
        set_property(SOURCE ${source} APPEND PROPERTY COMPILE_DEFINITIONS
            ${macro}_FILE="${file}" ${macro}_FOLDER="${folder}")
        if(NOT TALUS_${name}_INCLUDE_DIR IN_LIST CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES)
            set_property(SOURCE ${source} APPEND PROPERTY INCLUDE_DIRECTORIES ${TALUS_${name}_INCLUDE_DIR})
        endif()
    endforeach()
endfunction()
