# The parallel engines and their tests alone, under ThreadSanitizer. scripts/check-races builds it.
cmake_minimum_required(VERSION 3.25)
project(gamesum_races LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(root ${PROJECT_SOURCE_DIR}/../..)
set(CMAKE_BUILD_TYPE Races)
set(CMAKE_CXX_FLAGS_RACES "-O1 -g1")
find_package(TBB REQUIRED)
find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

add_compile_options(-fsanitize=thread)
add_link_options(-fsanitize=thread)
add_subdirectory(${root} gamesum EXCLUDE_FROM_ALL)

foreach(engine levels sliced)
  file(GLOB tests CONFIGURE_DEPENDS ${root}/tests/solver/${engine}/*.cpp)
  add_executable(${engine}_tests ${tests} ${root}/tests/support/games.cpp)
  target_link_libraries(${engine}_tests PRIVATE gamesum_solver GTest::gtest_main rapidcheck)
endforeach()

add_executable(planted_race planted_race.cpp)
target_link_libraries(planted_race PRIVATE TBB::tbb)
