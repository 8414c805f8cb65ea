// Cairo and the twenty libraries behind it take longer to load than a small game takes to solve.
// So it is not linked, and CAIRO(fill) finds cairo_fill when a picture needs it.
#pragma once

#include <cairo.h>
#include <dlfcn.h>

#include <string>

#include "gamesum/error.hpp"

namespace gamesum::plot {

[[nodiscard]] inline void* found_by_loader(void* address) {
  if (address != nullptr) return address;
  throw Error(std::string("pictures need the Cairo library (libcairo2 in Debian): ") + dlerror());
}

[[nodiscard]] inline void* cairo_symbol(const char* name) {
  static void* const library = found_by_loader(dlopen("libcairo.so.2", RTLD_LAZY));
  return found_by_loader(dlsym(library, name));
}

}  // namespace gamesum::plot

#define CAIRO(name) \
  reinterpret_cast<decltype(&cairo_##name)>(gamesum::plot::cairo_symbol("cairo_" #name))
