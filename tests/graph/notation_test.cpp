#include "graph/notation/notation.hpp"

#include <gtest/gtest.h>

#include "graph/model/box.hpp"
#include "graph/model/coordinates.hpp"
#include "graph/notation/play_text.hpp"
#include "tests/graph/failure.hpp"
#include "tests/support/program.hpp"

namespace gamesum::testing {
namespace {

TEST(Notation, HasOneSpellingForEachGame) {
  for (const auto& [typed, canonical] : std::vector<std::pair<std::string, std::string>>{
           {" NIM ( 3 )⊕nim(n=03) + 2 * Nim(+3)\n", "4*nim(3)"},
           {"Grundys_ Game(5)+All But(s={2,},4)", "grundys_game(5)+allbut(4,{2})"},
           {"subtract(9,{7,1 .. 2,3,2,9..10})", "subtract(9,{1..3,7,9,10})"},
           {"subtract(9,Powers(3))+subtract(9,PRIMES)", "subtract(9,powers(3))+subtract(9,primes)"},
           {"octal(.770,5)+octal('0.77',5)+octal(4,3)", "2*octal(0.77,5)+octal(4.0,3)"},
           {"nim(1)+0*nim(2)+nim(1)+0*graph('missing.txt')", "2*nim(1)"},
           {"0*nim(2)", "nim(0)"},
           {"chomp(cols=3,rows=2)", "chomp(2,3)"},
           {"vectors([2,3],rays={[0,1],[1,-1],[0,1]})",
            "vectors(box=[2,3],rays={[1,-1],[0,1]})"}}) {
    EXPECT_EQ(parse_game(typed).notation(), canonical);
    EXPECT_EQ(notation_of(parse_terms(typed)), canonical);
    EXPECT_EQ(notation_of(parse_terms(canonical)), canonical);
  }
  EXPECT_EQ(notation_of(parse_terms(R"(graph('C:\a "b".txt', header=TRUE, start=8))")),
            R"(graph("C:\\a \"b\".txt",start="8",header=true))");
  EXPECT_EQ(notation_of(parse_terms("rules('a.lua', z = {1..3, [2]}, N='x')")),
            R"(rules("a.lua",N="x",z={1..3,[2]}))");
}

struct Mistake {
  std::string text;  // with a | before the place
  std::string cause;
};

TEST(Notation, PutsACaretUnderEachMistake) {
  for (auto [text, cause] :
       std::vector<Mistake>{{"|", "expected a game"},
                            {"nim(3)+|", "expected a game"},
                            {"nim(3) |nim(4)", "expected '+'"},
                            {"nim(3|", "expected ',' or ')'"},
                            {"nim |3", "expected '('"},
                            {"3 |nim(3)", "expected '*'"},
                            {"|-1*nim(3)", "from 0 up"},
                            {"0*|nmi(3)", "unknown game"},
                            {"nim(3)+|nmi(4)", "did you mean 'nim'?"},
                            {"|substract(9,{1})", "did you mean 'subtract'?"},
                            {"|grundy(9)", "did you mean 'grundys_game'?"},
                            {"|backgammon(9)", "choose from nim, subtract"},
                            {"nim(|-1)", "from 0 up"},
                            {"nim(|1.5)", "whole number"},
                            {"nim(|n)", "whole number"},
                            {"nim(|10^6)", "plain digits"},
                            {"nim(|1e6)", "plain digits"},
                            {"nim(|7 + 1)", "plain digits"},
                            {"nim(7|+2*nim(1)", "expected ',' or ')'"},
                            {"graph(|data/a.txt)", "goes in quotes"},
                            {"rules(|../a.lua)", "goes in quotes"},
                            {"nim(1,|000)", "too many arguments"},
                            {"nim(n=1,|N=2)", "given twice"},
                            {"|subtract(9)", "lacks its argument 'S'"},
                            {"subtract(9,|4)", "expected a set"},
                            {"subtract(9,{1,|0})", "from 1 up"},
                            {"subtract(9,{|4..1})", "range is empty"},
                            {"subtract(9,{1..|})", "end of the range"},
                            {"subtract(9,{1,|,2})", "expected a number"},
                            {"subtract(9,{1,2|)", "expected ',' or '}'"},
                            {"subtract(9,|prime)", "did you mean 'primes'?"},
                            {"subtract(9,|powers)", "one base"},
                            {"subtract(9,powers(|1))", "from 2 up"},
                            {"vectors(|bx=[3])", "did you mean 'box'?"},
                            {"vectors(box=|[])", "each axis"},
                            {"vectors(box=[3,3],moves={|[1]})", "2 entries"},
                            {"vectors(box=[3,3],rays={|[0,-1]})", "first non-zero entry"},
                            {"vectors(box=[3,3],moves={|[0,0]})", "first non-zero entry"},
                            {"chomp(|0,3)", "from 1 up"},
                            {"octal(0.7|8,3)", "0 to 7"},
                            {"octal(|1.7,3)", "starts with 0. or 4."},
                            {"octal(|77,3)", "starts with 0. or 4."},
                            {"graph(|\"a.txt)", "never closed"},
                            {"graph(|a)", "in quotes"},
                            {"graph('a',header=|1)", "true or false"},
                            {"rules('a.lua',|3)", "needs a name"},
                            {"rules('a.lua',n=|ten)", "a script takes"}}) {
    const std::size_t column = text.find('|');
    text.erase(column, 1);
    const Words lines = lines_of(failure_of<BadInput>(text));
    ASSERT_EQ(lines.size(), 3U) << text;
    EXPECT_PRED2(contains, lines[0], cause);
    EXPECT_EQ(lines[1], "  " + text);
    EXPECT_EQ(lines[2], std::string(column + 2, ' ') + '^') << text;
  }
}

TEST(Notation, CountsCharactersForTheCaretAndShowsOnlyWhatIsNear) {
  EXPECT_EQ(lines_of(failure_of<BadInput>("nim(1)⊕x(1)")).back(), "         ^");
  std::string sum;
  for (int term = 0; term < 100; ++term) sum += "nim(0)+";
  const Words lines = lines_of(failure_of<BadInput>(sum + "?" + sum));
  EXPECT_LT(lines[1].size(), 100U);
  EXPECT_EQ(lines[1].find('?'), lines[2].find('^'));
}

TEST(Notation, RefusesWhatPassesItsLimits) {
  EXPECT_PRED2(contains, failure_of<BadInput>("nim(" + std::string(100'000, '[')), "nested");
  EXPECT_PRED2(contains, failure_of<BadInput>("octal(0." + std::string(65, '7') + ",1)"),
               "64 digits");
  EXPECT_PRED2(contains, failure_of<TooLarge>("1000000000000*nim(0)"), "the limit is 4,096");
  EXPECT_PRED2(contains, failure_of<TooLarge>("nim(99999999999999999999)"), "64 bits");
}

TEST(Notation, RefusesWhatCannotFitBeforeItBuilds) {
  for (const auto& [text, size] : std::vector<std::pair<std::string, std::string>>{
           {"100*nim(9)", "1.00e100 positions"},
           {"64*nim(1)",
            "has 18,446,744,073,709,551,616 positions; a 64-bit index holds "
            "18,446,744,073,709,551,615"},
           {"wythoff(4294967295,2147483648)", "9,223,372,041,149,743,104 positions"},
           {"chomp(2,4294967295)", "9,223,372,039,002,259,455 positions"},
           {"chomp(40,40)", "1.08e23 positions"},
           {"chomp(1000000,1000000000)", "at least"},
           {"chomp(100000000,2)", "limit of 1,000,000 rows"},
           {"lasker(1000)", "e32 positions"},
           {"kayles(100000)", "at least 1.00e20"},
           {"wythoff(9999999999,9999999999)", "1.00e20 positions"},
           {"graph('missing.txt')+rules('missing.lua')+30*nim(9)", "at least 1.00e30"},
           {"subtract(1000000000000,{1..100000000000})", "800 GB"},
           {"allbut(1000000000000,squares)", "8 TB"},
           {"subtract(1000000000000,primes)", "GB"},
           {"octal(0.33,1000000000000)", "TB"},
           {"allbut(100000000,primes)+allbut(100000000,squares)", "1.6 GB"}}) {
    EXPECT_PRED2(contains, failure_of<TooLarge>(text, {.memory = 1'000'000'000}), size);
  }
}

TEST(Notation, GivesTheRuleOfAHeapThatCannotBeBuilt) {
  const auto terms =
      parse_terms("nim(1000000000000)+2*kayles(100000)+subtract(9,{2,50})+chomp(2,2)");
  EXPECT_EQ(terms[0].heap.value().size, 1'000'000'000'000U);
  EXPECT_TRUE(std::get<TakeRule>(terms[0].heap.value().rule).is_nim());
  EXPECT_EQ(terms[1].copies, 2U);
  EXPECT_EQ(std::get<SplitRule>(terms[1].heap.value().rule).splits,
            (std::vector<std::uint64_t>{1, 2}));
  EXPECT_EQ(std::get<TakeRule>(terms[2].heap.value().rule).set.largest(), 50U);
  EXPECT_FALSE(terms[3].heap);
}

TEST(Notation, ListsNoMovesThatRunOnToTheWholeHeap) {
  for (const char* text :
       {"subtract(1000000000000,{1,3..1000000000000})", "allbut(1000000000000,{2})"}) {
    const Product game = parse_game(text, {}, {.memory = 1000});
    const BoxRule& rule = game.component(0).box()->rule();
    EXPECT_EQ(rule.moves, std::vector<std::int64_t>{1});
    EXPECT_EQ(rule.rays.at(0).first, std::vector<std::int64_t>{3});
  }
}

TEST(Notation, RanksAVeryLongBarWithNoTable) {
  const Product game = parse_game("chomp(2,4000000000)", {}, {.memory = 1000});
  EXPECT_EQ(position_text(game, game.start()), "(4000000000, 4000000000)");
}

TEST(Notation, StopsBuildingWhenAsked) {
  EXPECT_EQ(
      failure_of<Cancelled>("subtract(1000000,primes)", {.progress = [](double) { return false; }}),
      "interrupted");
}

TEST(Notation, ReadsAFileByItsPathAlone) {
  const Folder folder;
  folder.write("my (1)+game.txt", "a b\nb c\n");
  const Product game = parse_game("my (1)+game.txt", {}, {}, folder.path());
  EXPECT_EQ(game.notation(), "graph(\"my (1)+game.txt\")");
  EXPECT_EQ(position_text(game, game.start()), "(a)");
  const Product sum = parse_game("2*graph('my (1)+game.txt', start='b')", {}, {}, folder.path());
  EXPECT_EQ(position_text(sum, sum.start()), "(b, b)");
  EXPECT_EQ(&sum.component(0), &sum.component(1));
  EXPECT_PRED2(contains, failure_of<BadInput>("game.txt", {}, folder.path()), "no such file");
  folder.write("GAME.LUA", "");
  EXPECT_EQ(notation_of(parse_terms("GAME.LUA", folder.path())), "rules(\"GAME.LUA\")");
}

TEST(Positions, AreFoundOnlyIfTheGameHasThem) {
  const auto has = [](const char* text, const Words& words) {
    return parse_game(text).component(0).find(words).has_value();
  };
  EXPECT_TRUE(has("kayles(9)", {"2  5"}));
  for (const char* heaps : {"", "10", "5 4", "x", "3 -1", "1 1 1 1 1 1", "99999999999999"}) {
    EXPECT_FALSE(has("kayles(9)", {heaps})) << heaps;
  }
  EXPECT_FALSE(has("grundys_game(6)", {"2 2 2"}));
  EXPECT_FALSE(has("chomp(2,3)", {"1", "2"}));
  EXPECT_FALSE(has("chomp(2,3)", {"0", "0"}));
  EXPECT_FALSE(has("chomp(2,3)", {"4", "0"}));
}

TEST(NumberSet, CountsItsMembersWithoutOverflow) {
  constexpr std::uint64_t most = INT64_MAX;
  EXPECT_EQ(NumberSet(NumberSet::Kind::squares).count_up_to(most), 3'037'000'499U);
  EXPECT_EQ(NumberSet(NumberSet::Kind::fibonacci).count_up_to(most), 91U);
  EXPECT_EQ(NumberSet(NumberSet::Kind::factorials).count_up_to(most), 20U);
  EXPECT_EQ(NumberSet(NumberSet::Kind::powers, 2).count_up_to(most), 63U);
  const NumberSet primes(NumberSet::Kind::primes);
  std::uint64_t count = 0;
  primes.for_each_interval_up_to(1'000'000, [&](Interval) { ++count; });
  EXPECT_EQ(count, 78'498U);
  EXPECT_GE(primes.count_up_to(1'000'000), count);
}

TEST(PlayText, ReadsBackAndRefusesTheRest) {
  EXPECT_EQ(play_text({}), "normal");
  EXPECT_EQ(play_text(with_compound({true, parse_pass("nonzero")}, "Moore:2")),
            "misere, pass=nonzero, moore:2");
  EXPECT_EQ(play_text(with_compound({false, parse_pass("")}, "continued")),
            "normal, pass, continued");
  for (const char* text : {"", "moore", "moore:0", "exact:x", "exact:4294967296", "selective:2"}) {
    EXPECT_THROW((void)with_compound({}, text), BadInput) << text;
  }
  EXPECT_THROW((void)parse_pass("twice"), BadInput);
}

}  // namespace
}  // namespace gamesum::testing
