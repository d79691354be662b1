if(EMSCRIPTEN)
  plybase_library(plybase_search exact/weights/embedded.cpp)
else()
  plybase_library(plybase_search exact/weights/fetched.cpp)
endif()
file(GLOB weights exact/weights/*.nnue)
set_source_files_properties(
  exact/weights/embedded.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON OBJECT_DEPENDS "${weights}"
             COMPILE_DEFINITIONS PLYBASE_WEIGHTS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/exact/weights")
target_link_libraries(plybase_search PUBLIC plybase_notation)
# Alone, so that nothing else uses up the compiler's budget for inlining.
set_source_files_properties(exact/connect_four_prover.cpp exact/line_prover.cpp
                            exact/mnk_prover.cpp exact/othello_prover.cpp
                            random/playout_kernels.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# Wide vectors never cross a call, since all that takes them is inlined.
target_compile_options(plybase_search PUBLIC -Wno-psabi)

if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  add_executable(fit_network EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/scripts/fit_network/main.cpp)
  set_target_properties(fit_network PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  target_compile_options(fit_network PRIVATE -march=x86-64-v3 -ffp-contract=fast)
  target_link_libraries(fit_network PRIVATE plybase_search)
endif()

# The network gains by WebAssembly's vectors. They cannot shift each lane on its own, as boards need.
if(EMSCRIPTEN)
  set_source_files_properties(exact/othello_prover.cpp PROPERTIES COMPILE_OPTIONS -msimd128
                              SKIP_PRECOMPILE_HEADERS ON)
endif()

# Its nodes are by far the largest: see exact/lanes.h.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=")
  set_source_files_properties(exact/othello_prover.cpp PROPERTIES COMPILE_DEFINITIONS PLYBASE_SANITIZED)
endif()
