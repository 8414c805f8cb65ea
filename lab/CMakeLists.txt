gamesum_layer(lab gamesum_store)

# Builds theorems/*.theorem into the program, so that the catalogue runs anywhere.
file(GLOB theorem_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/theorems/*.theorem)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${theorem_files})

set(embedded_theorems "")
foreach(theorem_file IN LISTS theorem_files)
  file(READ ${theorem_file} theorem_text)
  cmake_path(GET theorem_file FILENAME theorem_name)
  string(APPEND embedded_theorems "{\"${theorem_name}\", R\"theorem(${theorem_text})theorem\"},\n")
endforeach()

configure_file(theorems/embedded.cpp.in embedded_theorems.cpp @ONLY)
target_sources(gamesum_lab PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded_theorems.cpp)
