set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_CONTACT "The Talus project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "voxel engine library, with a sandbox")
set(CPACK_PACKAGE_DESCRIPTION
"Talus gives a C++ program an endless, editable, lit block world that can be
seen to the horizon. This package holds the programs, the static libraries,
their headers and the CMake package.")
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/compress-manuals.cmake)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "cmake (>= 3.25), g++ | c++-compiler")

set(loaded_at_run_time
    fonts-dejavu-core libegl1 libegl-mesa0 libgl1 libgl1-mesa-dri libglx-mesa0 libgeotiff5 libproj25
    libfontconfig1 libfreetype6 libfribidi0 libharfbuzz0b libpq5 libtiff6 libzip4)
set(wanted_by_find_package
    libabsl-dev libepoxy-dev libexpected-dev libfmt-dev libglfw3-dev libhwy-dev libimgui-dev
    libspng-dev libsqlite3-dev libstb-dev libtinygltf-dev libtomlplusplus-dev
    libzstd-dev zlib1g-dev
    libogg-dev libopenal-dev libsndfile1-dev libssl-dev liblua5.4-dev libvorbis-dev
    libdeflate-dev libdraco-dev liblz4-dev libmeshoptimizer-dev)
string(JOIN ", " CPACK_DEBIAN_PACKAGE_DEPENDS ${loaded_at_run_time} ${wanted_by_find_package})

include(CPack)
