gamesum_layer(graph gamesum_base Boost::headers taocpp::pegtl pugixml::pugixml
              nlohmann_json::nlohmann_json PkgConfig::cgraph
              PkgConfig::lua)
