#pragma once

#include <fmt/format.h>

#include <string_view>
#include <utility>

#include "base/resources.hpp"
#include "base/stopwatch.hpp"
#include "cli/format/json.hpp"
#include "cli/format/text.hpp"
#include "cli/framework/arguments.hpp"
#include "cli/framework/host.hpp"
#include "graph/model/product.hpp"

namespace gamesum::cli {

// All that a running command touches, so that many can run in one process. A command both fills
// `result()` and prints for a person; the user sees whichever was asked for.
class Context {
 public:
  Context(const Arguments& arguments, Host& host, bool wants_json);

  [[nodiscard]] bool wants_json() const { return wants_json_; }
  [[nodiscard]] Json& result() { return result_; }

  // Worth asking before a costly member of the result is made: a batch's --keys may drop it.
  [[nodiscard]] bool wants_key(std::string_view key) const { return host_.wants_key(key); }

  // To standard output, unless JSON was asked for.
  void write(std::string_view text) {
    if (!wants_json_) host_.write(text);
  }
  template <class... Values>
  void print(fmt::format_string<Values...> format, Values&&... values) {
    if (!wants_json_) host_.write(fmt::format(format, std::forward<Values>(values)...));
  }
  template <class... Values>
  void print_field(std::string_view label, fmt::format_string<Values...> format,
                   Values&&... values) {
    write(field(label, fmt::format(format, std::forward<Values>(values)...)));
  }

  // Since the command began.
  [[nodiscard]] double seconds() const { return stopwatch_.seconds(); }

  // Ends a report with that time.
  void report_time() {
    result_.set("seconds", seconds());
    write(field("Time", seconds_text(seconds())));
  }

  // One line to standard error.
  void notice(std::string_view line) { host_.notice(line); }

  // Labels the progress bar, as in "solving", and starts it again from nothing.
  void begin_stage(std::string_view name) { host_.begin_stage(name); }

  // --threads, --memory less the program's own needs, the limits on Lua and the progress bar.
  [[nodiscard]] const Resources& resources() const { return resources_; }

  // The same for labelling `game`: its components come off too, and a large game claims all cores.
  [[nodiscard]] Resources resources(const Product& game) const;

  // For work that should not run beside other jobs of a batch. Call it before any side effect.
  void claim_all_cores() const { host_.claim_all_cores(); }

 private:
  Host& host_;
  Resources resources_;
  bool wants_json_;
  Json result_ = Json::object();
  Stopwatch stopwatch_;
};

}  // namespace gamesum::cli
