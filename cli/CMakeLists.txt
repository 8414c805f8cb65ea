find_package(CLI11 REQUIRED)

# Optimising instrumented code doubles the time to compile it, and there is no hot loop here.
add_compile_options($<$<CONFIG:Sanitize>:-O0>)

file(GLOB command_sources CONFIGURE_DEPENDS commands/*.cpp)
# The help lists the commands in this order, with the main one first.
list(PREPEND command_sources ${CMAKE_CURRENT_SOURCE_DIR}/commands/solve.cpp)
list(REMOVE_DUPLICATES command_sources)
set(declarations "")
set(calls "")
foreach(source IN LISTS command_sources)
  cmake_path(GET source STEM name)
  string(APPEND declarations "Command ${name}_command();\n")
  string(APPEND calls "${name}_command(), ")
endforeach()
configure_file(framework/all_commands.cpp.in all_commands.cpp @ONLY)

file(GLOB framework_sources CONFIGURE_DEPENDS */*.cpp)
list(FILTER framework_sources EXCLUDE REGEX "/(commands/[^/]*|main\\.cpp)$")
add_library(gamesum_cli STATIC ${framework_sources} ${command_sources}
                               ${CMAKE_CURRENT_BINARY_DIR}/all_commands.cpp)
target_link_libraries(gamesum_cli PUBLIC gamesum_output PRIVATE CLI11::CLI11)
target_compile_definitions(gamesum_cli PRIVATE GAMESUM_VERSION="${PROJECT_VERSION}")

add_executable(gamesum main.cpp)
target_link_libraries(gamesum PRIVATE gamesum_cli)

add_executable(write_manual manual/main.cpp)
target_link_libraries(write_manual PRIVATE gamesum_cli)
set(manual_files ${PROJECT_BINARY_DIR}/gamesum.1 ${PROJECT_BINARY_DIR}/gamesum.bash)
add_custom_command(OUTPUT ${manual_files} COMMAND write_manual ${manual_files} DEPENDS write_manual)
add_custom_target(gamesum_manual ALL DEPENDS ${manual_files})
