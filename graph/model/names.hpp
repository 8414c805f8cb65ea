#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gamesum {

// A list of names, stored end to end: eight bytes for each beyond its letters.
class NameList {
 public:
  void push_back(std::string_view name) {
    letters_ += name;
    bounds_.push_back(letters_.size());
  }

  [[nodiscard]] std::uint32_t size() const {
    return static_cast<std::uint32_t>(bounds_.size() - 1);
  }
  [[nodiscard]] std::string_view operator[](std::uint32_t number) const {
    return {letters_.data() + bounds_[number], bounds_[number + 1] - bounds_[number]};
  }
  [[nodiscard]] std::uint64_t letters() const { return letters_.size(); }
  [[nodiscard]] std::uint64_t bytes() const {
    return letters_.size() + bounds_.size() * sizeof(std::uint64_t);
  }

 private:
  friend class NameIndex;

  std::string letters_;
  std::vector<std::uint64_t> bounds_{0};
};

// A hash table that finds names in one NameList, which every call is given.
class NameIndex {
 public:
  explicit NameIndex(const NameList& names = {});

  [[nodiscard]] std::optional<std::uint32_t> find(const NameList& names,
                                                  std::string_view name) const;

  // The number of `name`, which is appended to `names` if it is new.
  std::uint32_t find_or_add(NameList& names, std::string_view name);

  // The same for each name of `batch` in turn, and several times faster in a large table.
  [[nodiscard]] std::vector<std::uint32_t> find_or_add_all(NameList& names, const NameList& batch);

  [[nodiscard]] std::uint64_t bytes() const { return slots_.size() * sizeof(Slot); }

 private:
  static constexpr std::uint32_t vacant = UINT32_MAX;

  struct Slot {
    std::uint32_t hash = 0;
    std::uint32_t number = vacant;
  };

  [[nodiscard]] std::size_t search(const NameList& names, std::string_view name,
                                   std::uint32_t hash) const;
  std::uint32_t find_or_add(NameList& names, std::string_view name, std::uint32_t hash);
  [[nodiscard]] std::uint32_t likely_number(std::uint32_t hash) const;
  void place(Slot slot);

  std::vector<Slot> slots_;  // a power of two of them, at most three quarters full
};

}  // namespace gamesum
