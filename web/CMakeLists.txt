file(GLOB sources CONFIGURE_DEPENDS server/*.cpp)
add_library(plybase_web STATIC ${sources})
plybase_expose_folder(plybase_web)
plybase_compile_together(plybase_web ${sources})
target_link_libraries(plybase_web PUBLIC plybase_commands PRIVATE Boost::headers Threads::Threads)
# Beast takes twice as long to compile fully optimised, and a request's time goes elsewhere.
target_compile_options(plybase_web PRIVATE -O1)
# The coroutines of Boost 1.74's Asio do not compile with GCC 12, and nothing here uses them.
target_compile_definitions(plybase_web PRIVATE BOOST_ASIO_DISABLE_CO_AWAIT)

# The page goes beside the shipped games, where `plybase serve` looks for it.
get_filename_component(folder ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${data_from_bin}/plybase/explorer ABSOLUTE)
file(GLOB page CONFIGURE_DEPENDS explorer/page/*)
foreach(file ${page})
  get_filename_component(name ${file} NAME)
  configure_file(${file} ${folder}/${name} COPYONLY)
endforeach()
install(FILES ${page} DESTINATION ${CMAKE_INSTALL_DATADIR}/plybase/explorer)
