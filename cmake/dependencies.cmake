find_package(Boost 1.74 REQUIRED)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pegtl REQUIRED)
find_package(PNG REQUIRED)
find_package(pugixml REQUIRED)
find_package(TBB REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(cgraph REQUIRED IMPORTED_TARGET libcgraph)
pkg_check_modules(lua REQUIRED IMPORTED_TARGET lua5.4-c++)
find_library(utf8proc_library utf8proc REQUIRED)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

set(gamesum_core_dependencies
    Boost::headers fmt::fmt hwy::hwy nlohmann_json::nlohmann_json taocpp::pegtl PNG::PNG
    pugixml::pugixml TBB::tbb PkgConfig::cgraph PkgConfig::lua PkgConfig::xxhash PkgConfig::zstd
    ${utf8proc_library})
