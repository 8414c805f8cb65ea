#include "solver/splitting/graded_table.hpp"

#include <algorithm>

namespace gamesum::splitting {
namespace {

// Enough that the walk through the lists costs little beside reading the values.
constexpr std::uint64_t most_endings = 128;

unsigned value_bits_of(const Layers& layers) {
  if (layers.measure() == Measure::outcome) return 1;
  return static_cast<unsigned>(std::bit_width(layers.value_bound()));
}

// None for a grade that is not of the game.
std::uint64_t words_in(const Layers& layers, const Grades& grades, std::size_t g) {
  const Grade grade = grades.at(g);
  const bool is_held = layers.term().splitting()->numbering.admits(grade.heaps, grade.tokens);
  return is_held ? words_for(grades.size(grade)) : 0;
}

}  // namespace

GradedTable::GradedTable(const Layers& layers, const Grades& grades)
    : game_(*layers.term().splitting()),
      grades_(grades),
      value_bits_(value_bits_of(layers)),
      firsts_{0},
      endings_(grades.count()) {
  for (std::size_t g = 0; g < grades.count(); ++g) {
    firsts_.push_back(firsts_.back() + words_in(layers, grades, g) * word_bits);
  }
  pages_ = Pages(word_of(layers.count(), 0));
  for (std::size_t g = grades.count(); g-- > 0;) {
    if (grades.size(grades.at(g)) > 0) list_endings(grades.at(g));
  }
}

double GradedTable::bytes_for(const Layers& layers, const Grades& grades) {
  constexpr double words_for_a_grade = 8 + 0.5 * most_endings;  // as half the grades are empty
  double words = 0;
  for (std::size_t g = 0; g < grades.count(); ++g) {
    words += static_cast<double>(words_in(layers, grades, g));
  }
  words *= static_cast<double>(layers.count() * value_bits_of(layers));
  return (words + words_for_a_grade * static_cast<double>(grades.count())) * sizeof(Word);
}

// Those of longer starts come first.
void GradedTable::list_endings(Grade start) {
  const std::uint64_t* const ways = game_.numbering.ways_on(start.heaps, start.tokens);
  const std::uint64_t most = game_.numbering.largest_next(start.heaps, start.tokens);
  auto& [largest, places] = endings_[grades_.index(start)];
  while (largest < most && ways[largest + 1] <= most_endings) ++largest;
  places.reserve(ways[largest]);
  if (ways[0] != 0) places.push_back(firsts_[grades_.index(start)]);
  for (std::uint64_t heap = 1; heap <= largest; ++heap) {
    const Grade longer = start.with(heap);
    const std::span<const std::uint64_t> rests = endings_[grades_.index(longer)].places;
    for (const std::uint64_t rest : rests.first(ways[heap] - ways[heap - 1])) {
      places.push_back(grades_.share(longer, heap) + rest);
    }
  }
}

bool GradedTable::or_equal(Grade grade, std::size_t layer, std::uint64_t value,
                           std::span<Word> to) const {
  const Word* slices = &words()[word_of(layer, firsts_[grades_.index(grade)])];
  Word any = 0;
  for (Word& word : to.first(words_for(grades_.size(grade)))) {
    Word equal = ~Word{0};
    for (unsigned bit = 0; bit < value_bits_; ++bit) equal &= *slices++ ^ ((value >> bit & 1) - 1);
    word |= equal;
    any |= equal;
  }
  return any != 0;
}

void GradedTable::assign(Grade grade, std::size_t layer, std::uint64_t value,
                         std::span<const Word> members) {
  Word* slices = &words()[word_of(layer, firsts_[grades_.index(grade)])];
  for (const Word word : members.first(words_for(grades_.size(grade)))) {
    for (unsigned bit = 0; bit < value_bits_; ++bit) *slices++ |= word & -(value >> bit & 1);
  }
}

void GradedTable::for_each_run(std::uint64_t first, std::uint64_t end, const auto& visit) const {
  const MultisetNumbering& numbering = game_.numbering;
  const auto walk = [&](const auto& self, Grade start, std::uint64_t last_heap,
                        std::uint64_t number, std::uint64_t share) -> void {
    const auto& [largest, places] = endings_[grades_.index(start)];
    const std::uint64_t* const ways = numbering.ways_on(start.heaps, start.tokens);
    const std::uint64_t from = std::max(number, first);
    const std::uint64_t to = std::min(number + ways[std::min(largest, last_heap)], end);
    if (from < to) visit(share, std::span(places).subspan(from - number, to - from));
    if (last_heap <= largest) return;
    const std::uint64_t most =
        std::min(last_heap, numbering.largest_next(start.heaps, start.tokens));
    for (std::uint64_t heap = largest + 1; heap <= most && number + ways[heap - 1] < end; ++heap) {
      if (ways[heap] == ways[heap - 1] || number + ways[heap] <= first) continue;
      const Grade longer = start.with(heap);
      self(self, longer, heap, number + ways[heap - 1], share + grades_.share(longer, heap));
    }
  };
  walk(walk, {}, numbering.most_tokens(), 0, 0);
}

void GradedTable::spell_out(Layers::Draft& draft) const {
  std::uint64_t done = 0;
  const auto spell = [&](std::uint64_t share, std::span<const std::uint64_t> endings) {
    for (const auto [layer, first_bit] : draft.rows) {
      const Word* const slices = &words()[word_of(layer, 0)];
      const auto bit_of = [=, stride = value_bits_](std::uint64_t place, unsigned bit) {
        return slices[place / word_bits * stride + bit] >> place % word_bits & 1;
      };
      for (std::uint64_t at = first_bit + done; const std::uint64_t ending : endings) {
        if (draft.values.empty()) {
          draft.p_positions[at / word_bits] |= (bit_of(share + ending, 0) ^ 1) << at % word_bits;
        } else {
          Word value = 0;
          for (unsigned bit = 0; bit < value_bits_; ++bit)
            value |= bit_of(share + ending, bit) << bit;
          draft.values[at] = static_cast<Layers::Value>(value);
        }
        ++at;
      }
    }
    done += endings.size();
  };
  while (draft.first + done < draft.end) {
    const std::uint64_t first = game_.number_of(draft.first + done);
    const std::uint64_t end = game_.number_of(draft.end - 1) + 1;
    const auto gap = std::ranges::lower_bound(game_.left_out, first);
    for_each_run(first, gap == game_.left_out.end() ? end : std::min(*gap, end), spell);
  }
}

}  // namespace gamesum::splitting
