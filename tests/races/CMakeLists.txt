# The parallel engines and their tests alone, under ThreadSanitizer. scripts/check-races builds it.
cmake_minimum_required(VERSION 3.25)
project(gamesum_races LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(root ${PROJECT_SOURCE_DIR}/../..)
include(${root}/cmake/dependencies.cmake)
find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

# The linker drops what the tests never call, and with it the need for the rest of the sources.
add_compile_options(-fsanitize=thread -O1 -g1 -ffunction-sections)
add_link_options(-fsanitize=thread LINKER:--gc-sections)

set(patterns graph/*.cpp graph/*/*.cpp solver/*.cpp solver/chomp/*.cpp
    solver/levels/*.cpp solver/reference/*.cpp solver/sinks/*.cpp solver/sliced/*.cpp
    tests/support/games.cpp)
list(TRANSFORM patterns PREPEND ${root}/)
file(GLOB sources CONFIGURE_DEPENDS ${patterns})
add_library(engines STATIC ${sources})
target_include_directories(engines PUBLIC ${root} ${root}/include)
target_link_libraries(engines PUBLIC ${gamesum_core_dependencies} GTest::gtest_main rapidcheck)

foreach(engine levels sliced)
  file(GLOB tests CONFIGURE_DEPENDS ${root}/tests/${engine}/*.cpp)
  add_executable(${engine}_tests ${tests})
  target_link_libraries(${engine}_tests PRIVATE engines)
endforeach()

add_executable(planted_race planted_race.cpp)
target_link_libraries(planted_race PRIVATE TBB::tbb)
