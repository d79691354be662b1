plybase_library(plybase_builder gpu/no_cuda.cpp mpi/mpi_cluster.cpp programs/command_line.cpp)
# Highway includes this file again for each kind of processor.
set_source_files_properties(kernels/kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(plybase_builder PUBLIC plybase_schema plybase_search
                      PRIVATE TBB::tbb PkgConfig::highway)

target_include_directories(plybase_builder SYSTEM PRIVATE ${rapidjson_INCLUDE_DIR})

if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=")
  # RapidJSON 1.1.0 adds to a null pointer to find out that its stack is empty.
  set_source_files_properties(graph/graph_file.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                              SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS -fno-sanitize=pointer-overflow)
endif()

# Each sub-folder uses only those before it, and "." is this folder. The build checks that.
set(order shards,kernels,cluster,storage,plan,backend,forward,backward,cpu,gpu,output,book,graph,.,programs,mpi)
file(GLOB_RECURSE checked CONFIGURE_DEPENDS *.h *.cpp *.cu)
add_custom_command(
  OUTPUT order-checked
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR} -DORDER=${order} -P
          ${PROJECT_SOURCE_DIR}/cmake/CheckOrder.cmake
  COMMAND ${CMAKE_COMMAND} -E touch order-checked
  DEPENDS ${checked}
  COMMENT "Checking the order of the builder's folders")
target_sources(plybase_builder PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/order-checked)

if(PLYBASE_CUDA)
  # With its machine code, each architecture brings code that a driver can compile for later cards.
  set(CMAKE_CUDA_ARCHITECTURES 80 90 CACHE STRING "The GPUs to compile for")
  enable_language(CUDA)
  # Debian 12's CMake is a release too old to know this option of nvcc's.
  set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)
  set(CMAKE_CUDA20_EXTENSION_COMPILE_OPTION -std=c++20)
  add_library(plybase_cuda OBJECT gpu/cuda_device.cu)
  set_target_properties(plybase_cuda PROPERTIES CUDA_RUNTIME_LIBRARY Static COMPILE_OPTIONS "")
  # A fused multiply-add would change digests.
  target_compile_options(plybase_cuda PRIVATE --expt-relaxed-constexpr --fmad=false -lineinfo)
  target_include_directories(plybase_cuda PRIVATE ${PROJECT_BINARY_DIR}/include/builder ${PROJECT_BINARY_DIR}/include/games)
  target_link_libraries(plybase_builder PRIVATE plybase_cuda)
else()
  target_sources(plybase_builder PRIVATE gpu/no_cuda.cpp)
endif()

add_library(plybase_build_command OBJECT programs/command_line.cpp)
target_link_libraries(plybase_build_command PUBLIC plybase_builder plybase_terminal)
add_executable(plybase-build programs/main.cpp)
target_link_libraries(plybase-build PRIVATE plybase_build_command plybase_system_sqlite)
install(TARGETS plybase-build)

if(PLYBASE_MPI AND NOT PLYBASE_WHEEL)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI 3 COMPONENTS CXX)
endif()
if(MPI_FOUND)
  add_library(plybase_mpi STATIC mpi/mpi_cluster.cpp)
  target_link_libraries(plybase_mpi PUBLIC plybase_builder MPI::MPI_CXX)
  add_executable(plybase-build-mpi mpi/main.cpp)
  target_link_libraries(plybase-build-mpi PRIVATE plybase_build_command plybase_system_sqlite plybase_mpi)
  # It belongs to a cluster's own MPI, so the packages leave it out.
  install(TARGETS plybase-build-mpi COMPONENT mpi EXCLUDE_FROM_ALL)
endif()
