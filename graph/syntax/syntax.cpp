#include "graph/syntax/syntax.hpp"

namespace gamesum {
namespace {

std::string items_notation(const Syntax& node, std::string_view separator) {
  std::string text;
  for (const Syntax& item : node.items) {
    text.append(text.empty() ? "" : separator).append(syntax_notation(item));
  }
  return text;
}

}  // namespace

std::string string_notation(std::string_view contents) {
  std::string text = "\"";
  for (const char letter : contents) {
    if (letter == '"' || letter == '\\') text += '\\';
    text += letter;
  }
  return text + '"';
}

std::string syntax_notation(const Syntax& node) {
  switch (node.kind) {
    case Syntax::Kind::string:
      return string_notation(node.text);
    case Syntax::Kind::range:
      return items_notation(node, "..");
    case Syntax::Kind::list:
      return '[' + items_notation(node, ",") + ']';
    case Syntax::Kind::set:
      return '{' + items_notation(node, ",") + '}';
    case Syntax::Kind::call:
      return node.text + '(' + items_notation(node, ",") + ')';
    case Syntax::Kind::named:
      return node.text + '=' + items_notation(node, "");
    case Syntax::Kind::term:
      return items_notation(node, "*");
    default:
      return node.text;
  }
}

}  // namespace gamesum
