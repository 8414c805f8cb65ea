// The formats of `export`. Each is a Writer, which gets rows in users' order.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "base/resources.hpp"
#include "graph/model/product.hpp"

namespace gamesum {

// What a row says of its position. An outcome is 1 for P and 0 for N.
enum class Column : std::uint8_t { none, outcome, grundy, remoteness };

[[nodiscard]] std::string_view name_of(Column column);

// Gathers small pieces of text into large writes.
class TextBuffer {
 public:
  explicit TextBuffer(std::function<void(std::string_view)> write) : write_(std::move(write)) {}

  TextBuffer& operator<<(std::string_view text);
  TextBuffer& operator<<(std::uint64_t number);
  void flush();

 private:
  std::function<void(std::string_view)> write_;
  std::string text_;
};

class Writer {
 public:
  Writer() = default;
  Writer(const Writer&) = delete;
  Writer& operator=(const Writer&) = delete;
  virtual ~Writer() = default;

  // No value will be greater than `largest`.
  virtual void begin(std::uint64_t /*largest*/) {}
  virtual void row(PositionId position, std::uint64_t value) = 0;
  virtual void end() {}

  // A writer of the same rows to `out`, for another thread; none if a row depends on those before.
  [[nodiscard]] virtual std::unique_ptr<Writer> helper(TextBuffer& /*out*/) const {
    return nullptr;
  }
};

// Throws BadInput if a DOT drawing cannot take that many.
void check_drawable(std::uint64_t positions);

// Each throws BadInput, before it writes anything, if the format cannot show the game.
[[nodiscard]] std::unique_ptr<Writer> csv_writer(const Product& game, Column column,
                                                 TextBuffer& out);
[[nodiscard]] std::unique_ptr<Writer> jsonl_writer(const Product& game, Column column,
                                                   TextBuffer& out);
[[nodiscard]] std::unique_ptr<Writer> npy_writer(const Product& game, Column column,
                                                 TextBuffer& out);
[[nodiscard]] std::unique_ptr<Writer> bfile_writer(const Product& game, Column column,
                                                   TextBuffer& out, const Resources& resources);
[[nodiscard]] std::unique_ptr<Writer> dot_writer(const Product& game, Column column,
                                                 TextBuffer& out, const Resources& resources);

}  // namespace gamesum
