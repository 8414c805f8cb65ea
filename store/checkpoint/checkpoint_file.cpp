// After the magic and the version comes a chain of pieces. Each is followed by its checksum, seeded
// with the one before, so that none can be altered, dropped or moved.
#include "store/checkpoint/checkpoint_file.hpp"

#include <fmt/format.h>

#include <array>
#include <limits>

#include "base/files/bytes.hpp"
#include "base/files/output_file.hpp"
#include "graph/notation/play_text.hpp"
#include "solver/solve.hpp"

namespace gamesum::checkpoint {
namespace {

constexpr std::string_view checkpoint_magic{"\x89GSC\r\n\x1a\n"};
constexpr std::uint64_t outcomes_version = 1;
constexpr std::uint64_t values_version = 2;  // it adds the measure
constexpr std::string_view lock_holder = "checkpoint";
constexpr std::string_view advice = "Remove it to start afresh, or name another with --checkpoint";

std::string encode(const State& state, std::uint64_t halos) {
  const Purpose& purpose = state.purpose;
  std::string bytes;
  append_text(bytes, purpose.game);
  append_text(bytes, purpose.plan);
  for (const std::uint64_t number :
       {purpose.identity, purpose.question, std::uint64_t{purpose.saves}, purpose.ranks, state.rank,
        state.generation, state.slope, state.next_step, state.spool_length, halos,
        state.findings.size()}) {
    append_number(bytes, number);
  }
  for (const std::string& findings : state.findings) append_text(bytes, findings);
  if (purpose.measure != Measure::outcome)
    append_number(bytes, static_cast<std::uint64_t>(purpose.measure));
  return bytes;
}

using Lists = std::vector<std::vector<std::uint64_t>>;

// The row's axes, its method with the circuit's version and the measure, the outer axes, the
// extents, and then the regions.
Lists lists_in(std::string_view plan) {
  ByteReader reader(plan, "the checkpoint's plan is damaged");
  Lists lists;
  while (!reader.at_end()) {
    for (std::uint64_t& number : lists.emplace_back(reader.count())) number = reader.number();
  }
  reader.expect(lists.size() >= 4 && lists[1].size() >= 2);
  return lists;
}

// With the same slabs and regions, the state is the same however rows are resolved.
Lists lists_that_matter(std::string_view plan) {
  Lists lists = lists_in(plan);
  lists[1].clear();
  return lists;
}

std::string difference(const Purpose& recorded, const Purpose& wanted) {
  if (recorded.game != wanted.game) return "of another game, " + recorded.game;
  if (recorded.measure != wanted.measure) {
    return fmt::format("of a run with --value {}", name_of(recorded.measure));
  }
  const bool has_shape = engine_named(recorded.plan) == EngineId::automatic;
  if (engine_named(recorded.plan) != engine_named(wanted.plan)) {
    return fmt::format("of the {} engine", has_shape ? "sliced" : recorded.plan);
  }
  if (recorded.identity != wanted.identity) {
    return "of another game: a file that the game reads, or gamesum itself, has changed";
  }
  if (has_shape && lists_that_matter(recorded.plan) != lists_that_matter(wanted.plan)) {
    return "from another version of gamesum";
  }
  if (recorded.question != wanted.question) return "of a run with other --at positions";
  if (recorded.saves != wanted.saves) {
    return recorded.saves ? "of a run with --save" : "of a run without --save";
  }
  if (recorded.ranks == wanted.ranks) return {};
  return fmt::format("of a run on {} rank{}", recorded.ranks, recorded.ranks == 1 ? "" : "s");
}

std::string damage_in(const File& file) {
  return fmt::format("the checkpoint {} is damaged. {}", file.name(), advice);
}

}  // namespace

std::string describe_game(const Product& game) {
  return fmt::format("{} ({})", game.notation(), play_text(game.play()));
}

std::string describe_plan(const sliced::Plan& plan) {
  std::string bytes;
  const auto append_list = [&](const auto& numbers) {
    append_number(bytes, numbers.size());
    for (const std::uint64_t number : numbers) append_number(bytes, number);
  };
  const auto& [row, outer, extents, circuit_version, measure] = plan.shape;
  append_list(row.axes);
  append_list(std::array{static_cast<std::uint64_t>(row.method), row.segment_words, row.cut_unit,
                         circuit_version, static_cast<std::uint64_t>(measure)});
  append_list(outer);
  append_list(extents);
  for (std::size_t f = 0; f < plan.regions.size(); ++f) {
    const sliced::HaloRegion& region = plan.regions[f];
    append_list(
        std::array<std::uint64_t, 4>{region.plane, region.dimension, region.first, region.words});
  }
  return bytes;
}

sliced::Shape shape_in(std::string_view plan) {
  const Lists lists = lists_in(plan);
  const sliced::RowChoice row{
      {lists[0].begin(), lists[0].end()}, static_cast<sliced::RowMethod>(lists[1][0]), lists[1][1]};
  return {row,
          {lists[2].begin(), lists[2].end()},
          lists[3],
          lists[1].size() > 3 ? lists[1][3] : 1,
          lists[1].size() > 4 ? static_cast<Measure>(lists[1][4]) : Measure::outcome};
}

std::optional<Purpose> recorded_purpose(const std::filesystem::path& path) {
  std::error_code error;
  if (!std::filesystem::is_regular_file(path, error)) return std::nullopt;
  try {
    return CheckpointReader(path).state().purpose;
  } catch (const BadInput&) {
    return std::nullopt;
  }
}

bool starts_like_checkpoint(std::string_view bytes) { return bytes.starts_with(checkpoint_magic); }

void write_checkpoint(const std::filesystem::path& path, const State& state,
                      const Resumable& sweep) {
  std::uint64_t halos = 0;
  sweep.for_each_halo([&](const Halo&) { ++halos; });
  const std::string head = encode(state, halos);
  const std::uint64_t head_bytes = head.size();

  OutputFile out(path, lock_holder);
  out.write(checkpoint_magic);
  const bool has_values = state.purpose.measure != Measure::outcome;
  out.write(chars_of(std::span(has_values ? &values_version : &outcomes_version, 1)));
  std::uint64_t sum = 0;
  const auto write_checked = [&](std::string_view piece) {
    sum = checksum(piece, sum);
    out.write(piece);
    out.write(chars_of(std::span(&sum, 1)));
  };
  write_checked(chars_of(std::span(&head_bytes, 1)));
  write_checked(head);
  sweep.for_each_halo([&](const Halo& halo) {
    const std::array<std::uint64_t, 2> label{halo.slab, halo.region};
    write_checked(chars_of(std::span<const std::uint64_t>(label)));
    write_checked(chars_of(halo.words));
  });
  out.commit();
}

void remove_checkpoint(const std::filesystem::path& path) { OutputFile::remove(path, lock_holder); }

CheckpointReader::CheckpointReader(const std::filesystem::path& path) : file_(File::to_read(path)) {
  read_state(read_kind_and_version());
}

void CheckpointReader::expect(bool condition) const {
  if (!condition) throw BadInput(damage_in(file_));
}

std::uint64_t CheckpointReader::read_kind_and_version() {
  std::string start(checkpoint_magic.size() + number_bytes, '\0');
  offset_ = file_.read_at(0, start);
  if (!start.starts_with(checkpoint_magic.substr(0, offset_))) {
    throw BadInput(file_.name() + " is not a gamesum checkpoint; name another with --checkpoint");
  }
  const std::uint64_t version = number_at(std::string_view(start).substr(checkpoint_magic.size()));
  if (version > values_version) {
    throw BadInput(fmt::format(
        "{} is a checkpoint of a later format, version {}; this gamesum reads up to version {}",
        file_.name(), version, values_version));
  }
  expect(version >= outcomes_version);
  return version;
}

void CheckpointReader::read_checked(std::span<char> bytes) {
  std::uint64_t stored_sum = 0;
  const std::uint64_t end = offset_ + bytes.size() + number_bytes;
  offset_ += file_.read_at(offset_, bytes);
  offset_ += file_.read_at(offset_, writable_chars_of(std::span(&stored_sum, 1)));
  sum_ = checksum(chars_of(bytes), sum_);
  expect(offset_ == end && sum_ == stored_sum);
}

void CheckpointReader::read_state(std::uint64_t version) {
  std::uint64_t head_bytes = 0;
  read_checked(writable_chars_of(std::span(&head_bytes, 1)));
  expect(head_bytes <= file_.size());
  std::string head(head_bytes, '\0');
  read_checked(head);

  ByteReader reader(head, damage_in(file_));
  state_ = {.purpose = {.game = std::string(reader.text()),
                        .plan = std::string(reader.text()),
                        .identity = reader.number(),
                        .question = reader.number(),
                        .saves = reader.number(0, 1) == 1,
                        .ranks = reader.number()},
            .rank = reader.number(),
            .generation = reader.number(1, std::numeric_limits<std::int64_t>::max()),
            .slope = reader.number(),
            .next_step = reader.number(),
            .spool_length = reader.number()};
  halos_ = reader.number();
  for (std::uint64_t left = reader.count(); left > 0; --left) {
    state_.findings.emplace_back(reader.text());
  }
  if (version == values_version) {
    state_.purpose.measure =
        static_cast<Measure>(reader.number(1, static_cast<std::uint64_t>(Measure::remoteness)));
  }
  expect(reader.at_end());
}

void CheckpointReader::expect_purpose(const Purpose& purpose) const {
  const std::string kind = difference(state_.purpose, purpose);
  if (kind.empty()) return;
  throw BadInput(fmt::format("{} is a checkpoint {}. {}", file_.name(), kind, advice));
}

void CheckpointReader::restore_halos(Resumable& sweep) {
  for (; halos_ > 0; --halos_) {
    std::array<std::uint64_t, 2> label{};
    read_checked(writable_chars_of(std::span<std::uint64_t>(label)));
    read_checked(writable_chars_of(sweep.adopt(label[0], label[1])));
  }
  expect(offset_ == file_.size());
}

}  // namespace gamesum::checkpoint
