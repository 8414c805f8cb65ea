cmake_minimum_required(VERSION 3.25)
project(gamesum VERSION 1.0.0 LANGUAGES CXX
        DESCRIPTION "A solver for impartial games with huge state spaces")

option(GAMESUM_TESTS "Build the tests and benchmarks" OFF)
option(GAMESUM_WERROR "Treat warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                    -Wno-missing-field-initializers $<$<BOOL:${GAMESUM_WERROR}>:-Werror>)
# g++ 12 sees overlapping copies in plain std::string code that has none.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)

include(cmake/dependencies.cmake)

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS graph/*.cpp solver/*.cpp)
add_library(gamesum_core STATIC ${core_sources})
include(cmake/theorems.cmake)
target_include_directories(gamesum_core PUBLIC ${PROJECT_SOURCE_DIR} include)
target_link_libraries(gamesum_core PUBLIC ${gamesum_core_dependencies})
# It is linked into the shared library too, which exports none of it.
set_target_properties(gamesum_core PROPERTIES POSITION_INDEPENDENT_CODE ON
                      CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)

foreach(folder cli mpi examples)
  if(EXISTS ${PROJECT_SOURCE_DIR}/${folder}/CMakeLists.txt)
    add_subdirectory(${folder})
  endif()
endforeach()
file(GLOB reconfigure_when_added CONFIGURE_DEPENDS */CMakeLists.txt)
if(TARGET gamesum)
  set_target_properties(gamesum PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()

if(GAMESUM_TESTS)
  enable_testing()
  add_subdirectory(tests)
  if(EXISTS ${PROJECT_SOURCE_DIR}/bench/CMakeLists.txt)
    add_subdirectory(bench)
  endif()
endif()
