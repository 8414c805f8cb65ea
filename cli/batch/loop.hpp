#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gamesum::cli {

// One --for: a variable and its values, as in "n=1..9", "n=3,5,9" or "S=subsets(1..8,3)". The
// values are not stored, so a long range costs nothing.
class Loop {
 public:
  // Throws BadInput at a mistake, or past limits::sweep_jobs values.
  explicit Loop(std::string_view text);

  [[nodiscard]] const std::string& variable() const { return variable_; }
  [[nodiscard]] std::uint64_t size() const { return size_; }
  [[nodiscard]] std::string at(std::uint64_t index) const;

 private:
  // A word, or `count` integers from `first`.
  struct Item {
    std::string word;
    std::int64_t first = 0;
    std::uint64_t count = 1;
  };

  void read_values(std::string_view text);
  void add_item(std::string_view text);
  [[nodiscard]] std::string member(std::uint64_t index) const;
  [[nodiscard]] std::string subset(std::uint64_t index) const;

  std::string variable_;
  std::vector<Item> items_;
  std::uint64_t members_ = 0;
  std::optional<std::uint64_t> subset_size_;
  std::uint64_t size_ = 0;
};

// Throws BadInput if a sweep cannot have that many jobs.
void check_sweep_size(double jobs);

}  // namespace gamesum::cli
