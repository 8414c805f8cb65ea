gamesum_layer(graph gamesum_base Boost::headers taocpp::pegtl pugixml::pugixml PkgConfig::cgraph
              PkgConfig::lua)
