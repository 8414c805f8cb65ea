// The sieve is quick where rows are few and long. A tall bar is therefore sieved on its side: it is
// the same digraph, with each board numbered by its columns.
#include "solver/chomp/chomp.hpp"

#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <vector>

#include "graph/families/chomp.hpp"
#include "solver/chomp/sieve.hpp"

namespace gamesum {
namespace {

constexpr std::uint64_t slabs_at_once = 128;

// What a column of each height adds to a board's vertex: entry column * (rows + 1) + height.
std::vector<std::uint64_t> column_shares(const Chomp& bar) {
  std::vector<std::uint64_t> shares;
  shares.reserve(bar.columns() * (bar.rows() + 1));
  for (std::uint64_t column = 0; column < bar.columns(); ++column) {
    shares.push_back(0);
    for (std::size_t row = 0; row < bar.rows(); ++row) {
      shares.push_back(shares.back() + bar.boards_below(row, column + 1) -
                       bar.boards_below(row, column));
    }
  }
  return shares;
}

// P-positions are rare, so they wait as lists, and a slab is spelt out only for the consumers.
class WaitingSlabs {
 public:
  WaitingSlabs(const Layout& layout, const Resources& resources, Consumers consumers)
      : layout_(layout), resources_(resources), consumers_(consumers) {}

  void add_p(Vertex vertex) {
    const std::uint64_t place = vertex / layout_.row_bits() - delivered_;
    if (place >= bits_.size()) bits_.resize(place + 1);
    bits_[place].push_back(static_cast<std::uint32_t>(vertex % layout_.row_bits()));
  }

  // No P-position below `vertex` is still to come.
  void finish_below(Vertex vertex) {
    if (bits_.size() > slabs_at_once) deliver_below(vertex / layout_.row_bits());
  }

  void finish() { deliver_below(layout_.slab_count()); }

 private:
  void deliver_below(std::uint64_t end) {
    const std::uint64_t count = end - delivered_;
    if (bits_.size() < count) bits_.resize(count);
    tbb::parallel_for(delivered_, end, [&](std::uint64_t number) {
      resources_.report(static_cast<double>(end) / static_cast<double>(layout_.slab_count()));
      std::vector<Word> words(layout_.slab_words());
      for (const std::uint32_t bit : bits_[number - delivered_]) set_bit(words, bit);
      for (Consumer* consumer : consumers_) consumer->take({layout_, number, words});
    });
    bits_.erase(bits_.begin(), bits_.begin() + static_cast<std::ptrdiff_t>(count));
    delivered_ = end;
  }

  const Layout& layout_;  // of one axis, so a slab is one row
  const Resources& resources_;
  Consumers consumers_;
  std::uint64_t delivered_ = 0;
  std::vector<std::vector<std::uint32_t>> bits_;  // by slab, from the first that is not delivered
};

void sieve_as_it_lies(const Chomp& bar, bool misere, const Resources& resources,
                      WaitingSlabs& slabs) {
  sieve_chomp(bar, misere, resources, [&](std::span<const std::uint64_t> lengths) {
    const Vertex vertex = bar.vertex_of(lengths);
    slabs.add_p(vertex);
    slabs.finish_below(vertex);
  });
}

// The P-positions come in no useful order, so all of them wait.
void sieve_on_its_side(const Chomp& bar, bool misere, const Resources& resources,
                       WaitingSlabs& slabs) {
  const std::vector<std::uint64_t> shares = column_shares(bar);
  const auto add_p = [&](std::span<const std::uint64_t> heights) {
    std::uint64_t below = 0;
    for (std::size_t column = 0; column < heights.size(); ++column) {
      below += shares[column * (bar.rows() + 1) + heights[column]];
    }
    slabs.add_p(below - 1);
  };
  sieve_chomp(Chomp(bar.columns(), bar.rows()), misere, resources, add_p);
}

double sieving_bytes(const Product& game, Bar bar, const Layout& layout) {
  const auto [shorter, longer] = std::minmax<std::uint64_t>({bar.rows, bar.columns});
  const bool is_tall = bar.rows > bar.columns;
  const auto waiting = static_cast<double>(
      is_tall ? game.size() : std::min(game.size(), (slabs_at_once + 1) * layout.row_bits()));
  // Of the boards that differ only in their longest row at most one is P, and in a bar that is
  // large enough to matter fewer than 1 in 100 are. A list has room for half as many again.
  const double p_share =
      std::min(0.01, static_cast<double>(shorter) / static_cast<double>(shorter + longer));
  const double side_tables = is_tall ? 2 * static_cast<double>(shorter * longer) * sizeof(Word) : 0;
  return chomp_sieve_bytes(shorter, longer) + side_tables +
         waiting * p_share * sizeof(std::uint32_t) * 1.5;
}

class ChompEngine final : public Engine {
  std::optional<Forecast> forecast(const Product& game, Request request,
                                   const Resources& resources) const override {
    constexpr double cycles_per_board = 2;
    if (request.measure != Measure::outcome) return std::nullopt;
    const std::optional<Bar> bar = game.component(0).bar();
    if (!bar || game.terms().size() > 1 || game.has_pass() || game.terms_per_move().least > 1) {
      return std::nullopt;
    }
    const Layout layout = stored_layout(game);
    return Forecast{
        layout, cycles_per_board * static_cast<double>(game.size()),
        sieving_bytes(game, *bar, layout) + layout.bytes_of_slabs(resources.thread_count()),
        "A sieve from the P-positions marks all that moves to them, in runs of bits."};
  }

  std::string_view obstacle(const Product& /*game*/, Measure measure) const override {
    if (measure != Measure::outcome) return "it finds only outcomes";
    return "it takes only one term of Chomp, with no pass";
  }

  void run(const Product& game, const Forecast& forecast, const Resources& resources,
           Consumers consumers) const override {
    const Bar bar = game.component(0).bar().value();
    WaitingSlabs slabs(forecast.layout, resources, consumers);
    const auto sieve = bar.rows > bar.columns ? sieve_on_its_side : sieve_as_it_lies;
    resources.run([&] {
      sieve(Chomp(bar.rows, bar.columns), game.play().misere, resources, slabs);
      slabs.finish();
    });
  }
};

}  // namespace

const Engine& chomp_engine() {
  static const ChompEngine engine;
  return engine;
}

}  // namespace gamesum
