# The default database, built afresh and put where the programs look for it.
get_filename_component(folder ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${data_from_bin}/plybase ABSOLUTE)
set(database ${folder}/plybase.sqlite)

add_custom_command(
  OUTPUT ${database}
  COMMAND ${CMAKE_COMMAND} -E make_directory ${folder}
  COMMAND ${CMAKE_COMMAND} -E rm -f ${database}
  COMMAND plybase-build --quiet -o ${database}
  DEPENDS plybase-build
  COMMENT "Solving tictactoe and othello-4x4")
add_custom_target(default_database ALL DEPENDS ${database})
install(FILES ${database} DESTINATION ${CMAKE_INSTALL_DATADIR}/plybase)

# The opening books take hours to build, so the repository holds them.
file(GLOB books CONFIGURE_DEPENDS books/*.sqlite)
file(MAKE_DIRECTORY ${folder})
foreach(book ${books})
  configure_file(${book} ${folder}/ COPYONLY)
endforeach()
install(FILES ${books} DESTINATION ${CMAKE_INSTALL_DATADIR}/plybase)
