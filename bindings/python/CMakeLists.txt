# The package as the wheel has it, made of links, for PYTHONPATH=build/python.
set(package ${PROJECT_BINARY_DIR}/python/plybase)
file(MAKE_DIRECTORY ${package}/native)
file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/plybase plybase/*.py plybase/py.typed)
foreach(module ${modules})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/plybase/${module} ${package}/${module} SYMBOLIC)
endforeach()
file(CREATE_LINK ${CMAKE_RUNTIME_OUTPUT_DIRECTORY} ${package}/native/bin SYMBOLIC)
file(CREATE_LINK ${CMAKE_LIBRARY_OUTPUT_DIRECTORY} ${package}/native/lib SYMBOLIC)
