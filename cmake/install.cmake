include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/tickwork)
# The installed command finds the libraries it was built with, and a shared libtickwork beside it.
set_target_properties(tickwork tickwork_cli PROPERTIES
    INSTALL_RPATH "$ORIGIN/../${CMAKE_INSTALL_LIBDIR}" INSTALL_RPATH_USE_LINK_PATH ON)

install(TARGETS tickwork EXPORT tickwork INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(TARGETS tickwork_cli)
install(DIRECTORY include/tickwork TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)
install(EXPORT tickwork NAMESPACE tickwork:: FILE targets.cmake DESTINATION ${package_folder})

get_target_property(library_type tickwork TYPE)
configure_file(cmake/tickwork-config.cmake.in tickwork-config.cmake @ONLY)
write_basic_package_version_file(tickwork-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES
    cmake/dependencies.cmake
    ${PROJECT_BINARY_DIR}/tickwork-config.cmake
    ${PROJECT_BINARY_DIR}/tickwork-config-version.cmake
    DESTINATION ${package_folder})
