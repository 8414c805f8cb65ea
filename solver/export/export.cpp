// Outcomes need no table: the N-positions are the gaps between the sorted P-positions.
#include "solver/export/export.hpp"

#include <algorithm>

#include "graph/coordinates.hpp"

namespace gamesum {
namespace {

constexpr std::uint64_t keys_per_batch = 4096;

Column column_shown(Column asked_for, Format format) {
  const bool shows_every_position = format == Format::npy || format == Format::dot;
  return asked_for == Column::none && shows_every_position ? Column::outcome : asked_for;
}

}  // namespace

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
      return bfile_writer(game_, column_, out_);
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
  writer_->begin(1);
  if (column_ == Column::none) {
    p_positions.drain([&](std::uint64_t key) {
      if (rows_ % keys_per_batch == 0) report(key);
      write_row(position_at_key(game_, key), 1);
    });
    return finish();
  }
  std::vector<bool> is_p(keys_per_batch);
  const auto write_batches_below = [&](std::uint64_t end) {
    while (next_key_ < end) {
      write_batch([&](PositionId at) { return is_p[sort_key(game_, at) % keys_per_batch]; });
      is_p.assign(keys_per_batch, false);
    }
  };
  p_positions.drain([&](std::uint64_t key) {
    write_batches_below(key - key % keys_per_batch);
    is_p[key % keys_per_batch] = true;
  });
  write_batches_below(game_.size());
  return finish();
}

std::uint64_t Export::write_values(const ValueTable& values) {
  writer_->begin(values.largest());
  while (next_key_ < game_.size()) write_batch([&](PositionId at) { return values.at(at); });
  return finish();
}

void Export::write_batch(FunctionRef<std::uint64_t(PositionId)> value_of) {
  report(next_key_);
  batch_.resize(std::min(keys_per_batch, game_.size() - next_key_));
  for (PositionId& position : batch_) position = position_at_key(game_, next_key_++);
  if (where_ != nullptr) where_->keep_where_true(batch_);
  for (const PositionId position : batch_) write_row(position, value_of(position));
}

void Export::write_row(PositionId position, std::uint64_t value) {
  writer_->row(position, value);
  ++rows_;
}

void Export::report(std::uint64_t key) const {
  resources_.report(static_cast<double>(key) / static_cast<double>(game_.size()));
}

std::uint64_t Export::finish() {
  writer_->end();
  out_.flush();
  return rows_;
}

}  // namespace gamesum
