#include "graph/families/number_set.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace gamesum {
namespace {

using VisitNumber = FunctionRef<void(std::uint64_t)>;

std::uint64_t floor_root(std::uint64_t number) {
  auto root = static_cast<std::uint64_t>(std::sqrt(static_cast<double>(number)));
  while (root > 0 && root > number / root) --root;
  while (root + 1 <= number / (root + 1)) ++root;
  return root;
}

// The sieve of Eratosthenes, a segment at a time so that it stays small.
void for_each_prime(std::uint64_t most, VisitNumber visit) {
  constexpr std::uint64_t segment = 1 << 16;
  std::vector<std::uint64_t> small_primes;
  std::vector<std::uint8_t> composite;
  for (std::uint64_t first = 2; first <= most; first += segment) {
    composite.assign(std::min(segment, most - first + 1), 0);
    const auto cross_out = [&](std::uint64_t prime) {
      const std::uint64_t least = std::max(prime, (first + prime - 1) / prime) * prime;
      for (auto at = least - first; at < composite.size(); at += prime) composite[at] = 1;
    };
    for (const std::uint64_t prime : small_primes) cross_out(prime);
    for (std::uint64_t number = first; number < first + composite.size(); ++number) {
      if (composite[number - first] != 0) continue;
      if (number <= most / number) cross_out(small_primes.emplace_back(number));
      visit(number);
    }
  }
}

// Dusart's bound.
std::uint64_t most_primes_up_to(std::uint64_t most) {
  if (most < 2) return 0;
  const double log = std::log(static_cast<double>(most));
  return static_cast<std::uint64_t>(static_cast<double>(most) / log * (1 + 1.2762 / log)) + 1;
}

// 1, and then each member times the next of `factor`, `factor + rise`, `factor + 2 * rise`...
void for_each_product(std::uint64_t most, std::uint64_t factor, std::uint64_t rise,
                      VisitNumber visit) {
  for (std::uint64_t member = 1; member <= most; member *= factor, factor += rise) {
    visit(member);
    if (member > most / factor) return;
  }
}

void for_each_fibonacci(std::uint64_t most, VisitNumber visit) {
  for (std::uint64_t before = 1, member = 1; member <= most;
       before = std::exchange(member, member + before)) {
    visit(member);
    if (before > most - member) return;
  }
}

}  // namespace

NumberSet::NumberSet(std::vector<Interval> intervals) {
  std::ranges::sort(intervals);
  for (const Interval next : intervals) {
    if (intervals_.empty() || next.least - 1 > largest()) intervals_.push_back(next);
    intervals_.back().most = std::max(largest(), next.most);
  }
}

void NumberSet::for_each_interval_up_to(std::uint64_t most,
                                        FunctionRef<void(Interval)> visit) const {
  const auto visit_one = [&](std::uint64_t member) { visit({member, member}); };
  switch (kind_) {
    case Kind::squares:
      for (std::uint64_t root = 1; root <= most / root; ++root) visit_one(root * root);
      break;
    case Kind::primes:
      for_each_prime(most, visit_one);
      break;
    case Kind::fibonacci:
      for_each_fibonacci(most, visit_one);
      break;
    case Kind::factorials:
      for_each_product(most, 2, 1, visit_one);
      break;
    case Kind::powers:
      for_each_product(most, base_, 0, visit_one);
      break;
    case Kind::listed:
      for (const Interval members : intervals_) {
        if (members.least <= most) visit({members.least, std::min(members.most, most)});
      }
  }
}

std::uint64_t NumberSet::count_up_to(std::uint64_t most) const {
  if (kind_ == Kind::squares) return floor_root(most);
  if (kind_ == Kind::primes) return most_primes_up_to(most);
  std::uint64_t count = 0;
  for_each_interval_up_to(most, [&](Interval found) { count += found.most - found.least + 1; });
  return count;
}

std::string NumberSet::notation() const {
  if (kind_ == Kind::powers) return fmt::format("powers({})", base_);
  if (!is_finite()) return std::string(names.at(static_cast<std::size_t>(kind_)));
  std::string text;
  for (const auto [least, most] : intervals_) {
    text += fmt::format("{}{}", text.empty() ? "" : ",", least);
    if (most > least) text += fmt::format("{}{}", most - least == 1 ? "," : "..", most);
  }
  return '{' + text + '}';
}

}  // namespace gamesum
