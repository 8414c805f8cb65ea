#include "lab/expression/expression.hpp"

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <limits>
#include <numeric>
#include <string>
#include <tuple>
#include <utility>

#include "base/dispatch.hpp"
#include "base/limits.hpp"
#include "graph/model/coordinates.hpp"
#include "graph/model/digraph.hpp"
#include "graph/notation/notation.hpp"
#include "lab/expression/batch.hpp"
#include "lab/expression/variables.hpp"
#include "tests/support/games.hpp"
#include "tests/support/program.hpp"

namespace gamesum::testing {
namespace {

constexpr std::int64_t least_integer = std::numeric_limits<std::int64_t>::min();
constexpr std::int64_t most_integer = std::numeric_limits<std::int64_t>::max();

Term named_vertices(const Words& names) {
  ArcList graph;
  for (const std::string& name : names) graph.names.push_back(name);
  for (std::uint32_t to = 1; to < names.size(); ++to) graph.arcs.push_back({to - 1, to});
  return {"path", std::make_shared<Digraph>(std::move(graph))};
}

std::int64_t value_at_7_3_0(const std::string& text) {
  static const Product game({nim(7), nim(3), nim(0)});
  return Expression(text, game).value_at(game.start());
}

std::string selected_by(const std::string& text, const Product& game) {
  std::vector<PositionId> positions;
  for (std::uint64_t key = 0; key < game.size(); ++key) {
    positions.push_back(position_at_key(game, key));
  }
  Expression(text, game).keep_where_true(positions);
  std::string all;
  for (const PositionId position : positions) all += position_text(game, position);
  return all;
}

std::string complaint_about(const std::string& text, const Product& game) {
  try {
    return "no complaint: " + selected_by(text, game);
  } catch (const BadInput& error) {
    return error.what();
  }
}

TEST(Expression, MeansWhatPythonMeans) {
  // clang-format off
  const std::pair<const char*, std::int64_t> cases[] = {
      {"x1^x2^4 == 0", 1}, {"x1 | 8 ^ 1 & x2", 15}, {"1 + x2 * 2 << 1", 14}, {"x1 - x2 - 1", 3},
      {"-x1 // 2", -4}, {"-x1 % 3", 2}, {"x1 % -3", -2}, {"x1 // -2", -4}, {"-x1 >> 1", -4},
      {"-x2 ** 2", -9}, {"2 ** x2 ** 2", 512}, {"x3 ** 0", 1}, {"(-1) ** (x1 << 40 | 1)", -1},
      {"~x1", -8}, {"+-+x1", -7}, {"not x1 == x2", 1}, {"not not x1", 1}, {"x1 >> 99", 0},
      {"x3 < x2 < x1", 1}, {"x1 > x2 > 2", 1}, {"x1 > x2 == 1", 0}, {"1 <= x2 != x1 >= 7", 1},
      {"x1 and x2", 3}, {"x3 and x1", 0}, {"x3 or x2", 3}, {"x1 or x2 and x3", 7},
      {"x1 if x3 else x2 if x1 else 9", 3}, {"True + True", 2}, {"0x1F + 0b11 + 0o7 + 1_000", 1041},
      {"min(x1, x2, 5)", 3}, {"max([x1, x2])", 7}, {"abs(x2 - x1)", 4}, {"gcd(-2 * x1, 21, x3)", 7},
      {"isqrt(x1 * 7 - 1)", 6}, {"isqrt(9223372036854775807 - x3)", 3037000499},
      {"popcount(-x1)", 3}, {"x2 in (1, 3)", 1}, {"x1 not in {7}", 0}, {"x1 in range(1, 9, 3)", 1},
      {"(x1, x2) == (7, 3)", 1}, {"(x1, x2) in [(3, 7), (7, 4)]", 0}, {"[5, 6, 8, 9][x2]", 9},
      {"(x1, x2)[-1]", 3}, {"sum(x1 >> i & 1 for i in range(8))", 3}, {"x3 << 500", 0},
      {"all(x > 0 for x in (x1, x2))", 1}, {"any(x1 for x1 in ()) + x1", 7},
      {"sum(1 for x in (x1, x2, x3) if x > 1)", 2}, {"sum([x1 // x for x in (x2, x3) if x])", 2},
      {"all(x % 2 for x in (x1, x2, x3) if x)", 1}, {"any(x < 3 for x in (x1, x3) if x)", 0},
      {"gcd(x for x in (x1, x2, 21) if x != 3)", 7},
      {"-9223372036854775808 + x3", least_integer}, {"-1 << 60 + x2", least_integer}};
  // clang-format on
  for (const auto& [text, value] : cases) EXPECT_EQ(value_at_7_3_0(text), value) << text;
}

TEST(Expression, AGuardedFaultIsNoFault) {
  const Product game({nim(3), nim(2)});
  const std::string multiples = "(0, 1)(0, 2)(1, 1)(2, 1)(2, 2)(3, 1)";
  for (const char* text : {"x2 and x1 % x2 == 0", "not (x2 == 0 or x1 % x2)",
                           "x1 % x2 == 0 if x2 else False", "0 < x2 > 9 * (x1 % x2)",
                           "all((x2, x1 % x2 == 0))", "x2 and not x1 % x2 or x1 > 5 and 1 // 0"}) {
    EXPECT_EQ(selected_by(text, game), multiples) << text;
  }
}

TEST(Expression, AFaultNamesItsPositionAndOperator) {
  const Product game({nim(3), nim(2)});
  EXPECT_PRED2(contains, complaint_about("x1 > 1 and x1 // (x2 - 1)", game),
               "division by zero at position (2, 1)");
  for (const char* text :
       {"x1 * 4611686018427387904", "9223372036854775806 + x1", "-9223372036854775807 - x1",
        "x1 << 62", "x1 ** 63", "abs(-9223372036854775806 - (x1 & 2))",
        "(-9223372036854775806 - (x1 & 2)) // -1", "gcd(-9223372036854775806 - (x1 & 2), 0)"}) {
    EXPECT_PRED2(contains, complaint_about(text, game), "overflow past 64 bits at position (2, 0)");
  }
  for (const char* text : {"isqrt(1 - x1)", "1 << 1 - x1", "2 ** (1 - x1)", "(4, 5)[x1]"}) {
    EXPECT_PRED2(contains, complaint_about(text, game), "at position (2, 0)");
  }
}

TEST(Expression, AMistakeGetsACaret) {
  const Product game({nim(3), named_vertices({"a", "b"})});
  // clang-format off
  const std::tuple<std::string, std::size_t, const char*> cases[] = {
      {"x1 = 0", 3, "'=='"}, {"x1 / 2", 3, "'//'"}, {"x1 && 1", 3, "'and'"}, {"x1 +", 4, "ends"},
      {"(x1", 3, "')'"}, {"x1 2", 3, "an operator"}, {"1 + x3", 4, "x1 to x2"}, {"", 0, "ends"},
      {"mim(x1, 2)", 0, "'min'"}, {"abs(1, 2)", 0, "one argument"}, {"1 if x1", 7, "'else'"},
      {"x1 * 1.5", 6, "integers"}, {"2x1", 0, "'*'"}, {"1 + x2", 4, "is a name"},
      {"x2 == 'c'", 6, "never 'c'"}, {"x1 == 'a'", 6, "vertex"}, {"x2 == 'a", 6, "never closed"},
      {"9223372036854775808", 0, "64-bit"}, {"x1 in 3", 6, "list"}, {"x1[0]", 0, "list"},
      {"sum(i for i in range(x1))", 21, "position"}, {"max()", 0, "at least one"},
      {"min(i for i in (1, 2) if x1)", 25, "only in sum"}, {"x1 ≤ 2", 3, "'<='"},
      {"len([i for i in (1, 2) if x1])", 26, "only in sum"}, {"x1 not 2", 7, "'in', not '2'"},
      {"x1 || 1", 3, "'or'"}, {"** 2", 0, "not '**'"}, {"1 + if", 4, "not 'if'"},
      {"[1 for in x]", 7, "a name for"}, {"[1, 2)", 5, "']', not ')'"}, {"x1 @", 3, "no meaning"},
      {"(1,)[0", 6, "']'"}, {"1 + 0x1ffffffffffffffff", 4, "64 bits"}};
  // clang-format on
  for (const auto& [text, column, cause] : cases) {
    const Words lines = lines_of(complaint_about(text, game));
    ASSERT_EQ(lines.size(), 3U) << text << lines[0];
    EXPECT_PRED2(contains, lines[0], cause);
    if (!text.empty()) {
      EXPECT_EQ(lines[2].find('^') - lines[1].find(text), column) << text;
    }
  }
}

TEST(Expression, IsBoundedInDepthAndSizeButNotInLength) {
  const auto nested = [](std::size_t depth, const std::string& open, const std::string& close) {
    std::string text = "x1";
    for (std::size_t i = 0; i < depth; ++i) text = open + text + close;
    return text;
  };
  const Product game({nim(1)});
  EXPECT_EQ(value_at_7_3_0(nested(limits::expression_nesting, "(1+", ")")),
            7 + limits::expression_nesting);
  const std::string every_precedence = "(x3 or x1 and 0 < 1 | 1 ^ 1 & 1 >> 1 + 1 * ";
  EXPECT_EQ(
      value_at_7_3_0(nested(limits::expression_nesting - 1, every_precedence, " if 1 else 0)")), 1);
  EXPECT_EQ(value_at_7_3_0(nested(5000, "", "+x2")), 15007);
  for (const auto& [open, close] : {std::pair{"(", ")"},
                                    {"-", ""},
                                    {"not ", ""},
                                    {"1**", ""},
                                    {"abs(", ")"},
                                    {"x1[", "]"},
                                    {"1 if 1 else ", ""}}) {
    EXPECT_PRED2(contains, complaint_about(nested(1000, open, close), game), "nested at most");
  }
  EXPECT_PRED2(contains, complaint_about(nested(60, "(0<", "<2)"), game), "parts");
  EXPECT_PRED2(contains, complaint_about("x1 in range(10**18)", game), "parts");
}

TEST(Expression, TestsNamesAndComputesWithThoseThatAreIntegers) {
  const Product words({named_vertices({"b", "a", "c\"d"}), named_vertices({"a", "e"})});
  EXPECT_EQ(selected_by(R"(x1 == "a" and 'e' != x2)", words), "(a, a)");
  EXPECT_EQ(selected_by("x1 == x2", words), "(a, a)");
  EXPECT_EQ(selected_by(R"(x1 in ("b", "c\"d") and x2 == "e")", words), "(b, e)(c\"d, e)");

  const Product integers({named_vertices({"10", "-4", "3"}), nim(3)});
  EXPECT_EQ(selected_by("x1 + x2 == -2 or x1 == x2 or x1 == '10' and x2 < 1", integers),
            "(10, 0)(-4, 2)(3, 3)");
  EXPECT_PRED2(contains, complaint_about("x1 > 0", Product({named_vertices({"1", "01"})})), "name");

  const Product heaps = parse_game("kayles(5)");
  EXPECT_EQ(selected_by("len(x1) == 2 and x1[0] == x1[-1]", heaps), "(1 1)(2 2)");
  EXPECT_EQ(selected_by("sum(x1) == 4 and max(x1) > min(x1)", heaps), "(3 1)");
  EXPECT_EQ(selected_by("x1 == (2, 1) or x1 == '4'", heaps), "(2 1)(4)");
  EXPECT_PRED2(contains, complaint_about("x1[1]", heaps), "list's end at position (0)");
  EXPECT_PRED2(contains, complaint_about("x1 + 1", heaps), "is a list");
  EXPECT_THROW(Expression("len(x1)", parse_game("kayles(30)"), {.memory = 100'000}), TooLarge);
}

TEST(Variables, StandForTheirValuesAndForArithmetic) {
  const Variables variables{{"a", "3"}, {"a_b", "-2"}, {"S", "{1,2}"}, {"if", "x"}, {"x1", "5"}};
  const auto filled = [&](std::string_view text) { return substituted(text, variables, "loop"); };
  EXPECT_EQ(filled("$a_$a_b_c ${S}$if ${if}y"), "3_-2_c {1,2}x xy");
  EXPECT_EQ(filled("{1..${2*a+1}} ${ a_b**2 } ${a in {1, 3}} ${max(x1, a)}"), "{1..7} 4 1 5");
  EXPECT_THROW(std::ignore = filled("${1 // (a - 3)}"), NoValue);
  for (const char* text : {"$", "$b", "${}", "${a", "${S+1}", "${x2}", "${$a}"}) {
    EXPECT_THROW(std::ignore = filled(text), BadInput) << text;
  }
}

std::int64_t awkward_integer(Random& random, unsigned most_bits) {
  const std::uint64_t edge = std::uint64_t{1} << pick(random, 0, most_bits);
  const std::uint64_t size =
      pick(random, 0, 1) == 0 ? edge + pick(random, 0, 2) - 1 : random() % edge;
  return static_cast<std::int64_t>(pick(random, 0, 3) == 0 ? 0 - size : size);
}

void expect_vectors_to_be_exact_or_unsure(expression::Operator op, Random& random) {
  expression::Column left{};
  expression::Column right{};
  expression::Column result{};
  int vouched_for = 0;
  for (int trial = 0; trial < 3000; ++trial) {
    const std::int64_t a = trial == 0 ? most_integer : awkward_integer(random, 63);
    const std::int64_t b = awkward_integer(random, trial % 2 == 0 ? 63 : 6);
    left.fill(1);
    right.fill(1);
    const std::size_t lane = pick(random, 0, 16);
    left[lane] = a;
    right[lane] = is_unary(op) ? a : b;
    if (!apply_to_columns(op, left, right, lane + 1, result)) continue;
    ++vouched_for;
    const expression::Exact exact = apply_exactly(op, a, b);
    ASSERT_EQ(exact.fault, nullptr) << a << ' ' << b;
    ASSERT_EQ(result[lane], exact.value) << a << ' ' << b;
  }
  using enum expression::Operator;
  EXPECT_EQ(vouched_for < 200, op == power || op == gcd || op == index);
}

TEST(Expression, VectorCodeAgreesWithTheDefinitionOnEveryTarget) {
  for (const std::int64_t target : usable_vector_targets()) {
    use_vector_target(target);
    Random random(1);
    for (std::size_t op = 0; op < expression::operator_count; ++op) {
      SCOPED_TRACE(std::string(hwy::TargetName(target)) + ", operator " + std::to_string(op));
      expect_vectors_to_be_exact_or_unsure(static_cast<expression::Operator>(op), random);
    }
    for (const std::size_t size : {0, 1, 7, 8, 9, 63, 65}) {
      std::vector<std::int64_t> filled(size + 1);
      std::vector<std::int64_t> counted(size + 1);
      expression::fill_lanes({filled.data(), size}, 5, true);
      std::iota(counted.begin(), counted.end() - 1, 5);
      EXPECT_EQ(filled, counted);
    }
    EXPECT_EQ(selected_by("x1 > 598 if x1 % 2 else x1 < 1", Product({nim(600)})), "(0)(599)");
  }
}

}  // namespace
}  // namespace gamesum::testing
