find_package(Catch2 REQUIRED)
find_program(pytest NAMES pytest-3 pytest REQUIRED)

# unit/: the libraries, in process. A file is one ctest test, picked by its tag.
file(GLOB unit_tests CONFIGURE_DEPENDS unit/*_test.cpp)
add_executable(unit_tests unit/main.cpp unit/support.cpp ${unit_tests})
plybase_compile_together(unit_tests ${CMAKE_CURRENT_SOURCE_DIR}/unit/support.cpp ${unit_tests})
set_target_properties(unit_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(unit_tests PRIVATE plybase_builder plybase_query plybase_system_sqlite
                      PkgConfig::highway Catch2::Catch2)
# Catch2's macros take far longer to optimise than to run.
target_compile_options(unit_tests PRIVATE -O1)
set_source_files_properties(unit/main.cpp PROPERTIES COMPILE_OPTIONS "-O0;-fno-sanitize=all")
foreach(file ${unit_tests})
  get_filename_component(name ${file} NAME_WE)
  add_test(NAME unit/${name} COMMAND unit_tests --filenames-as-tags "[#${name}]")
  set_tests_properties(unit/${name} PROPERTIES FAIL_REGULAR_EXPRESSION "No tests ran")
endforeach()

# threads/: the C library from many threads. The preset `threads` runs it under ThreadSanitizer.
add_executable(threads_test threads/library_test.cpp)
set_target_properties(threads_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(threads_test PRIVATE plybase_c Threads::Threads)
add_test(NAME threads/library_test COMMAND threads_test ${PROJECT_SOURCE_DIR}/data/plybase.sqlite.zst
         ${CMAKE_CURRENT_SOURCE_DIR}/files/format-1-packed.sqlite)

# mpi/: the messages between ranks. programs/test_ranks.py launches it.
if(TARGET plybase_mpi)
  add_executable(mpi_cluster_test mpi/cluster_test.cpp)
  set_target_properties(mpi_cluster_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(mpi_cluster_test PRIVATE plybase_mpi plybase_system_sqlite)
endif()

# The query tool with its code for AVX2 as a build for debugging has it, where little is inlined.
if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize=")
  file(GLOB vector_code CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/search/exact/*_prover.cpp
       ${PROJECT_SOURCE_DIR}/search/random/*.cpp)
  add_executable(plybase-unoptimised ${PROJECT_SOURCE_DIR}/query/main.cpp ${vector_code})
  set_target_properties(plybase-unoptimised PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_compile_options(plybase-unoptimised PRIVATE -O0)
  target_link_libraries(plybase-unoptimised PRIVATE plybase_query plybase_system_sqlite)
endif()

# programs/: the real programs, on real files.
file(GLOB program_tests CONFIGURE_DEPENDS programs/test_*.py)
foreach(file ${program_tests})
  get_filename_component(name ${file} NAME_WE)
  set(runner ${pytest})
  if(name MATCHES "test_dialects|test_adapters|test_classics_python")
    # scripts/test makes it, with the libraries of requirements.txt.
    set(runner ${PROJECT_SOURCE_DIR}/build-venv/bin/python -m pytest)
  endif()
  add_test(NAME programs/${name} COMMAND ${runner} -q -p no:cacheprovider ${file})
  set_tests_properties(programs/${name} PROPERTIES ENVIRONMENT
                       "PLYBASE_BUILD_DIR=${PROJECT_BINARY_DIR};PYTHONPATH=${PROJECT_BINARY_DIR}/python;PYTHONDONTWRITEBYTECODE=1")
endforeach()
# The longest begin first, so that none runs alone at the end.
set_tests_properties(programs/test_ranks programs/test_bounds programs/test_large_builds programs/test_builder
                     programs/test_classics PROPERTIES COST 100)

# The baseline gets every advantage, so it is built for this very processor, and only on request.
add_executable(baseline EXCLUDE_FROM_ALL benchmark/baseline.cpp)
set_target_properties(baseline PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_compile_options(baseline PRIVATE -march=native)

add_custom_target(fuzzers)
foreach(name block policy position q_table records rules table transcript wthor)
  add_executable(fuzz_${name} EXCLUDE_FROM_ALL fuzz/${name}.cpp)
  set_target_properties(fuzz_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(fuzz_${name} PRIVATE plybase_query plybase_system_sqlite)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers fuzz_${name})
endforeach()
