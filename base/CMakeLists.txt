gamesum_layer(base fmt::fmt hwy::hwy TBB::tbb PkgConfig::xxhash ${utf8proc_library})
target_include_directories(gamesum_base PUBLIC ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)
# SSE4 has vectors of the same width, and every processor since about 2011 has it.
target_compile_definitions(gamesum_base PUBLIC HWY_DISABLED_TARGETS=HWY_SSSE3)
