if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# The libraries also go into the C library and the SQLite extension.
if(NOT EMSCRIPTEN)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
endif()
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

# The build tree has the shape of an installation, so a program finds its database the same way in both.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_LIBDIR})
file(RELATIVE_PATH data_from_bin ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR})
file(RELATIVE_PATH data_from_lib ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_DATADIR})

# A fused multiply-add would make digests differ between processors.
add_compile_options(-Wall -Wextra -Wshadow -Werror=switch -Wno-missing-field-initializers -ffp-contract=off)
# GCC 12 warns falsely inside std::string and std::optional (its bugs 105329 and 80635).
add_compile_options("$<$<CXX_COMPILER_ID:GNU>:-Wno-restrict;-Wno-maybe-uninitialized>")
# On ARM a char has no sign unless told.
add_compile_options(-fsigned-char)
add_compile_definitions(PLYBASE_VERSION="${PROJECT_VERSION}")

# Lets `target`, and whatever links to it, include "FOLDER/header.h" for the current folder alone.
# The source root is on nobody's include path, so an include against the architecture does not build.
function(plybase_expose_folder target)
  get_filename_component(folder ${CMAKE_CURRENT_SOURCE_DIR} NAME)
  set(root ${PROJECT_BINARY_DIR}/include/${folder})
  file(MAKE_DIRECTORY ${root})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${root}/${folder} SYMBOLIC)
  target_include_directories(${target} PUBLIC ${root})
endfunction()

# Most of the time that a small file takes goes to headers and templates that its neighbours share.
function(plybase_compile_together target)
  if(PLYBASE_COMPILE_BY STREQUAL "file")
    return()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  foreach(source ${ARGN})
    get_filename_component(folder ${source} DIRECTORY)
    get_filename_component(group ${folder} NAME)
    if(PLYBASE_COMPILE_BY STREQUAL "target")
      set(group ${target})
    endif()
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# A static library of the current folder's sources, but for its main.cpp and any that the patterns name.
function(plybase_library target)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  foreach(pattern ${ARGN})
    file(GLOB left_out ${pattern})
    list(REMOVE_ITEM sources ${left_out})
  endforeach()
  add_library(${target} STATIC ${sources})
  plybase_expose_folder(${target})
  plybase_compile_together(${target} ${sources})
  # For the sanitizers and WebAssembly. GCC's builds go without, so that a compiler cache can share them.
  if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND target STREQUAL "plybase_base")
    target_precompile_headers(${target} PRIVATE <algorithm> <chrono> <filesystem> <functional> <map> <mutex>
                              <random> <span> <thread> <fmt/format.h> <nlohmann/json.hpp>)
  elseif(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    target_precompile_headers(${target} REUSE_FROM plybase_base)
  endif()
endfunction()

if(PLYBASE_WHEEL)
  # The old kind of run path also holds for the libraries that our libraries need.
  set(CMAKE_INSTALL_RPATH $ORIGIN/../lib)
  add_link_options(LINKER:--disable-new-dtags)
endif()
