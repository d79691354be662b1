plybase_library(plybase_games)
target_link_libraries(plybase_games PUBLIC fmt::fmt PRIVATE PkgConfig::utf8proc)
