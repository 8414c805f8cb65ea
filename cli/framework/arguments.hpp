#pragma once

#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cli/framework/command.hpp"

namespace gamesum::cli {

// What the user gave one command. Flags go by their long names, as in `has("--misere")`.
class Arguments {
 public:
  // `words` follow the command's name. Throws BadInput if they do not suit its description.
  Arguments(const Command& command, std::span<const std::string> words);

  [[nodiscard]] std::span<const std::string> operands() const { return operands_; }
  [[nodiscard]] const std::string& operand() const { return operands_.at(0); }

  [[nodiscard]] bool has(std::string_view flag) const { return flags_.contains(flag); }
  [[nodiscard]] std::span<const std::string> values(std::string_view flag) const;
  [[nodiscard]] std::optional<std::string> value(std::string_view flag) const;

  // Throws BadInput unless the flag's value is a whole number in the range.
  [[nodiscard]] std::optional<std::uint64_t> number(
      std::string_view flag, std::uint64_t least = 0,
      std::uint64_t most = std::numeric_limits<std::uint64_t>::max()) const;

  // Throws BadInput unless it is a positive number.
  [[nodiscard]] std::optional<double> real(std::string_view flag) const;

  // A size such as 500M or 1.5G, in powers of 1024; 500MB is in powers of 1000.
  [[nodiscard]] std::optional<std::uint64_t> bytes(std::string_view flag) const;

  // Takes the flag from `outer`, unless it was given here.
  void inherit(std::string_view flag, const Arguments& outer);

 private:
  std::vector<std::string> operands_;
  std::map<std::string, std::vector<std::string>, std::less<>> flags_;
};

}  // namespace gamesum::cli
