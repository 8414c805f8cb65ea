# This builds with gamesum, and also by itself against an installed copy.
cmake_minimum_required(VERSION 3.25)
project(halving LANGUAGES CXX)

if(NOT TARGET gamesum::gamesum)
  find_package(gamesum 1 REQUIRED)
endif()

add_executable(halving halving.cpp)
target_link_libraries(halving PRIVATE gamesum::gamesum)
