# The language level and warnings of one of our own targets. Nothing here reaches its users.
function(talus_set_options target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    set_target_properties(${target} PROPERTIES
        CXX_EXTENSIONS OFF
        COMPILE_WARNING_AS_ERROR ${TALUS_WARNINGS_AS_ERRORS})
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 /fp:precise /utf-8 /bigobj /Zc:preprocessor)
    else()
        # Generated land must be the same on every machine, so products are never fused into sums.
        target_compile_options(${target} PRIVATE
            -ffp-contract=off -fno-math-errno
            -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
            -Wno-missing-field-initializers)
        # GCC 12 reports overlaps in std::string that cannot happen, and reads of the unused
        # member of a union, as in absl::InlinedVector.
        target_compile_options(${target} PRIVATE
            "$<$<CXX_COMPILER_ID:GNU>:-Wno-restrict;-Wno-maybe-uninitialized>")
        # GCC would spend a twentieth of a batch's time collecting garbage, to save little memory.
        target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=393216>)
    endif()
    if(WIN32)
        target_compile_definitions(${target} PRIVATE NOMINMAX WIN32_LEAN_AND_MEAN _WIN32_WINNT=0x0A00
            _CRT_SECURE_NO_WARNINGS)
        get_target_property(type ${target} TYPE)
        if(type STREQUAL "EXECUTABLE")
            talus_use_utf8(${target})
        endif()
    endif()
    if(MINGW)
        # GCC does not align Windows' stack for the AVX vectors that it spills there.
        target_compile_options(${target} PRIVATE -Wa,-mbig-obj,-muse-unaligned-vector-move)
        # It also trusts an inline function to spare the registers that its own copy spares, though
        # the linker may keep another's. So this one reaches users.
        target_compile_options(${target} PUBLIC $<$<CXX_COMPILER_ID:GNU>:-fno-ipa-ra>)
    endif()
    talus_build_in_batches(${target})
endfunction()

# Most of a build goes on library headers, so the sources of a folder are compiled as one unit. One
# file's private names may then shadow another's, and GCC takes each for a header, both harmlessly.
function(talus_build_in_batches target)
    if(NOT DEFINED CMAKE_UNITY_BUILD)
        set_target_properties(${target} PROPERTIES UNITY_BUILD ON)
    endif()
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
    cmake_language(EVAL CODE "cmake_language(DEFER CALL talus_group_by_folder ${target})")
    if(NOT MSVC)
        target_compile_options(${target} PRIVATE "$<$<BOOL:$<TARGET_PROPERTY:UNITY_BUILD>>:-Wno-shadow;$<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>>")
    endif()
endfunction()

function(talus_group_by_folder target)
    get_target_property(sources ${target} SOURCES)
    foreach(source IN LISTS sources)
        cmake_path(ABSOLUTE_PATH source)
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
        # Folders within a folder share its headers, but each format has a library of its own.
        string(REGEX MATCH "^(src/formats/[^/]+|src/[^/]+|apps/[^/]+|.+)" folder ${folder})
        string(MAKE_C_IDENTIFIER ${folder} group)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endforeach()
endfunction()

# One of the three libraries, as talus_<part> and talus::<part>.
function(talus_add_library part)
    set(target talus_${part})
    add_library(${target} STATIC)
    add_library(talus::${part} ALIAS ${target})
    talus_set_options(${target})
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${part})
    target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:talus_internal>)
    # It may go into a user's shared library. Without the flag, GCC would then stop inlining.
    if(NOT DEFINED CMAKE_POSITION_INDEPENDENT_CODE)
        set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    endif()
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
    # A parent project compiles only the parts that it links.
    if(NOT PROJECT_IS_TOP_LEVEL AND NOT TALUS_INSTALL)
        set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
    endif()
endfunction()

# Lowers a release build to -O1, for code that is not hot, or to LEVEL. With BATCHES, it lowers only
# those: each is a folder's path with underscores for slashes.
function(talus_build_quickly target)
    cmake_parse_arguments(arg "" LEVEL BATCHES LEVEL 1 ${ARGN})
    set(option $<$<AND:$<CONFIG:Release>,$<NOT:$<BOOL:${MSVC}>>>:-O${arg_LEVEL}>)
    if(NOT arg_BATCHES)
        target_compile_options(${target} PRIVATE ${option})
    endif()
    foreach(batch IN LISTS arg_BATCHES)
        set_property(SOURCE ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir/Unity/unity_${batch}_cxx.cxx
            APPEND PROPERTY COMPILE_OPTIONS ${option})
    endforeach()
endfunction()

# Adds every source file in the named folders, and in the folders within them.
function(talus_add_sources target)
    list(TRANSFORM ARGN APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
    target_sources(${target} PRIVATE ${sources})
    foreach(source IN LISTS sources)
        # These include themselves, once for each SIMD target.
        file(STRINGS ${source} dispatches REGEX "foreach_target" LIMIT_COUNT 1)
        if(dispatches)
            set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
        endif()
    endforeach()
endfunction()

# Compiles files into a target, as `std::string_view talus::<function>(std::string_view name)`.
# After ROOT FOLDER, the names are paths from that folder.
function(talus_embed target function)
    cmake_parse_arguments(arg "" ROOT "" ${ARGN})
    set(source ${CMAKE_CURRENT_BINARY_DIR}/embedded_${function}.cpp)
    set(script ${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
    add_custom_command(OUTPUT ${source}
        COMMAND ${CMAKE_COMMAND} -DOUTPUT=${source} -DFUNCTION=${function} -DROOT=${arg_ROOT}
                "-DFILES=${arg_UNPARSED_ARGUMENTS}" -P ${script}
        DEPENDS ${arg_UNPARSED_ARGUMENTS} ${script}
        VERBATIM)
    target_sources(${target} PRIVATE ${source})
    set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
