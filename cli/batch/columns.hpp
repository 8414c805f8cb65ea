// The keys of the jobs' results, as paths such as "period.preperiod".
#pragma once

#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gamesum::cli {

using Keys = std::vector<std::string>;

// The columns of a flat table for jobs of these commands, or of any if none is named. Without
// those that were added to them, they are the columns of release 1.0.
[[nodiscard]] Keys columns_of(const std::set<std::string>& commands, bool with_added = true);

// The columns that the values of --keys choose. Throws BadInput at a key that has none.
[[nodiscard]] Keys chosen_columns(Keys columns, std::span<const std::string> lists);

// Whether one of the keys is this member of a result, or lies inside it.
[[nodiscard]] bool reaches(const Keys& keys, std::string_view member);

// A JSON object with only those keys. A path through a list applies to each of its items.
[[nodiscard]] std::string with_only(const Keys& keys, const std::string& json);

}  // namespace gamesum::cli
