#include "lab/expression/builder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <utility>

#include "base/limits.hpp"

namespace gamesum::expression {
namespace {

void extend(Code& code, const Code& more) { code.insert(code.end(), more.begin(), more.end()); }

}  // namespace

std::optional<std::int64_t> Operand::constant() const {
  if (code.size() != 1 || code[0].step != Step::constant) return std::nullopt;
  return code[0].argument;
}

std::size_t Operand::weight() const {
  std::size_t total = 1 + code.size() + token.text.size() / sizeof(Instruction);
  for (const Operand& item : items) total += item.weight();
  return total;
}

Operand Builder::constant(std::int64_t value, const Token& at) {
  return {Operand::Kind::number, at, {{Step::constant, value}}};
}

void Builder::spend(std::size_t weight, const Token& at) {
  spent_ += weight;
  if (spent_ > limits::expression_parts) {
    fail(at, fmt::format("written out, the expression has more than {} parts",
                         limits::expression_parts));
  }
}

const NameLists& Builder::lists_of(const Operand& vertex) {
  if (vertex.kind != Operand::Kind::vertex) fail(vertex.token, "expected a list here");
  const auto [place, is_new] = lists_.try_emplace(vertex.component);
  if (is_new) place->second = read_names_as_lists(*vertex.component, resources_);
  if (const auto& name = place->second.not_a_list) {
    fail(vertex.token, fmt::format(R"({0} is a name, not a number: test it as in {0} == "{1}")",
                                   vertex.token.text, *name));
  }
  return place->second;
}

Operand Builder::look_up(Operand index, const std::vector<std::int64_t>& table) {
  const auto number = std::ranges::find(tables_, table) - tables_.begin();
  if (number == std::ssize(tables_)) tables_.push_back(table);
  index.kind = Operand::Kind::number;
  index.code.push_back({Step::look_up, number});
  return index;
}

Operand Builder::number(Operand operand) {
  if (operand.kind == Operand::Kind::number) return operand;
  if (operand.kind == Operand::Kind::list) fail(operand.token, "expected a number, not a list");
  if (operand.kind == Operand::Kind::string) {
    fail(operand.token, "a name in quotes can only be compared with a vertex, by == or !=");
  }
  const NameLists& lists = lists_of(operand);
  if (lists.not_an_integer) {
    fail(operand.token,
         fmt::format(R"({0} is a list, not a number: use {0}[0], len({0}) or {0} == "{1}")",
                     operand.token.text, *lists.not_an_integer));
  }
  return look_up(std::move(operand), lists.entries);
}

Operand Builder::apply(Operator op, const Token& at, Operand only) {
  only = number(std::move(only));
  only.code.push_back({Step::apply, 0, op, at.offset});
  return only;
}

Operand Builder::apply(Operator op, const Token& at, Operand left, Operand right) {
  left = number(std::move(left));
  right = number(std::move(right));
  if (const auto a = left.constant(), b = right.constant(); a && b) {
    // A fault has to wait, since no position may ever reach it.
    const Exact result = apply_exactly(op, *a, *b);
    if (result.fault == nullptr) return constant(result.value, left.token);
  }
  extend(left.code, right.code);
  return apply(op, at, std::move(left));
}

Operand Builder::choose(Operand condition, std::optional<Operand> then,
                        std::optional<Operand> otherwise) {
  Operand result = number(std::move(condition));
  const auto add_branch = [&](Step opening, std::optional<Operand>& branch) {
    result.code.push_back({opening});
    extend(result.code, branch ? number(std::move(*branch)).code : Code{{Step::condition}});
  };
  add_branch(Step::then, then);
  add_branch(Step::otherwise, otherwise);
  result.code.push_back({Step::choose});
  return result;
}

Operand Builder::equal(const Token& at, Operand left, Operand right) {
  using enum Operand::Kind;
  if (left.kind == list && right.kind == list) {
    if (left.items.size() != right.items.size()) fail(at, "these lists differ in length");
    Operand all = constant(1, at);
    for (std::size_t i = 0; i < left.items.size(); ++i) {
      all = apply(Operator::bit_and, at, std::move(all),
                  equal(at, std::move(left.items[i]), std::move(right.items[i])));
    }
    return all;
  }
  if (right.kind == vertex) std::swap(left, right);
  if (left.kind == vertex && right.kind != Operand::Kind::number) {
    return equal_to_vertex(at, std::move(left), std::move(right));
  }
  return apply(Operator::equal, at, std::move(left), std::move(right));
}

Operand Builder::equal_to_vertex(const Token& at, Operand vertex, Operand other) {
  if (other.kind == Operand::Kind::list) {
    Operand same = equal(at, length(vertex), constant(std::ssize(other.items), at));
    for (std::int64_t i = 0; Operand & item : other.items) {
      same = choose(std::move(same), equal(at, entry(at, vertex, constant(i++, at)), item), {});
    }
    return same;
  }
  if (other.kind == Operand::Kind::string) {
    const auto rank = rank_of_name(*vertex.component, other.token.text);
    if (!rank) {
      fail(other.token, fmt::format("{} is never '{}': its term has no position of that name",
                                    vertex.token.text, other.token.text));
    }
    other = constant(*rank, at);
  } else if (const Component* from = other.component; from != vertex.component) {
    std::vector<std::int64_t> same_name(from->size());
    for (Vertex v = 0; v < from->size(); ++v) {
      same_name[from->rank(v)] = rank_of_name(*vertex.component, from->name(v)).value_or(-1);
    }
    other = look_up(std::move(other), same_name);
  }
  vertex.kind = other.kind = Operand::Kind::number;
  return apply(Operator::equal, at, std::move(vertex), std::move(other));
}

Operand Builder::length(Operand list) {
  if (list.kind == Operand::Kind::list) return constant(std::ssize(list.items), list.token);
  const NameLists& lists = lists_of(list);
  return look_up(std::move(list), lists.lengths);
}

Operand Builder::entry(const Token& at, Operand list, Operand index) {
  Operand place = apply(Operator::index, at, std::move(index), length(list));
  if (list.kind != Operand::Kind::list) {
    const NameLists& lists = lists_of(list);
    Operand start = look_up(std::move(list), lists.starts);
    return look_up(apply(Operator::add, at, std::move(start), std::move(place)), lists.entries);
  }
  if (const auto known = place.constant()) return std::move(list.items[*known]);
  std::vector<std::int64_t> table;
  for (const Operand& item : list.items) {
    const auto value = item.constant();
    if (!value) fail(item.token, "a list whose index varies must hold plain numbers");
    table.push_back(*value);
  }
  return look_up(std::move(place), table);
}

Operand Builder::fold(Operator op, const Token& at, Operand list) {
  if (list.kind != Operand::Kind::list) return fold_name(op, at, std::move(list));
  const bool has_identity = op == Operator::add || op == Operator::gcd;
  if (list.items.empty() && !has_identity) fail(at, at.text + " needs at least one number");
  Operand result = has_identity ? constant(0, at) : number(list.items[0]);
  for (Operand& item : std::span(list.items).subspan(has_identity ? 0 : 1)) {
    result = apply(op, at, std::move(result), std::move(item));
  }
  return result;
}

Operand Builder::fold_name(Operator op, const Token& at, Operand vertex) {
  const NameLists& lists = lists_of(vertex);
  std::vector<std::int64_t> results;
  for (std::size_t rank = 0; rank < lists.starts.size(); ++rank) {
    const auto entries = std::span(lists.entries).subspan(lists.starts[rank], lists.lengths[rank]);
    Exact result{op == Operator::min || op == Operator::max ? (entries.empty() ? 0 : entries[0])
                                                            : 0};
    for (const std::int64_t value : entries) {
      result = apply_exactly(op, result.value, value);
      if (result.fault != nullptr) fail(at, result.fault);
    }
    results.push_back(result.value);
  }
  return look_up(std::move(vertex), results);
}

}  // namespace gamesum::expression
