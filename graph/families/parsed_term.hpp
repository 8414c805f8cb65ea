#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "base/resources.hpp"
#include "graph/families/heap_rule.hpp"
#include "graph/model/component.hpp"

namespace gamesum {

// What the notation alone shows of a term's size. Doubles, because either can pass 2^64.
struct Footprint {
  double positions = 1;
  bool exact = true;  // false: `positions` is a lower bound
  double bytes = 0;   // to build and hold the component
};

// A term whose arguments are checked, with nothing built or read yet.
struct ParsedTerm {
  std::string notation;  // of one copy; canonical, and it parses back to the same component
  std::uint64_t copies = 1;
  std::optional<Heap> heap;  // if play starts from one heap

  std::function<Footprint()> footprint;  // takes milliseconds at most
  std::function<std::shared_ptr<const Component>(const Resources&)> build;
  std::string file;  // the path that `build` reads, if any
};

}  // namespace gamesum
