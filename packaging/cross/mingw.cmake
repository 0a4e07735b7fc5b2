# A toolchain file for 64-bit Windows, with the libraries that `windows-libraries` builds.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)

include(${CMAKE_CURRENT_LIST_DIR}/cache.cmake)
list(APPEND CMAKE_FIND_ROOT_PATH "${talus_cache}/windows" /usr/x86_64-w64-mingw32)
list(APPEND CMAKE_SYSTEM_PREFIX_PATH /)
set(ENV{PKG_CONFIG_LIBDIR} "${talus_cache}/windows/lib/pkgconfig")
set(OPENSSL_USE_STATIC_LIBS ON)
