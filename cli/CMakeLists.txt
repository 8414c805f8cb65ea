find_package(CLI11 REQUIRED)

file(GLOB command_sources CONFIGURE_DEPENDS commands/*.cpp)
set(declarations "")
set(calls "")
foreach(source IN LISTS command_sources)
  cmake_path(GET source STEM name)
  string(APPEND declarations "Command ${name}_command();\n")
  string(APPEND calls "${name}_command(), ")
endforeach()
configure_file(all_commands.cpp.in all_commands.cpp @ONLY)

file(GLOB framework_sources CONFIGURE_DEPENDS *.cpp batch/*.cpp)
list(FILTER framework_sources EXCLUDE REGEX "/main\\.cpp$")
add_library(gamesum_cli STATIC ${framework_sources} ${command_sources}
                               ${CMAKE_CURRENT_BINARY_DIR}/all_commands.cpp)
target_link_libraries(gamesum_cli PUBLIC gamesum_core PRIVATE CLI11::CLI11)
target_compile_definitions(gamesum_cli PRIVATE GAMESUM_VERSION="${PROJECT_VERSION}")

add_executable(gamesum main.cpp)
target_link_libraries(gamesum PRIVATE gamesum_cli)
