foreach(program plybase plybase-build)
  set(page ${CMAKE_CURRENT_BINARY_DIR}/${program}.1)
  add_custom_command(
    OUTPUT ${page}
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/write-man-page $<TARGET_FILE:${program}> ${page}
    DEPENDS ${program} write-man-page)
  add_custom_target(${program}_man_page ALL DEPENDS ${page})
  install(FILES ${page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES completion.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions
          RENAME ${program})
endforeach()

install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md TYPE DOC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs TYPE DOC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/examples TYPE DOC USE_SOURCE_PERMISSIONS
        PATTERN __pycache__ EXCLUDE)

# These are compiled in, and the wheel also carries the shared libraries.
set(bundled Boost rapidjson-dev nlohmann-json3-dev libfmt-dev libhwy-dev libtbb-dev)
if(PLYBASE_WHEEL)
  list(APPEND bundled libsqlite3-0 libzstd1 libxxhash0 libutf8proc-dev libcsv-dev libstdc++6)
endif()
plybase_write_notices(${CMAKE_CURRENT_BINARY_DIR}/THIRD-PARTY-NOTICES.txt ${bundled})
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/THIRD-PARTY-NOTICES.txt TYPE DOC)

if(PLYBASE_WHEEL)
  install(TARGETS plybase plybase-build plybase_c RUNTIME_DEPENDENCY_SET needed
          RUNTIME COMPONENT wheel LIBRARY COMPONENT wheel)
  # Every Linux has these, and they must be the system's own.
  install(RUNTIME_DEPENDENCY_SET needed COMPONENT wheel DIRECTORIES ${PLYBASE_WHEEL_LIBRARIES}
          PRE_EXCLUDE_REGEXES "^(ld-.*|lib(c|m|dl|rt|pthread|gcc_s|z|stdc\\+\\+))\\.so")
  install(DIRECTORY ${PROJECT_BINARY_DIR}/share/plybase TYPE DATA COMPONENT wheel)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/THIRD-PARTY-NOTICES.txt DESTINATION ${SKBUILD_METADATA_DIR}
          COMPONENT wheel)
  install(SCRIPT ResolveLinks.cmake COMPONENT wheel)
endif()

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "Plybase maintainers")
set(CPACK_PACKAGE_DESCRIPTION
    "A solver that writes a whole game into one SQLite file, and a tool to query it.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Cairo is loaded at run time, where dpkg-shlibdeps does not see it.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libcairo2")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "sqlite3, graphviz")
include(CPack)
