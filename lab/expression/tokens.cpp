#include "lab/expression/tokens.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <utility>

#include "base/limits.hpp"
#include "base/text/spelling.hpp"
#include "gamesum/error.hpp"

namespace gamesum::expression {
namespace {

// What people write out of habit or paste from a paper. Each is tried after the longer symbols.
constexpr std::array<std::pair<std::string_view, std::string_view>, 12> foreign_symbols{{
    {"&&", "write 'and' in place of '&&'"},
    {"||", "write 'or' in place of '||'"},
    {"!", "write 'not' in place of '!'"},
    {"=", "write '==' to compare"},
    {"/", "write '//' to divide: there are only integers"},
    {".", "there are only integers; isqrt and '//' give exact floors"},
    {"?", "write 'a if condition else b'"},
    {"⊕", "write '^' for the nim-sum"},
    {"≤", "write '<=' in place of '≤'"},
    {"≥", "write '>=' in place of '≥'"},
    {"≠", "write '!=' in place of '≠'"},
    {"−", "write the ASCII '-' in place of this minus sign"},
}};

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

bool is_in_word(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

class Tokenizer {
 public:
  explicit Tokenizer(std::string_view source) : source_(source) {}

  Token next() {
    start_ = std::min(source_.find_first_not_of(" \t\r\n", end_), source_.size());
    end_ = start_;
    if (start_ == source_.size()) return {Token::Kind::end, "", start_};
    const char first = source_[start_];
    if (first == '"' || first == '\'') return string(first);
    if (!is_in_word(first)) return symbol();
    while (end_ < source_.size() && is_in_word(source_[end_])) ++end_;
    const std::string word(source_.substr(start_, end_ - start_));
    if (is_digit(first)) return {Token::Kind::number, word, start_, value_of(word)};
    return {Token::Kind::word, word, start_};
  }

 private:
  [[nodiscard]] std::uint64_t value_of(std::string digits) const {
    std::erase(digits, '_');
    int base = 10;
    if (digits.size() > 2 && digits[0] == '0' && !is_digit(digits[1])) {
      const std::size_t prefix = std::string_view("xXoObB").find(digits[1]);
      if (prefix != std::string_view::npos) {
        base = std::array{16, 8, 2}.at(prefix / 2);
        digits.erase(0, 2);
      }
    }
    std::uint64_t value = 0;
    const char* const last = digits.data() + digits.size();
    const auto [stop, error] = std::from_chars(digits.data(), last, value, base);
    if (stop != last) reject(source_, start_, "this is not an integer; a product needs its '*'");
    if (error != std::errc{}) reject(source_, start_, "this number does not fit in 64 bits");
    return value;
  }

  Token string(char quote) {
    std::string text;
    for (++end_; end_ < source_.size() && source_[end_] != quote; ++end_) {
      const std::string_view pair = source_.substr(end_, 2);
      if (pair == R"(\\)" || pair == R"(\")" || pair == R"(\')") ++end_;
      text += source_[end_];
    }
    if (end_ == source_.size()) reject(source_, start_, "this quote is never closed");
    ++end_;
    return {Token::Kind::string, std::move(text), start_};
  }

  Token symbol() {
    const std::string_view rest = source_.substr(start_);
    for (const std::string_view pair : {"**", "//", "<<", ">>", "<=", ">=", "==", "!="}) {
      if (rest.starts_with(pair)) return take_symbol(2);
    }
    for (const auto& [foreign, advice] : foreign_symbols) {
      if (rest.starts_with(foreign)) reject(source_, start_, advice);
    }
    if (std::string_view("+-*%&|^~<>()[]{},").find(rest[0]) == std::string_view::npos) {
      reject(source_, start_, "this character has no meaning in an expression");
    }
    return take_symbol(1);
  }

  Token take_symbol(std::size_t length) {
    end_ += length;
    return {Token::Kind::symbol, std::string(source_.substr(start_, length)), start_};
  }

  std::string_view source_;
  std::size_t start_ = 0;
  std::size_t end_ = 0;
};

}  // namespace

std::vector<Token> split_into_tokens(std::string_view source) {
  if (source.size() > limits::expression_bytes) {
    throw BadInput(
        fmt::format("an expression may have at most {} bytes", limits::expression_bytes));
  }
  Tokenizer tokenizer(source);
  std::vector<Token> tokens{tokenizer.next()};
  while (tokens.back().kind != Token::Kind::end) tokens.push_back(tokenizer.next());
  return tokens;
}

void reject(std::string_view source, std::size_t offset, std::string_view cause) {
  throw BadInput(with_caret(cause, source, offset));
}

}  // namespace gamesum::expression
