plybase_library(plybase_base)
target_link_libraries(plybase_base PUBLIC fmt::fmt
                      PRIVATE PkgConfig::utf8proc nlohmann_json::nlohmann_json Boost::headers Threads::Threads)
