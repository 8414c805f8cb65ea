#include "solver/chomp/survey.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "solver/chomp/valuer.hpp"

namespace gamesum::chomp {
namespace {

double squareness(const Chomp& bar) {
  return static_cast<double>(bar.rows()) / static_cast<double>(bar.rows() + bar.columns());
}

// Fitted with a little to spare: it falls as a board's moves grow.
double p_share(const Chomp& bar) {
  return std::min(1.0, (4 - 3 * squareness(bar)) / static_cast<double>(bar.rows() * bar.columns()));
}

// What a list of results takes for each position, with room to grow.
double result_bytes(const Layers& layers, const Chomp& bar, double for_a_p_position) {
  const bool are_rare = layers.measure() == Measure::outcome;
  return are_rare ? 1.5 * p_share(bar) * for_a_p_position : sizeof(Layers::Value);
}

// With a short head, only the boards with the last few lengths of the first row are unfinished.
double waiting_bytes(const Layers& layers, const Tiling& tiling, unsigned threads) {
  const Chomp& bar = tiling.bar();
  const bool is_on_its_side = layers.term().bar().value().rows != bar.rows();
  const std::uint64_t finished =
      is_on_its_side ? 0 : tiling.boards_before(std::min(bar.columns(), tiling.waves() - 1));
  const std::uint64_t in_batch = (Layers::slabs_at_once(threads) + 1) * layers.layout().row_bits();
  const auto boards = static_cast<double>(bar.size() - finished + std::min(finished, in_batch));
  const auto side_tables = static_cast<double>(is_on_its_side ? 3 * bar.rows() * bar.columns() : 0);
  return boards * static_cast<double>(layers.count()) *
             result_bytes(layers, bar, sizeof(std::uint32_t)) +
         side_tables * sizeof(Word);
}

// Fitted to bars from 2 by 60,000 to 15 by 15. The sieve's visits grow with the share of boards
// that start a new run of the first row's lengths, and a layer with many moves has few P-positions.
double cycles_per_board(const Layers& layers, const Chomp& bar) {
  const auto rows = static_cast<double>(bar.rows());
  const auto count = static_cast<double>(layers.count());
  if (layers.measure() != Measure::outcome) {
    const auto cell_words = static_cast<double>(chomp::cell_bits(layers)) / word_bits;
    return count * (18 + rows * (12 + cell_words)) + 6 * layers.moves();
  }
  return count * (0.15 + 12 * std::pow(squareness(bar), 0.6)) +
         3 * std::min(count, layers.moves() * p_share(bar));
}

}  // namespace

// Evenly spaced waves stand for all. A halo lives for as many waves as it has readers.
Survey survey(const Layers& layers, const Chomp& bar, Cut cut, unsigned threads) {
  constexpr std::uint64_t samples = 32;
  constexpr double bytes_per_halo = 128;
  const Tiling tiling(bar, cut.head_rows, cut.places);
  const auto count = static_cast<double>(layers.count());
  const auto cell_bits = static_cast<double>(chomp::cell_bits(layers));
  const double listed =
      count * result_bytes(layers, bar, sizeof(Word)) +
      (cell_bits == 1 ? 0.125 + result_bytes(layers, bar, sizeof(Vertex)) : sizeof(Vertex));
  double tasks = 0;
  double work = 0;
  double path = 0;
  double largest = 0;
  double most_held = 0;
  double most_in_task = 0;
  const std::uint64_t stride = ceil_div(tiling.waves(), samples);
  for (std::uint64_t wave = (tiling.waves() - 1) % stride; wave < tiling.waves(); wave += stride) {
    double longest = 0;
    double held = 0;
    for (const std::uint64_t number : tiling.tasks_of(wave)) {
      const chomp::Task task = tiling.task(number).value();
      const auto boards = static_cast<double>(tiling.boards(task));
      ++tasks;
      work += boards;
      longest = std::max(longest, boards);
      // Beside a copy of each OR that it reads, a task has two for each later row, in one layer.
      double in_task = boards * listed;
      for (std::size_t row = 0; row < bar.rows(); ++row) {
        const double bytes = static_cast<double>(tiling.halo_cells(task, row)) * cell_bits / 8;
        if (row >= cut.head_rows) in_task += (cell_bits == 1 ? 2 : 1) * bytes;
        if (row > cut.head_rows) continue;
        in_task += count * bytes;
        held += static_cast<double>(tiling.readers(task, row)) *
                (count * (bytes + 3 * sizeof(Word)) + bytes_per_halo);
      }
      most_in_task = std::max(most_in_task, in_task);
    }
    path += longest;
    largest = std::max(largest, longest);
    most_held = std::max(most_held, held);
  }
  const double parallelism = work / path;
  const auto ors = static_cast<double>(cut.head_rows + 1);
  const double to_start_a_task = 2000 * ors + (1000 + 300 * ors) * count + 5 * layers.moves();
  const double per_board =
      cycles_per_board(layers, bar) + ors * count * cell_bits / 64 + to_start_a_task * tasks / work;
  return {cut, parallelism, largest * count * cell_bits,
          1.25 * most_held + std::min<double>(threads, std::ceil(parallelism)) * most_in_task +
              waiting_bytes(layers, tiling, threads) + layers.bytes(threads),
          per_board * static_cast<double>(bar.size())};
}

// A longer head gives more and smaller tasks.
Survey choose_cut(const Layers& layers, const Chomp& bar, const Resources& resources) {
  constexpr double most_in_task = 1 << 25;
  constexpr double least_in_place = 1 << 17;
  constexpr double least_in_mean_task = 1 << 12;
  constexpr double most_places_beside_a_head = 256;
  constexpr double most_heads = 1 << 20;
  const unsigned threads = resources.thread_count();
  const double wanted = 8.0 * threads - 7;
  const auto count = static_cast<double>(layers.count());
  const auto cell_bits = static_cast<double>(chomp::cell_bits(layers));
  const auto flaws = [&](const Survey& other) {
    return std::array{std::max(0.0, other.bytes - static_cast<double>(resources.memory)),
                      std::max(0.0, other.largest_task - 4 * most_in_task),
                      other.cycles * (1 + (threads - 1) / other.parallelism)};
  };
  std::optional<Survey> best;
  for (std::size_t rows = 0; rows < bar.rows(); ++rows) {
    const double bits = static_cast<double>(bar.boards_below(rows, bar.columns() + 1)) * cell_bits;
    const double worthwhile = bits / (least_in_place / count + least_in_mean_task);
    const double places = std::clamp(std::max(rows == 0 ? 1 : std::min(wanted, worthwhile),
                                              std::ceil(count * bits / most_in_task)),
                                     1.0, rows == 0 ? Cut::most_places : most_places_beside_a_head);
    const Survey next = survey(layers, bar, {rows, static_cast<std::uint64_t>(places)}, threads);
    if (!best || flaws(next) < flaws(*best)) best = next;
    const auto [excess_bytes, excess_bits, time] = flaws(*best);
    const auto next_heads = static_cast<double>(Chomp(rows + 1, bar.columns()).size());
    if ((excess_bytes == 0 && excess_bits == 0 && time < 1.15 * next.cycles) ||
        next_heads > std::min(most_heads,
                              static_cast<double>(bar.size()) * cell_bits / least_in_mean_task)) {
      break;
    }
  }
  return best.value();
}

}  // namespace gamesum::chomp
