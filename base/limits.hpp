// The sizes past which input is refused. docs/limits.md has them in one table.
#pragma once

#include <cstddef>
#include <cstdint>

namespace gamesum::limits {

// Terms of a sum, with the copies that `3*` makes.
inline constexpr std::size_t terms = 4'096;

// Brackets and operators inside one another, in the notation.
inline constexpr std::size_t nesting = 200;

// An expression: its depth, which costs stack, its text, and its parts once loops and chained
// comparisons are written out.
inline constexpr std::size_t expression_nesting = 100;
inline constexpr std::size_t expression_bytes = 1'000'000;
inline constexpr std::size_t expression_parts = 200'000;

// The games that the `for` lines of one theorem file make together.
inline constexpr std::uint64_t theorem_cases = 1'000'000;

// Of one explicit component, which numbers both with 32 bits.
inline constexpr std::uint64_t vertices = 2'000'000'000;
inline constexpr std::uint64_t arcs = 4'000'000'000;

// The entries of a list, or the bytes of a string, that is one position of a Lua game.
inline constexpr std::size_t lua_position_length = 4'096;

// The amounts that may be taken from one heap, apart from a run that goes on to the whole heap.
inline constexpr std::uint64_t heap_moves = 10'000'000;

// The rows of Chomp, each of which is a coordinate.
inline constexpr std::uint64_t chomp_rows = 1'000'000;

// The digits of an octal code after its point.
inline constexpr std::size_t octal_digits = 64;

// One line of an edge list, a job file or a claimed table.
inline constexpr std::size_t line_bytes = 4'000'000;

// The jobs that the `--for` options of one batch make together.
inline constexpr std::uint64_t sweep_jobs = 100'000'000;

// The positions in one drawing by `export --format dot`.
inline constexpr std::uint64_t dot_positions = 10'000;

// What a stored table may declare: the description of its game, and the names of one graph.
inline constexpr std::uint64_t table_description_bytes = std::uint64_t{1} << 24;
inline constexpr std::uint64_t table_name_bytes = std::uint64_t{1} << 36;

}  // namespace gamesum::limits
