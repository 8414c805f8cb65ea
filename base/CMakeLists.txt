gamesum_layer(base fmt::fmt hwy::hwy TBB::tbb PkgConfig::xxhash ZLIB::ZLIB ${utf8proc_library})
if(iconv_library)
  target_link_libraries(gamesum_base PUBLIC ${iconv_library})
endif()
target_include_directories(gamesum_base PUBLIC ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)
# Those of Highway's targets that dispatch.cpp never chooses.
target_compile_definitions(gamesum_base PUBLIC
                           "HWY_DISABLED_TARGETS=(HWY_SSSE3|(HWY_AVX3-1)|HWY_SVE2|HWY_SVE2_128)")
# Only Highway's assertions need its library, which is slow to load.
target_link_options(gamesum_base INTERFACE LINKER:--as-needed)
