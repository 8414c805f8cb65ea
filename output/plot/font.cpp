// A glyph is a list of lines, split by spaces. A point is two digits in base 36, x and then y:
//
//   i (18)  top of capitals          A point after ~ is the control point of a parabola.
//   e (14)  top of small letters     Between two of those, the line passes through their middle,
//   4       baseline                 so "4e~0e~04~84~8e4e" is an o.
//   0       foot of descenders
#include "output/plot/font.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace gamesum::plot {
namespace {

// From the space to the tilde.
// clang-format off
constexpr std::array<std::string_view, 95> glyphs{
    "", "0i09 0504", "0i0e 3i3e", "4i24 8i64 1dad 0999",                         //   ! " #
    "8f~7h4h~0h~0c~8a~8545~1507 4j43", "ai24 2i~0i~0d~4d~4i2i a9~89~84~c4~c9a9",  // $ %
    "b43d~1i5i~9i~8e4c~0a~0444~84aa", "0i0e", "4j~0g0a~0441", "0j~4g4a~4401",    // & ' ( )
    "4f47 0d89 098d", "4e46 0a8a", "151402", "0969", "0504", "6j02",             // * + , - . /
    "4i~0i0b~0444~848b~8i4i", "1f5i54 1484", "0f~1i4i~8i~8c490484",              // 0 1 2
    "0g~2i4i~8i~8b3b 3b~8b~8444~1406", "646i0898",                               // 3 4
    "7i1i0b~2d4d~8d~8444~1406", "7h~6i4i~0i0a~0444~84~8d4d~1d0a", "0i8i34",      // 5 6 7
    "4b~1c~0i4i~8i~7c4b~0a~0444~84~8a4b", "15~2444~848c~8i4i~0i~0949~798c",      // 8 9
    "0d0c 0504", "1d1c 151402", "8f0a85", "0c8c 0888", "0f8a05",                 // : ; < = >
    "0g~1i4i~8i~8d~4c49 4544", "9b~9e6e~3e~3767~979b9e 9a~97b7~d8db~di7i~0i~0373a3",  // ? @
    "045ia4 2888", "040i5i~9i~9b5b0b 5b~ab~a45404", "ag~8i6i~0i~0464~84a6",      // A B C
    "040i4i~ai~a44404", "8i0i0484 0b7b", "8i0i04 0b7b",                          // D E F
    "ag~8i6i~0i~0464~94b6ba7a", "0i04 aia4 0bab", "0i04", "6i68~6434~1406",      // G H I J
    "0i04 9i09 3c94", "0i0484", "040i66cic4", "040ia4ai", "6i~0i~04~c4~ci6i",    // K L M N O
    "040i5i~9i~9a5a0a", "6i~0i~04~c4~ci6i 77c2", "040i5i~9i~9b5b0b 5b94",        // P Q R
    "9g~7i5i~0i~0c~9a~9444~2406", "0iai 5i54", "0i09~0454~a4a9ai", "0i54ai",     // S T U V
    "0i347hb4ei", "0ia4 ai04", "0i5bai 5b54", "0i9i0494",                        // W X Y Z
    "3j0j0131", "0j62", "0j3j3101", "0d4i8d", "0282", "0j2g",                    // [ \ ] ^ _ `
    "1d~2e4e~8e8a84 8a5a~0a07~0434~6487", "0i04 0b~1e4e~8e~8444~1407",           // a b
    "7d~6e4e~0e~0444~6475", "8i84 8b~7e4e~0e~0444~7487", "0989~8e~0e~0444~6485",  // c d e
    "6i5i~2i2f24 0e5e", "8e84~8040~2011 8b~7e4e~0e~0444~7487",                   // f g
    "0i04 0b~1e4e~8e8a84", "0e04 0i0h", "2e23~2000 2i2h", "0i04 7e08 3a74",      // h i j k
    "0i06~0424", "0e04 0b~1e3e~6e6b64 6b~7e9e~cecbc4", "0e04 0b~1e4e~8e8a84",    // l m n
    "4e~0e~04~84~8e4e", "0e00 0b~1e4e~8e~8444~1407", "8e80 8b~7e4e~0e~0444~7487",  // o p q
    "0e04 0a~1e5e", "7d~5e3e~0e~0a~78~7434~1405", "2h27~2454 0e5e",              // r s t
    "0e08~0444~7487 8e84", "0e448e", "0e346d94ce", "0e84 8e04",                  // u v w x
    "0e44 8e32~2000", "0e7e0474", "5j~2j2g2d~2a0a~2a2724~2151", "0j01",          // y z { |
    "0j~3j3g3d~3a5a~3a3734~3101", "09~2d4a~678b"};                               // } ~
// clang-format on

constexpr std::string_view unknown_glyph = "040i8i8404";
constexpr double units_per_size = 20;
constexpr double baseline_units = 4;
constexpr double gap_units = 3.4;

int base_36(char digit) { return digit <= '9' ? digit - '0' : digit - 'a' + 10; }

PenPoint between(PenPoint a, PenPoint b, double share) {
  return {a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share};
}

class Pen {
 public:
  explicit Pen(double size) : unit_(size / units_per_size) {}

  void write(std::string_view glyph) {
    double right = result_.width + (glyph.empty() ? 3 * unit_ : 0);
    for (bool is_down = false; !glyph.empty(); glyph.remove_prefix(2), is_down = true) {
      const char mark = glyph[0];
      if (mark == ' ' || mark == '~') glyph.remove_prefix(1);
      const PenPoint point{result_.width + base_36(glyph[0]) * unit_,
                           (baseline_units - base_36(glyph[1])) * unit_};
      right = std::max(right, point.x);
      if (mark == '~') {
        if (is_curving_) draw_to(between(control_, point, 0.5));
        control_ = point;
        is_curving_ = true;
      } else if (is_down && mark != ' ') {
        draw_to(point);
      } else {
        at_ = point;
      }
    }
    result_.width = right + gap_units * unit_;
  }

  Lettering finish() && {
    result_.width = std::max(0.0, result_.width - gap_units * unit_);
    return std::move(result_);
  }

 private:
  void draw_to(PenPoint end) {
    const PenPoint start = at_;
    const PenPoint control = is_curving_ ? control_ : end;
    const int pieces = is_curving_ ? 6 : 1;
    for (int piece = 1; piece <= pieces; ++piece) {
      const double share = static_cast<double>(piece) / pieces;
      const PenPoint next =
          between(between(start, control, share), between(control, end, share), share);
      result_.strokes.push_back({at_, next});
      at_ = next;
    }
    is_curving_ = false;
  }

  double unit_;
  Lettering result_;
  PenPoint at_;
  PenPoint control_;
  bool is_curving_ = false;
};

}  // namespace

Lettering lettering_of(std::string_view text, double size) {
  Pen pen(size);
  for (const char letter : text) {
    const bool continues_a_character = (letter & 0xC0) == 0x80;
    if (continues_a_character) continue;
    pen.write(letter >= ' ' && letter <= '~' ? glyphs.at(letter - ' ') : unknown_glyph);
  }
  return std::move(pen).finish();
}

}  // namespace gamesum::plot
