include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/tickwork)
install(TARGETS tickwork EXPORT tickwork INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(TARGETS tickwork_cli)
install(DIRECTORY include/tickwork TYPE INCLUDE)
install(FILES LICENSE README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)
install(DIRECTORY examples/platformer/ DESTINATION ${CMAKE_INSTALL_DATADIR}/tickwork/demo)

# The build tree is laid out like an installed one, so that find_package finds either.
get_target_property(library_type tickwork TYPE)
configure_file(cmake/tickwork-config.cmake.in ${package_folder}/tickwork-config.cmake @ONLY)
configure_file(cmake/dependencies.cmake ${package_folder}/dependencies.cmake COPYONLY)
write_basic_package_version_file(${package_folder}/tickwork-config-version.cmake COMPATIBILITY SameMinorVersion)
export(EXPORT tickwork NAMESPACE tickwork:: FILE ${package_folder}/targets.cmake)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_DATADIR}/tickwork)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/examples/platformer
    ${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_DATADIR}/tickwork/demo SYMBOLIC)

install(EXPORT tickwork NAMESPACE tickwork:: FILE targets.cmake DESTINATION ${package_folder})
foreach(name tickwork-config tickwork-config-version dependencies)
    install(FILES ${PROJECT_BINARY_DIR}/${package_folder}/${name}.cmake DESTINATION ${package_folder})
endforeach()

set(pc_requires "libhwy pugixml zlib libzstd libpng libjpeg freetype2 harfbuzz sndfile libxxhash")
if(TICKWORK_SDL)
    string(APPEND pc_requires " sdl3")
endif()
file(RELATIVE_PATH pc_to_prefix /${CMAKE_INSTALL_LIBDIR}/pkgconfig /)
configure_file(cmake/tickwork.pc.in tickwork.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/tickwork.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_VENDOR Tickwork)
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
include(CPack)
