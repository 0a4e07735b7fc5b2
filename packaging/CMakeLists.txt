include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/talus)
foreach(part IN LISTS talus_parts)
    install(TARGETS talus_${part} EXPORT talus_${part} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(EXPORT talus_${part} NAMESPACE talus:: FILE ${part}-targets.cmake DESTINATION ${package_dir})
endforeach()
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/talus TYPE INCLUDE)

# What compiles against one release compiles against every later one.
write_basic_package_version_file(talus-config-version.cmake COMPATIBILITY AnyNewerVersion)
file(CONFIGURE OUTPUT built-with.cmake CONTENT "set(talus_built_with @talus_built_with@)\n" @ONLY)
install(FILES ${PROJECT_SOURCE_DIR}/cmake/talus-config.cmake
    ${CMAKE_CURRENT_BINARY_DIR}/built-with.cmake
    ${PROJECT_SOURCE_DIR}/cmake/bundle.cmake
    ${PROJECT_SOURCE_DIR}/cmake/dependencies.cmake
    ${PROJECT_SOURCE_DIR}/cmake/package.cmake
    ${PROJECT_SOURCE_DIR}/LICENSE
    ${CMAKE_CURRENT_BINARY_DIR}/talus-config-version.cmake
    DESTINATION ${package_dir})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/cmake/windows DESTINATION ${package_dir})

set(doc_dir ${CMAKE_INSTALL_DATAROOTDIR}/doc/talus)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${doc_dir} RENAME copyright)
install(FILES ${PROJECT_SOURCE_DIR}/README.md DESTINATION ${doc_dir})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs ${PROJECT_SOURCE_DIR}/assets DESTINATION ${doc_dir})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/examples DESTINATION ${doc_dir} PATTERN build EXCLUDE)

add_custom_target(talus_programs)

function(talus_install_program name manual_section)
    add_dependencies(talus_programs ${name})
    install(TARGETS ${name})
    install(FILES ${name}.${manual_section} DESTINATION ${CMAKE_INSTALL_MANDIR}/man${manual_section})
    install(FILES ${name}.desktop DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/applications)
    install(FILES ${name}.svg DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/icons/hicolor/scalable/apps)
    # It must still find libraries that are not the system's.
    set_target_properties(${name} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
endfunction()

if(TARGET talus)
    talus_install_program(talus 1)
    install(DIRECTORY ${PROJECT_SOURCE_DIR}/mods/homestead DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/talus/mods)
endif()
# The server has a package of its own: `./dev package server`.
if(TARGET talus-server)
    set(alone COMPONENT server EXCLUDE_FROM_ALL)
    install(TARGETS talus-server ${alone})
    install(FILES talus-server.service DESTINATION lib/systemd/system ${alone})
    install(FILES server.toml DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/talus-server ${alone})
    install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/hosting DESTINATION ${doc_dir}-server ${alone})
    install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${doc_dir}-server RENAME copyright ${alone})
endif()
if(TARGET delve)
    talus_install_program(delve 6)
endif()

if(PROJECT_IS_TOP_LEVEL AND TARGET talus)
    set(top ${PROJECT_SOURCE_DIR})
    talus_package_game(talus NAME talus-${PROJECT_VERSION} PROGRAMS talus-server delve
        USES heightmaps postgresql MODS ${top}/mods/homestead
        ASSETS ${top}/README.md ${top}/LICENSE ${top}/docs ${top}/assets server.toml)
    if(NOT WIN32)
        include(deb.cmake)
    endif()
endif()
