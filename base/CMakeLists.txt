if(EMSCRIPTEN)
  plybase_library(plybase_base platform/linux.cpp)
else()
  plybase_library(plybase_base platform/webassembly.cpp)
endif()
target_link_libraries(plybase_base PUBLIC fmt::fmt
                      PRIVATE PkgConfig::utf8proc nlohmann_json::nlohmann_json Boost::headers Threads::Threads
                      ${CMAKE_DL_LIBS})
