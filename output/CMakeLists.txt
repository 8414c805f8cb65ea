gamesum_layer(output gamesum_lab pugixml::pugixml ${CMAKE_DL_LIBS})
# Cairo is loaded when a picture is drawn, and not linked.
target_include_directories(gamesum_output SYSTEM PRIVATE ${cairo_INCLUDE_DIRS})
