plybase_library(plybase_builder)
# Highway includes this file again for each kind of processor.
set_source_files_properties(cpu/kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(plybase_builder PUBLIC plybase_schema plybase_search
                      PRIVATE TBB::tbb PkgConfig::highway)

add_executable(plybase-build main.cpp)
target_link_libraries(plybase-build PRIVATE plybase_builder plybase_terminal plybase_system_sqlite)
install(TARGETS plybase-build)
