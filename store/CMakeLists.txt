gamesum_layer(store gamesum_solver nlohmann_json::nlohmann_json PkgConfig::zstd)
