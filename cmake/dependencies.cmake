# Finds the libraries that Talus uses. The build and the installed package both read this file.

macro(talus_need_package package debian_package)
    find_package(${package} ${ARGN} QUIET)
    if(NOT ${package}_FOUND)
        list(APPEND missing "${package} (${debian_package})")
    endif()
endmacro()

# Makes talus_deps::<name> of a library that has no CMake package, or a different one on each system.
macro(talus_need_library name debian_package header)
    find_path(TALUS_${name}_INCLUDE_DIR ${header} PATH_SUFFIXES ${name})
    find_library(TALUS_${name}_LIBRARY NAMES ${name} ${ARGN})
    mark_as_advanced(TALUS_${name}_INCLUDE_DIR TALUS_${name}_LIBRARY)
    if(NOT TALUS_${name}_INCLUDE_DIR OR NOT TALUS_${name}_LIBRARY)
        list(APPEND missing "${name} (${debian_package})")
    elseif(NOT TARGET talus_deps::${name})
        add_library(talus_deps::${name} UNKNOWN IMPORTED)
        set_target_properties(talus_deps::${name} PROPERTIES
            IMPORTED_LOCATION "${TALUS_${name}_LIBRARY}"
            INTERFACE_INCLUDE_DIRECTORIES "${TALUS_${name}_INCLUDE_DIR}")
    endif()
endmacro()

# Sets `problem` to what the part (world, render or app) lacks, or to nothing. Each part also needs
# those before it, but audio needs only world.
# With SOURCES, this includes what only compiling it takes.
function(talus_find_dependencies part problem)
    set(missing "")
    if(part STREQUAL "world")
        talus_need_package(absl libabsl-dev)
        talus_need_package(fmt libfmt-dev)
        talus_need_package(hwy libhwy-dev)
        talus_need_package(Iconv libc6-dev)
        talus_need_package(Threads libc6-dev)
        talus_need_package(TIFF libtiff-dev 4.5)
        talus_need_package(tl-expected libexpected-dev)
        talus_need_package(tomlplusplus libtomlplusplus-dev)
        talus_need_package(ZLIB zlib1g-dev)
        talus_need_library(spng libspng-dev spng.h)
        talus_need_library(sqlite3 libsqlite3-dev sqlite3.h)
        talus_need_library(tinygltf libtinygltf-dev tiny_gltf.h)
        # Outside Debian, stb_image comes inside TinyGLTF.
        talus_need_library(stb libstb-dev stb_image.h tinygltf)
        talus_need_library(zstd libzstd-dev zstd.h)
    elseif(part STREQUAL "audio")
        talus_need_library(openal libopenal-dev AL/alext.h OpenAL32)
        talus_need_library(ogg libogg-dev ogg/ogg.h)
        talus_need_library(sndfile libsndfile1-dev sndfile.h)
        talus_need_library(vorbis libvorbis-dev vorbis/codec.h)
    elseif(part STREQUAL "render")
        talus_need_library(epoxy libepoxy-dev epoxy/gl.h)
        if("SOURCES" IN_LIST ARGN)
            talus_need_package(glm libglm-dev)
        endif()
    elseif(part STREQUAL "app")
        talus_need_package(glfw3 libglfw3-dev)
        talus_need_library(imgui libimgui-dev imgui.h)
        if(TARGET talus_deps::imgui)
            # Debian's is a static library that calls into stb.
            set_target_properties(talus_deps::imgui PROPERTIES INTERFACE_LINK_LIBRARIES talus_deps::stb)
        endif()
    endif()
    list(JOIN missing ", " missing)
    if(missing)
        set(missing "talus::${part} needs these, named with their Debian packages: ${missing}")
    endif()
    set(${problem} "${missing}" PARENT_SCOPE)
endfunction()

# Libraries that only some kinds of file need. A subproject does without those that are missing, and
# then refuses such files. Each is talus_deps::<name>, and defines TALUS_HAS_<NAME> in talus::world.
set(talus_optional_libraries draco meshoptimizer)

# Sets `problem` as talus_find_dependencies does, for one of them.
function(talus_find_optional_library name problem)
    set(missing "")
    if(name STREQUAL "draco")
        set(purpose "glTF that is compressed with Draco")
        talus_need_library(draco libdraco-dev draco/draco_features.h)
        # Draco's shared library exports its own TinyGLTF and stb_image, of other versions. The
        # first definition wins, so this makes CMake link ours before it.
        if(TARGET talus_deps::draco)
            set_target_properties(talus_deps::stb talus_deps::tinygltf PROPERTIES
                INTERFACE_LINK_LIBRARIES talus_deps::draco)
        endif()
    elseif(name STREQUAL "meshoptimizer")
        set(purpose "glTF that is compressed with meshopt")
        talus_need_library(meshoptimizer libmeshoptimizer-dev meshoptimizer.h)
    elseif(name STREQUAL "geotiff")
        # These are not linked, so loaded.cmake asks for them, and the list above does not.
        set(purpose "the coordinates and units of heightmaps")
        talus_need_library(geotiff libgeotiff-dev geo_normalize.h)
        talus_need_library(proj libproj-dev proj.h)
    elseif(name STREQUAL "fonts")
        # Nor are these.
        set(purpose "fonts")
        find_path(TALUS_freetype_INCLUDE_DIR ft2build.h PATH_SUFFIXES freetype2)
        talus_need_library(freetype libfreetype-dev ft2build.h)
        talus_need_library(harfbuzz libharfbuzz-dev hb.h)
        talus_need_library(fribidi libfribidi-dev fribidi.h)
        talus_need_library(fontconfig libfontconfig-dev fontconfig/fontconfig.h)
    endif()
    if("SOURCES" IN_LIST ARGN AND name MATCHES "^(draco|meshoptimizer)$")
        talus_need_package(nlohmann_json nlohmann-json3-dev)
    endif()
    list(JOIN missing ", " missing)
    if(missing)
        set(missing "reading ${purpose} needs these, named with their Debian packages: ${missing}")
    endif()
    set(${problem} "${missing}" PARENT_SCOPE)
endfunction()
