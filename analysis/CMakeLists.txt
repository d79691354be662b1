plybase_library(plybase_analysis)
target_link_libraries(plybase_analysis PUBLIC plybase_lookup PRIVATE TBB::tbb Boost::headers)
