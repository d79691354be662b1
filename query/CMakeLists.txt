plybase_library(plybase_query)
# Cairo is loaded only when a picture is drawn: see drawing/canvas.cpp.
target_include_directories(plybase_query SYSTEM PRIVATE ${cairo_INCLUDE_DIRS})
target_link_libraries(plybase_query PUBLIC plybase_commands plybase_terminal
                      PRIVATE plybase_web ${CMAKE_DL_LIBS})

add_executable(plybase main.cpp)
target_link_libraries(plybase PRIVATE plybase_query plybase_system_sqlite)
install(TARGETS plybase)
