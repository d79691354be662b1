plybase_library(plybase_search)
target_link_libraries(plybase_search PUBLIC plybase_notation)
# Alone, so that nothing else uses up the compiler's budget for inlining.
set_source_files_properties(exact/connect_four_prover.cpp exact/line_prover.cpp
                            exact/mnk_prover.cpp exact/othello_prover.cpp
                            random/playout_kernels.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# Wide vectors never cross a call, since all that takes them is inlined.
target_compile_options(plybase_search PUBLIC -Wno-psabi)

# For scripts/fit_network.py.
add_executable(label_positions EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/scripts/label_positions.cpp)
set_target_properties(label_positions PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(label_positions PRIVATE plybase_search)

# The network gains by WebAssembly's vectors. They cannot shift each lane on its own, as boards need.
if(EMSCRIPTEN)
  set_source_files_properties(exact/othello_prover.cpp PROPERTIES COMPILE_OPTIONS -msimd128)
endif()
