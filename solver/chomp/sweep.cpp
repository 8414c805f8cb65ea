// A task joins the ORs of its head's rows, labels its tile in each layer, and leaves those ORs with
// its own boards added. So it can pause between any two tasks, even within a wave.
#include "solver/chomp/sweep.hpp"

#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstring>
#include <map>
#include <mutex>
#include <numeric>
#include <utility>

#include "base/unaligned_bits.hpp"
#include "base/words_simd.hpp"
#include "solver/chomp/valuer.hpp"
#include "solver/chomp/waiting.hpp"

namespace gamesum::chomp {
namespace {

// As many padded words for each layer, one layer after another.
using Stack = std::vector<Word>;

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

class ChompSweep final : public Resumable {
 public:
  ChompSweep(Layers layers, const Resources& resources, Outset outset)
      : layers_(std::move(layers)),
        resources_(resources),
        slabs_at_once_(Layers::slabs_at_once(resources.thread_count())),
        cell_bits_(cell_bits(layers_)),
        cut_(Cut::of(outset.slope)),
        bar_(lying_flat(layers_.term().bar().value())),
        tiling_(bar_, cut_.head_rows, cut_.places),
        waiting_(layers_) {
    const auto [rows, columns] = layers_.term().bar().value();
    if (rows > columns) column_shares_ = column_shares(Chomp(rows, columns));
    open_wave(std::min(outset.next_step, steps()));
  }

  [[nodiscard]] std::uint64_t slope() const override { return cut_.slope(); }
  [[nodiscard]] std::uint64_t steps() const override { return tiling_.waves() + 1; }
  [[nodiscard]] std::uint64_t next_step() const override { return wave_; }

  void run_while(Consumers consumers, FunctionRef<bool()> may_go_on) override {
    do {
      report();
      const std::uint64_t first = counts_[slabs_delivered];
      const std::uint64_t end = std::min(first + slabs_at_once_, layers_.layout().slab_count());
      if (first < end && end <= finished_slabs()) {
        waiting_.deliver(first, end, consumers);
        counts_[slabs_delivered] = end;
      } else if (run_wave(may_go_on)) {
        open_wave(wave_ + 1);
      }
    } while (!done() && may_go_on());
  }

  // Halos are named by a task and a row, or else by a list. Slab 0 has the counts and the marks.
  void for_each_halo(FunctionRef<void(const Halo&)> visit) const override {
    visit({0, 0, counts_});
    visit({0, 1, is_done_});
    for (const auto& [key, stack] : halos_) visit({2 * key.first + 2, key.second, stack});
    waiting_.for_each_list([&](Halo list) { visit({2 * list.slab + 1, list.region, list.words}); });
  }

  [[nodiscard]] std::span<Word> adopt(std::uint64_t slab, std::size_t region) override {
    if (slab == 0) return region == 0 ? std::span<Word>(counts_) : is_done_;
    waiting_.forget_before(counts_[slabs_delivered]);
    if (slab % 2 == 1) return waiting_.adopt(slab / 2, region);
    const std::optional<Task> task = tiling_.task(slab / 2 - 1);
    if (!task || region > cut_.head_rows) throw BadInput(stray_halo);
    return keep(*task, region, stack_of(tiling_.halo_cells(*task, region)));
  }

 private:
  enum Count : std::uint8_t { slabs_delivered, boards_sieved };

  [[nodiscard]] Stack stack_of(std::uint64_t cells) const {
    return Stack(layers_.count() * padded_words_for(cells * cell_bits_));
  }
  [[nodiscard]] std::span<Word> in_layer(Stack& stack, std::size_t layer) const {
    const std::size_t words = stack.size() / layers_.count();
    return std::span(stack).subspan(layer * words, words);
  }

  void report() const {
    resources_.report(static_cast<double>(counts_[boards_sieved]) /
                      (static_cast<double>(bar_.size()) + 2));
  }

  // On its side, a bar's P-positions come in no useful order.
  [[nodiscard]] std::uint64_t finished_slabs() const {
    if (wave_ >= tiling_.waves()) return layers_.layout().slab_count();
    const std::uint64_t boards = column_shares_.empty() ? tiling_.boards_before(wave_) : 0;
    return boards == 0 ? 0
                       : (boards - 1) / layers_.layout().row_bits() * layers_.slabs_per_stretch();
  }

  void open_wave(std::uint64_t wave) {
    wave_ = wave;
    tasks_ = tiling_.tasks_of(wave);
    is_done_.assign(tasks_.size(), 0);
  }

  // False if it has paused, which it offers to do after each so much work.
  bool run_wave(FunctionRef<bool()> may_go_on) {
    constexpr std::uint64_t bits_between_offers = 1 << 22;
    std::atomic<std::uint64_t> boards = 0;
    std::atomic<bool> pauses = false;
    std::mutex asking;
    const auto run = [&](std::size_t t) {
      if (is_done_[t] != 0 || pauses) return;
      const Task task = tiling_.task(tasks_[t]).value();
      label(task);
      is_done_[t] = 1;
      const std::uint64_t own = tiling_.boards(task);
      const std::uint64_t between_offers =
          ceil_div(bits_between_offers, layers_.count() * cell_bits_);
      if (boards.fetch_add(own) % between_offers + own < between_offers) return;
      report();
      const std::scoped_lock lock(asking);
      if (!may_go_on()) pauses = true;
    };
    if (tasks_.size() == 1) {
      run(0);
    } else {
      tbb::parallel_for(std::size_t{0}, tasks_.size(), run, tbb::simple_partitioner());
    }
    counts_[boards_sieved] += boards;
    return !pauses;
  }

  void label(const Task& task) {
    std::vector<Stack> ors;
    for (std::size_t row = 0; row <= cut_.head_rows; ++row) ors.push_back(bring_in(task, row));
    cell_bits_ == 1 ? sieve_layers(task, ors) : value_layers(task, ors);
    for (std::size_t row = 0; row < ors.size(); ++row) {
      if (tiling_.readers(task, row) > 0) keep(task, row, std::move(ors[row]));
    }
  }

  void sieve_layers(const Task& task, std::span<Stack> ors) {
    const Tile tile = tiling_.tile(task);
    const std::uint64_t first_board = tile.first_board(bar_);
    std::vector<std::vector<std::uint64_t>> p_boards;  // by layer: their places in the tile
    std::vector<Vertex> vertices;
    const auto found = [&](std::uint64_t board, std::span<const std::uint64_t> lengths) {
      p_boards.back().push_back(board);
      vertices.push_back(column_shares_.empty() ? first_board + board - 1 : upright(lengths));
    };
    const auto poll = [&] { report(); };
    Sieve sieve(bar_, tile, {found, poll});

    const std::uint64_t boards = tiling_.boards(task);
    const std::span of_head = ors.first(cut_.head_rows);
    std::vector<Word> joined;
    for (std::size_t layer = 0; layer < layers_.count(); ++layer) {
      std::span<const Word> blocked = of_head.empty() ? std::span<Word>() : in_layer(ors[0], layer);
      if (layer > 0 || first_board <= 1 || of_head.size() > 1) {
        joined.assign(blocked.begin(), blocked.end());
        joined.resize(padded_words_for(boards));
        block_from_below(joined, first_board, boards, p_boards);
        for (std::size_t row = 1; row < of_head.size(); ++row) {
          or_bits({joined.data()}, {in_layer(ors[row], layer).data()}, boards);
        }
        blocked = joined;
      }
      p_boards.emplace_back();
      vertices.clear();
      sieve.run(blocked, in_layer(ors.back(), layer));
      for (Stack& stack : of_head) {
        const std::span<Word> words = in_layer(stack, layer);
        for (const std::uint64_t board : p_boards.back()) set_bit(words, board);
      }
      waiting_.add(layer, vertices);
    }
  }

  void value_layers(const Task& task, std::span<Stack> ors) {
    const Tile tile = tiling_.tile(task);
    const std::uint64_t first_board = tile.first_board(bar_);
    std::vector<Vertex> vertices(tiling_.boards(task) - (first_board == 0 ? 1 : 0));
    std::iota(vertices.begin(), vertices.end(), std::max<Vertex>(first_board, 1) - 1);
    if (!column_shares_.empty()) stand_upright(vertices);
    Valuer valuer(layers_, bar_, tile);
    std::vector<std::span<Word>> own(ors.size());
    for (std::size_t layer = 0; layer < layers_.count(); ++layer) {
      report();
      std::ranges::transform(ors, own.begin(),
                             [&](Stack& stack) { return in_layer(stack, layer); });
      waiting_.add(layer, vertices, valuer.next_layer(own).last(vertices.size()));
    }
  }

  // For the layer after those of `p_boards`. Board 0 is empty, so no position, and board 1 the
  // sink.
  void block_from_below(std::span<Word> blocked, std::uint64_t first_board, std::uint64_t boards,
                        std::span<const std::vector<std::uint64_t>> p_boards) const {
    const std::size_t layer = p_boards.size();
    const std::uint64_t sink = 1 - first_board;
    for (const std::uint32_t lower : layers_.below(layer)) {
      for (const std::uint64_t board : p_boards[lower]) set_bit(blocked, board);
    }
    if (layers_.passes_unless_sink(layer)) {
      for (const std::uint64_t board : p_boards[layer - 1]) {
        if (board != sink) set_bit(blocked, board);
      }
    }
    const bool sink_wins = layers_.game().play().misere && layers_.below(layer).empty();
    if (first_board == 0) set_bit(blocked, 0);
    if (sink_wins && first_board <= 1 && sink < boards) set_bit(blocked, sink);
  }

  [[nodiscard]] Vertex upright(std::span<const std::uint64_t> heights) const {
    std::uint64_t below = 0;
    for (std::size_t column = 0; column < heights.size(); ++column) {
      below += column_shares_[column * (bar_.columns() + 1) + heights[column]];
    }
    return below - 1;
  }

  // The vertices are consecutive.
  void stand_upright(std::span<Vertex> vertices) const {
    std::vector<std::uint64_t> heights(bar_.rows());
    if (!vertices.empty()) bar_.coordinates(vertices[0], heights);
    for (Vertex& vertex : vertices) {
      vertex = upright(heights);
      std::size_t last = heights.size() - 1;
      while (last > 0 && heights[last] == heights[last - 1]) heights[last--] = 0;
      ++heights[last];
    }
  }

  // The OR of a row up to the tile's. The source of one in the head lacks the tile's last length if
  // the bite cuts that too.
  Stack bring_in(const Task& task, std::size_t row) {
    const std::uint64_t cells = tiling_.halo_cells(task, row);
    const std::optional<Task> source = tiling_.source(task, row);
    if (!source) return stack_of(cells);
    Stack stack = take(*source, row, task.wave() == source->wave() + tiling_.readers(*source, row));
    const std::uint64_t length = tiling_.tile(task).most;
    if (row == cut_.head_rows || length == tiling_.tile(*source).most) {
      widen(stack, cells);
      return stack;
    }
    const bool starts_a_place = source->place != task.place;
    Stack old = starts_a_place ? std::exchange(stack, {}) : Stack();
    widen(stack, cells);
    const std::uint64_t old_end = tiling_.boards(*source);
    for (std::size_t layer = 0; layer < layers_.count(); ++layer) {
      Word* const to = in_layer(stack, layer).data();
      const Word* const from = starts_a_place ? in_layer(old, layer).data() : to;
      for_each_copy(bar_, cut_.head_rows, length, [&](std::uint64_t count, std::uint64_t offset) {
        or_bits({to, ((starts_a_place ? 0 : old_end) + offset) * cell_bits_},
                {from, (old_end - count) * cell_bits_}, count * cell_bits_);
      });
    }
    return stack;
  }

  // Pads each layer with zeros.
  void widen(Stack& stack, std::uint64_t cells) const {
    const std::size_t old_words = stack.size() / layers_.count();
    const std::size_t words = padded_words_for(cells * cell_bits_);
    if (words == old_words) return;
    stack.resize(layers_.count() * words);
    for (std::size_t layer = layers_.count(); layer-- > 0;) {
      const std::span<Word> own = in_layer(stack, layer);
      if (layer > 0) std::memmove(own.data(), &stack[layer * old_words], old_words * sizeof(Word));
      std::ranges::fill(own.subspan(old_words), 0);
    }
  }

  // Its readers are in different waves.
  Stack take(const Task& source, std::size_t row, bool is_last_reader) {
    std::unique_lock lock(halos_mutex_);
    const auto halo = halos_.find({tiling_.number_of(source), row});
    if (halo == halos_.end()) throw BadInput("the saved state lacks a halo");
    if (is_last_reader) return std::move(halos_.extract(halo).mapped());
    lock.unlock();
    return halo->second;
  }

  std::span<Word> keep(const Task& task, std::size_t row, Stack stack) {
    const std::scoped_lock lock(halos_mutex_);
    return halos_[{tiling_.number_of(task), row}] = std::move(stack);
  }

  Layers layers_;
  const Resources& resources_;
  std::uint64_t slabs_at_once_;
  std::uint64_t cell_bits_;
  Cut cut_;
  Chomp bar_;
  Tiling tiling_;
  std::vector<std::uint64_t> column_shares_;  // empty unless the bar is on its side

  std::uint64_t wave_ = 0;
  std::vector<std::uint64_t> tasks_;
  std::vector<Word> is_done_;  // by task of the wave
  std::array<Word, 2> counts_{};
  std::mutex halos_mutex_;
  std::map<std::pair<std::uint64_t, std::size_t>, Stack> halos_;  // by task and row
  WaitingSlabs waiting_;
};

}  // namespace

Chomp lying_flat(Bar bar) {
  const auto [shorter, longer] = std::minmax<std::uint64_t>({bar.rows, bar.columns});
  return {shorter, longer};
}

std::unique_ptr<Resumable> make_sweep(Layers layers, const Resources& resources, Outset outset) {
  return std::make_unique<ChompSweep>(std::move(layers), resources, outset);
}

}  // namespace gamesum::chomp
