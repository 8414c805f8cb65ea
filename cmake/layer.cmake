# gamesum_layer(NAME [LIBRARY]...) makes the target gamesum_NAME of all sources under this folder.
# It links the layer beneath it and its own libraries. scripts/check-layers checks the includes.
function(gamesum_layer name)
  set(target gamesum_${name})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(${target} STATIC ${sources})
  target_link_libraries(${target} PUBLIC ${ARGN})
  # It is linked into the shared library too, which exports none of it.
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON
                        CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
endfunction()
