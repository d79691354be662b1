cmake_minimum_required(VERSION 3.22)
project(
  plybase
  VERSION 1.0.0
  DESCRIPTION "Exact values for every position of small board games"
  LANGUAGES CXX)

option(PLYBASE_TESTS "Build the tests and the benchmark's baseline" ON)
set(PLYBASE_COMPILE_BY folder CACHE STRING "What compiles as one unit: file, folder or target")
option(PLYBASE_MPI "Build plybase-build-mpi, if MPI is found" ON)
option(PLYBASE_CUDA "Build the GPU back end, which needs the CUDA toolkit" OFF)
option(PLYBASE_WHEEL "Build for the Python wheel, which carries its shared libraries" OFF)

include(GNUInstallDirs)
if(EMSCRIPTEN)
  include(cmake/WebAssembly.cmake)
else()
  include(cmake/Dependencies.cmake)
endif()
include(cmake/Notices.cmake)
include(cmake/Targets.cmake)

# Each folder uses only those above it.
add_subdirectory(base)
add_subdirectory(games)
add_subdirectory(notation)
add_subdirectory(search)
add_subdirectory(schema)
add_subdirectory(options)
add_subdirectory(lookup)
add_subdirectory(analysis)
add_subdirectory(commands)
if(EMSCRIPTEN)
  add_subdirectory(bindings/js)
  return()
endif()
add_subdirectory(terminal)
add_subdirectory(builder)
add_subdirectory(web)
add_subdirectory(query)
add_subdirectory(bindings)
add_subdirectory(data)
add_subdirectory(packaging)

if(PLYBASE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
