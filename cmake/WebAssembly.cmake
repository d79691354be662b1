# The libraries of Dependencies.cmake, from the sources and headers that scripts/build-npm puts in
# PLYBASE_TOOLS.
enable_language(C)
set(sources ${PLYBASE_TOOLS}/sources)
add_compile_options(-fwasm-exceptions "$<$<COMPILE_LANGUAGE:CXX>:-fexperimental-library>")
add_link_options(-fwasm-exceptions)

# That folder also has headers for the machine itself, so only these may be seen.
set(headers ${PROJECT_BINARY_DIR}/headers)
file(MAKE_DIRECTORY ${headers})
foreach(name boost fast_float fmt nlohmann xxhash.h)
  file(CREATE_LINK ${PLYBASE_TOOLS}/emscripten/include/${name} ${headers}/${name} SYMBOLIC)
endforeach()
find_path(system_headers rapidjson/encodedstream.h PATHS /usr/include REQUIRED NO_CMAKE_FIND_ROOT_PATH)
file(CREATE_LINK ${system_headers}/rapidjson ${headers}/rapidjson SYMBOLIC)
foreach(target fmt::fmt nlohmann_json::nlohmann_json Boost::headers PkgConfig::xxhash Threads::Threads)
  add_library(${target} INTERFACE IMPORTED)
  target_include_directories(${target} INTERFACE ${headers})
endforeach()
target_compile_definitions(fmt::fmt INTERFACE FMT_HEADER_ONLY)
target_compile_definitions(PkgConfig::xxhash INTERFACE XXH_INLINE_ALL)

function(plybase_c_library name alias folder)
  file(GLOB files ${ARGN})
  add_library(${name} STATIC ${files})
  target_include_directories(${name} SYSTEM PUBLIC ${folder})
  target_compile_options(${name} PRIVATE -Os -w)
  add_library(${alias} ALIAS ${name})
endfunction()

plybase_c_library(utf8proc PkgConfig::utf8proc ${sources}/utf8proc ${sources}/utf8proc/utf8proc.c)
plybase_c_library(zstd PkgConfig::zstd ${sources}/libzstd/lib ${sources}/libzstd/lib/common/*.c
                  ${sources}/libzstd/lib/compress/*.c ${sources}/libzstd/lib/decompress/*.c)
target_compile_definitions(zstd PRIVATE XXH_NAMESPACE=ZSTD_)
plybase_c_library(sqlite SQLite::SQLite3 ${sources}/sqlite3 ${sources}/sqlite3/sqlite3.c)
target_compile_definitions(sqlite PRIVATE SQLITE_THREADSAFE=0 SQLITE_OMIT_LOAD_EXTENSION SQLITE_OMIT_RANDOMNESS
                           SQLITE_OMIT_DEPRECATED SQLITE_DEFAULT_MEMSTATUS=0)
