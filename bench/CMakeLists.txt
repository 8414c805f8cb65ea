find_package(benchmark REQUIRED)

add_executable(benchmarks byte_sieve.cpp engines.cpp kernels.cpp)
target_link_libraries(benchmarks PRIVATE gamesum_lab benchmark::benchmark_main)
target_compile_definitions(benchmarks PRIVATE GAMESUM_BENCH_DIR="${CMAKE_CURRENT_SOURCE_DIR}")

add_executable(many_cores many_cores.cpp)
target_link_libraries(many_cores PRIVATE gamesum_solver)
