set(library ${PROJECT_SOURCE_DIR}/bindings/c)
set(sources exports.cpp ${library}/boundary.cpp)
add_executable(native ${sources})
set_target_properties(native PROPERTIES UNITY_BUILD ON)
target_include_directories(native PRIVATE ${library})
target_link_libraries(native PRIVATE plybase_commands plybase_system_sqlite)
# No time is spent in these, and a page has to download them.
foreach(target plybase_notation plybase_options plybase_analysis plybase_commands)
  target_compile_options(${target} PRIVATE -Os)
  set_target_properties(${target} PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
endforeach()
set(functions _malloc _free _plybase_js_open _plybase_js_ask _plybase_message)
list(JOIN functions "," functions)
# Above -O1 the link runs Binaryen, and conda-forge's is too old for its own compiler.
# The glue for a worker needs nothing that Node.js lacks, since the package hands it the module.
target_link_options(native PRIVATE -O1 -sASSERTIONS=0 --no-entry -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web -sDYNAMIC_EXECUTION=0
                    -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=16MB -sSTACK_SIZE=4MB
                    -sEXPORTED_FUNCTIONS=${functions}
                    -sEXPORTED_RUNTIME_METHODS=FS,UTF8ToString,stringToNewUTF8,getValue)

# Bundlers find a file by the very text of its URL, so each is written out.
function(describe_part file result)
  get_filename_component(name ${file} NAME)
  file(SIZE ${file} bytes)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  set(${result} "{ path: \"games/${name}\", bytes: ${bytes}, locate: () => new URL(\"./games/${name}\", import.meta.url) }"
      PARENT_SCOPE)
endfunction()
describe_part(${PROJECT_SOURCE_DIR}/data/plybase.sqlite.zst small_games)
file(GLOB files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/data/books/*.sqlite
     ${PROJECT_SOURCE_DIR}/search/exact/weights/*.nnue)
foreach(file ${files})
  get_filename_component(name ${file} NAME)
  describe_part(${file} part)
  string(APPEND entries "  [\"${name}\", ${part}],\n")
endforeach()
configure_file(shipped.js.in shipped.js @ONLY)
configure_file(package.json.in package/package.json @ONLY)

set(system ${EMSCRIPTEN_ROOT_PATH}/system/lib)
plybase_write_notices(${CMAKE_CURRENT_BINARY_DIR}/THIRD-PARTY-NOTICES.txt libsqlite3-0 libzstd1 libutf8proc-dev rapidjson-dev
                      libxxhash0 libfmt-dev nlohmann-json3-dev Boost libfast-float-dev
                      Emscripten=${EMSCRIPTEN_ROOT_PATH}/LICENSE musl=${system}/libc/musl/COPYRIGHT
                      libc++=${system}/libcxx/LICENSE.TXT)

install(DIRECTORY plybase/ DESTINATION . PATTERN native.d.ts EXCLUDE PATTERN shipped.d.ts EXCLUDE)
install(FILES README.md ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/native.js ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/native.wasm
        ${CMAKE_CURRENT_BINARY_DIR}/shipped.js ${CMAKE_CURRENT_BINARY_DIR}/package/package.json
        ${CMAKE_CURRENT_BINARY_DIR}/THIRD-PARTY-NOTICES.txt DESTINATION .)
install(FILES ${files} ${PROJECT_SOURCE_DIR}/data/plybase.sqlite.zst DESTINATION games)
