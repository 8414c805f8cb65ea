// Outcomes need no table: the N-positions are the gaps between the sorted P-positions.
#include "output/export/export.hpp"

#include <algorithm>

#include "base/in_order.hpp"
#include "graph/model/coordinates.hpp"

namespace gamesum {
namespace {

// As many as the memory holds in all slots at once, by the longest of some positions' texts.
std::uint64_t keys_per_batch(const Product& game, const Resources& resources) {
  constexpr std::uint64_t most_keys = 4096;
  constexpr std::uint64_t bytes_always_there = 500'000;  // the program sets them aside for text
  constexpr std::uint64_t samples = 16;
  std::uint64_t letters = position_text(game, game.start()).size();
  for (std::uint64_t sample = 0; sample < samples; ++sample) {
    const PositionId position{game.size() / samples * sample};
    letters = std::max<std::uint64_t>(letters, position_text(game, position).size());
  }
  // A growing text is briefly held twice, and JSON gives each coordinate a key.
  const std::uint64_t row_bytes =
      4 * sizeof(PositionId) + 2 * (letters + 8 * coordinate_count(game));
  const std::uint64_t room = std::max(resources.memory / 2, bytes_always_there);
  return std::clamp<std::uint64_t>(room / piece_slots(resources) / row_bytes, 1, most_keys);
}

Column column_shown(Column asked_for, Format format) {
  const bool shows_every_position = format == Format::npy || format == Format::dot;
  return asked_for == Column::none && shows_every_position ? Column::outcome : asked_for;
}

}  // namespace

// Consecutive rows, which one thread makes.
struct Export::Batch {
  std::uint64_t first_key = 0;
  Keys p_keys;
  std::vector<PositionId> positions;
  std::vector<std::uint64_t> values;
  bool is_spelt = false;
  std::string text;

  void write_to(Writer& writer) const {
    for (std::size_t row = 0; row < positions.size(); ++row)
      writer.row(positions[row], values[row]);
  }
};

Export::Export(const Product& game, Column column, Format format, const Expression* where,
               Resources resources, TextBuffer& out)
    : game_(game),
      column_(column_shown(column, format)),
      where_(where),
      resources_(std::move(resources)),
      out_(out),
      writer_(writer_for(format)) {}

std::unique_ptr<Writer> Export::writer_for(Format format) const {
  switch (format) {
    case Format::csv:
      break;
    case Format::jsonl:
      return jsonl_writer(game_, column_, out_);
    case Format::bfile:
      return bfile_writer(game_, column_, out_, resources_);
    case Format::npy:
      if (where_ != nullptr)
        throw BadInput("an npy array has every position, so it takes no --where");
      return npy_writer(game_, column_, out_);
    case Format::dot:
      if (where_ == nullptr) check_drawable(game_.size());
      return dot_writer(game_, column_, out_, resources_);
  }
  return csv_writer(game_, column_, out_);
}

std::uint64_t Export::write_outcomes(PositionSorter& p_positions) {
  set_aside(static_cast<double>(p_positions.bytes()));
  writer_->begin(1);
  SortedRuns runs = p_positions.finish();
  if (column_ == Column::none) {
    const auto start = [&](Batch& batch) {
      batch.p_keys = runs.take_about(keys_per_batch_);
      if (!batch.p_keys.empty()) batch.first_key = batch.p_keys.front();
      return !batch.p_keys.empty();
    };
    return write_batches(start, [&](Batch& batch) {
      // The batch is a few rising stretches, on which a merge sort is quickest.
      std::ranges::stable_sort(batch.p_keys);
      for (const std::uint64_t key : batch.p_keys) {
        batch.positions.push_back(position_at_key(game_, key));
      }
      batch.values.assign(batch.positions.size(), 1);
    });
  }
  const auto start = [&](Batch& batch) {
    const bool has_keys = take_all_keys(batch);
    batch.p_keys = runs.take_below(next_key_);
    return has_keys;
  };
  return write_batches(start, [&](Batch& batch) {
    std::vector<bool> is_p(keys_per_batch_);
    for (const std::uint64_t key : batch.p_keys) is_p[key - batch.first_key] = true;
    list_positions(batch);
    for (const PositionId at : batch.positions) {
      batch.values.push_back(is_p[sort_key(game_, at) - batch.first_key] ? 1 : 0);
    }
  });
}

std::uint64_t Export::write_values(const ValueTable& values) {
  set_aside(ValueTable::bytes_for(values.size(), values.cell_bits()));
  resources_.run([&] { writer_->begin(values.largest()); });
  const auto start = [&](Batch& batch) { return take_all_keys(batch); };
  return write_batches(start, [&](Batch& batch) {
    list_positions(batch);
    for (const PositionId at : batch.positions) batch.values.push_back(values.at(at));
  });
}

void Export::set_aside(double bytes) {
  resources_ = resources_.less(bytes);
  keys_per_batch_ = keys_per_batch(game_, resources_);
}

bool Export::take_all_keys(Batch& batch) {
  batch.first_key = next_key_;
  next_key_ += std::min(keys_per_batch_, game_.size() - next_key_);
  return batch.first_key < next_key_;
}

void Export::list_positions(Batch& batch) const {
  std::uint64_t key = batch.first_key;
  batch.positions.resize(std::min(keys_per_batch_, game_.size() - key));
  for (PositionId& position : batch.positions) position = position_at_key(game_, key++);
  if (where_ != nullptr) where_->keep_where_true(batch.positions);
}

void Export::spell(Batch& batch) const {
  TextBuffer buffer([&](std::string_view text) { batch.text += text; });
  const std::unique_ptr<Writer> helper = writer_->helper(buffer);
  batch.is_spelt = helper != nullptr;
  if (helper) batch.write_to(*helper);
  buffer.flush();
}

std::uint64_t Export::write_batches(FunctionRef<bool(Batch&)> start,
                                    FunctionRef<void(Batch&)> fill) {
  std::vector<Batch> batches(piece_slots(resources_));
  std::uint64_t rows = 0;
  const auto make = [&](std::size_t slot) {
    Batch& batch = batches[slot];
    batch.positions.clear();
    batch.values.clear();
    batch.text.clear();
    fill(batch);
    spell(batch);
  };
  const auto write = [&](std::size_t slot) {
    const Batch& batch = batches[slot];
    resources_.report(static_cast<double>(batch.first_key) / static_cast<double>(game_.size()));
    if (batch.is_spelt) {
      out_ << batch.text;
    } else {
      batch.write_to(*writer_);
    }
    rows += batch.positions.size();
  };
  write_in_order(resources_, {[&](std::size_t slot) { return start(batches[slot]); }, make, write});
  writer_->end();
  out_.flush();
  return rows;
}

}  // namespace gamesum
