// The foundations, by brute force from the definitions. Where the solver has its own answer, a
// numbering or a partition, that must agree too.
#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <span>

#include "graph/model/digraph.hpp"
#include "lab/theorems/small_digraph.hpp"
#include "lab/theorems/theorem.hpp"
#include "solver/reference/reference.hpp"

namespace gamesum {
namespace {

// Tries one claim on digraph after digraph.
struct DigraphTrial {
  const Experiment& experiment;
  FunctionRef<bool(const SmallDigraph&)> holds;
  Evidence evidence;

  void on(const SmallDigraph& graph) {
    if (evidence.counterexample) return;
    experiment.resources.poll();
    ++evidence.cases;
    evidence.positions += graph.size();
    if (holds(graph)) return;
    evidence.counterexample = fmt::format("{} on {} vertices", graph.text(), graph.size());
  }

  void on_all_acyclic(unsigned vertices) {
    for_each_digraph(vertices, false, [this](const SmallDigraph& graph) {
      if (graph.is_acyclic()) on(graph);
    });
  }

  void on_random_acyclic(std::uint64_t count, unsigned most_vertices) {
    Dice dice(experiment.seed);
    for (; count > 0; --count) on(random_acyclic_digraph(dice, dice.roll(6, most_vertices)));
  }
};

bool rises_along_arcs(const SmallDigraph& graph, std::span<const std::uint64_t> numbers) {
  for (unsigned from = 0; from < graph.size(); ++from) {
    for (unsigned to = 0; to < graph.size(); ++to) {
      if (graph.has_arc(from, to) && numbers[from] >= numbers[to]) return false;
    }
  }
  return true;
}

bool some_bijection_rises(const SmallDigraph& graph) {
  std::vector<std::uint64_t> numbers(graph.size());
  std::iota(numbers.begin(), numbers.end(), 1);
  while (!rises_along_arcs(graph, numbers)) {
    if (!std::ranges::next_permutation(numbers).found) return false;
  }
  return true;
}

// The solver must give a true numbering or, since no numbering rises around one, a true cycle.
bool solver_certifies(const SmallDigraph& graph, bool acyclic) {
  try {
    const Term term = graph.as_term();
    std::vector<std::uint64_t> numbers;
    for (Vertex v = 0; v < graph.size(); ++v)
      numbers.push_back(graph.size() - term.component->at_rank(v));
    return acyclic && rises_along_arcs(graph, numbers);
  } catch (const CyclicGame& error) {
    const std::vector<std::string>& cycle = error.cycle();
    const auto vertex = [&](std::size_t i) { return std::stoi(cycle[i % cycle.size()]); };
    for (std::size_t i = 0; i < cycle.size(); ++i) {
      if (!graph.has_arc(vertex(i), vertex(i + 1))) return false;
    }
    return !acyclic && !cycle.empty();
  }
}

VertexSet solved_partition(const SmallDigraph& graph) {
  const Product game({graph.as_term()});
  const BitTable table = label_by_definition(game, {});
  VertexSet p = 0;
  for (Vertex v = 0; v < graph.size(); ++v) {
    p |= VertexSet{table.is_p(PositionId{v})} << game.component(0).rank(v);
  }
  return p;
}

VertexSet partition_in_random_order(const SmallDigraph& graph, Dice& dice) {
  VertexSet p = 0;
  for (VertexSet waiting = low_bits(graph.size()); waiting != 0;) {
    const unsigned v = dice.roll(0, graph.size() - 1);
    if ((waiting >> v & 1) == 0 || (graph.successors[v] & waiting) != 0) continue;
    p |= VertexSet{(graph.successors[v] & p) == 0} << v;
    waiting ^= VertexSet{1} << v;
  }
  return p;
}

Evidence test_numbering(const Experiment& experiment) {
  constexpr unsigned most_for_brute_force = 4;
  const auto holds = [](const SmallDigraph& graph) {
    const bool acyclic = graph.is_acyclic();
    return solver_certifies(graph, acyclic) &&
           (graph.size() > most_for_brute_force || some_bijection_rises(graph) == acyclic);
  };
  DigraphTrial trial{experiment, holds};
  for (unsigned vertices = 1; vertices <= most_for_brute_force; ++vertices) {
    for_each_digraph(vertices, true, [&](const SmallDigraph& graph) { trial.on(graph); });
  }
  Dice dice(experiment.seed);
  for (std::uint64_t count = 0; count < 2000 * experiment.scale; ++count) {
    SmallDigraph graph = random_acyclic_digraph(dice, dice.roll(5, 64));
    for (unsigned strays = dice.roll(0, 6); strays > 0; --strays) {
      const unsigned to = dice.roll(0, graph.size() - 1);
      graph.successors[dice.roll(0, graph.size() - 1)] |= VertexSet{1} << to;
    }
    trial.on(graph);
  }
  return trial.evidence;
}

// All digraphs are tried and the acyclic ones kept, since one built acyclic has a sink by design.
Evidence test_sink(const Experiment& experiment) {
  const auto holds = [](const SmallDigraph& graph) {
    return std::ranges::count(graph.successors, VertexSet{0}) > 0;
  };
  DigraphTrial trial{experiment, holds};
  for (unsigned vertices = 1; vertices <= 5; ++vertices) trial.on_all_acyclic(vertices);
  return trial.evidence;
}

Evidence test_unique_partition(const Experiment& experiment) {
  const auto holds = [](const SmallDigraph& graph) {
    return graph.partitions() == std::vector{solved_partition(graph)};
  };
  DigraphTrial trial{experiment, holds};
  trial.on_all_acyclic(5);
  trial.on_random_acyclic(1000 * (experiment.scale - 1), 14);
  return trial.evidence;
}

Evidence test_any_numbering(const Experiment& experiment) {
  Dice dice(~experiment.seed);
  const auto holds = [&dice](const SmallDigraph& graph) {
    const VertexSet solved = solved_partition(graph);
    for (int orders = 0; orders < 10; ++orders) {
      if (partition_in_random_order(graph, dice) != solved) return false;
    }
    return true;
  };
  DigraphTrial trial{experiment, holds};
  trial.on_random_acyclic(1000 * experiment.scale, 64);
  return trial.evidence;
}

Evidence test_cycles(const Experiment& experiment) {
  const auto holds = [](const SmallDigraph& cycle) {
    return cycle.partitions().size() == (cycle.size() % 2 == 0 ? 2 : 0);
  };
  DigraphTrial trial{experiment, holds};
  for (unsigned length = 1; length <= std::min<std::uint64_t>(15 + experiment.scale, 24);
       ++length) {
    SmallDigraph cycle;
    for (unsigned v = 1; v <= length; ++v) cycle.successors.push_back(VertexSet{1} << v % length);
    trial.on(cycle);
  }
  return trial.evidence;
}

// The claim can fail in two ways, so the least digraph without loops is sought for each.
Evidence test_unique_partition_with_cycle(const Experiment& /*experiment*/) {
  Evidence evidence;
  std::string with_several;
  std::string with_none;
  for (unsigned size = 2; size <= 4 && (with_several.empty() || with_none.empty()); ++size) {
    for_each_digraph(size, false, [&](const SmallDigraph& graph) {
      if (graph.is_acyclic()) return;
      ++evidence.cases;
      evidence.positions += size;
      const std::size_t count = graph.partitions().size();
      std::string& example = count == 0 ? with_none : with_several;
      if (count == 1 || !example.empty()) return;
      example = fmt::format("{} has {} partitions", graph.text(), count);
      evidence.counterexample =
          evidence.counterexample ? *evidence.counterexample + ", and " + example : example;
    });
  }
  return evidence;
}

}  // namespace

std::vector<Theorem> digraph_theorems() {
  return {
      {"acyclic-iff-numbering", "A digraph is acyclic exactly if it has a topological numbering.",
       test_numbering},
      {"acyclic-has-sink", "Every acyclic digraph has a sink.", test_sink},
      {"unique-partition",
       "An acyclic digraph has exactly one partition into N and P in which a position is P exactly "
       "if all its moves lead to N.",
       test_unique_partition},
      {"any-numbering",
       "Labelling in the reverse of any topological numbering gives the same labels.",
       test_any_numbering},
      {"cycle-partitions", "An odd cycle has no partition into N and P, and an even cycle has two.",
       test_cycles},
      {"unique-partition-with-cycle",
       "A digraph with a cycle has exactly one partition into N and P.",
       test_unique_partition_with_cycle, false}};
}

}  // namespace gamesum
