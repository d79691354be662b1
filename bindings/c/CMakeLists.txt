file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(plybase_c SHARED ${sources})
plybase_compile_together(plybase_c ${sources})
set_target_properties(plybase_c PROPERTIES OUTPUT_NAME plybase EXPORT_NAME plybase SOVERSION 1
                      VERSION ${PROJECT_VERSION})
target_include_directories(plybase_c PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
target_link_libraries(plybase_c PRIVATE plybase_commands plybase_system_sqlite)
target_link_options(plybase_c PRIVATE LINKER:--as-needed
                    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)

install(FILES plybase.h TYPE INCLUDE)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Plybase)
install(TARGETS plybase_c EXPORT Plybase INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT Plybase NAMESPACE Plybase:: FILE PlybaseConfig.cmake DESTINATION ${package_folder})
include(CMakePackageConfigHelpers)
write_basic_package_version_file(PlybaseConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/PlybaseConfigVersion.cmake DESTINATION ${package_folder})

# Its paths are relative to itself, so that an installation can be moved.
file(RELATIVE_PATH include_from_lib ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(plybase.pc.in plybase.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/plybase.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
