// A game that C++ gives by its moves is explored once, breadth first, into an explicit component.
#include <map>

#include "api/translation.hpp"
#include "base/limits.hpp"
#include "gamesum/game.hpp"
#include "graph/model/digraph.hpp"

namespace gamesum {
namespace {

std::string spelling_of(std::int64_t state) { return std::to_string(state); }
std::string spelling_of(const std::string& state) { return state; }
std::string spelling_of(const std::vector<std::int64_t>& state) {
  std::string text;
  for (const std::int64_t entry : state) text += (text.empty() ? "" : " ") + std::to_string(entry);
  return text.empty() ? "{}" : text;
}

// A node of the map and a place in the queue, what the state holds, and its name as a list grows.
template <class State>
std::uint64_t bytes_for_state(const State& state) {
  std::uint64_t bytes = 80 + sizeof(State) + 2 * spelling_of(state).size();
  if constexpr (std::ranges::range<State>) bytes += 16 + state.size() * sizeof(state[0]);
  return bytes;
}

template <class State>
class MovesExplorer {
 public:
  MovesExplorer(const std::string& name, const Options& options)
      : name_(name), resources_(resources_of(options, 0)) {}

  ArcList explore(const State& start, const Moves<State>& moves) && {
    number_of(start);
    for (std::uint32_t from = 0; from < queue_.size(); ++from) {
      for (const State& to : moves(*queue_[from])) graph_.arcs.push_back({from, number_of(to)});
      resources_.poll();
      check_size();
    }
    sort_vertices();
    return std::move(graph_);
  }

 private:
  std::uint32_t number_of(const State& state) {
    const auto [entry, is_new] = numbers_.try_emplace(state, queue_.size());
    if (is_new) {
      queue_.push_back(&entry->first);
      state_bytes_ += bytes_for_state(state);
    }
    return entry->second;
  }

  void check_size() const {
    if (queue_.size() > limits::vertices || graph_.arcs.size() > limits::arcs) {
      throw TooLarge(name_ + " passes the limit on vertices or arcs; is the game endless?");
    }
    const std::uint64_t bytes =
        state_bytes_ + Digraph::bytes_to_build(queue_.size(), graph_.arcs.size(), 0) +
        graph_.arcs.size() * sizeof(Arc) / 2;  // a growing array is briefly held twice
    resources_.require(static_cast<double>(bytes), "building " + name_);
  }

  void sort_vertices() {
    std::vector<std::uint32_t> ranks(numbers_.size());
    for (const auto& [state, number] : numbers_) {
      ranks[number] = graph_.names.size();
      graph_.names.push_back(spelling_of(state));
    }
    for (Arc& arc : graph_.arcs) arc = {ranks[arc.from], ranks[arc.to]};
    graph_.start = ranks[0];
  }

  const std::string& name_;
  Resources resources_;
  std::map<State, std::uint32_t> numbers_;  // in the order of discovery
  std::vector<const State*> queue_;
  std::uint64_t state_bytes_ = 0;
  ArcList graph_;
};

template <class State>
Game game_from_moves(const std::string& name, const State& start, const Moves<State>& moves,
                     const Options& options) {
  ArcList graph = MovesExplorer<State>(name, options).explore(start, moves);
  return GameAccess::game_of(Product({{name, std::make_shared<Digraph>(std::move(graph), name)}}));
}

}  // namespace

Game Game::from_moves(const std::string& name, std::int64_t start, const Moves<std::int64_t>& moves,
                      const Options& options) {
  return game_from_moves(name, start, moves, options);
}

Game Game::from_moves(const std::string& name, const std::vector<std::int64_t>& start,
                      const Moves<std::vector<std::int64_t>>& moves, const Options& options) {
  return game_from_moves(name, start, moves, options);
}

Game Game::from_moves(const std::string& name, const std::string& start,
                      const Moves<std::string>& moves, const Options& options) {
  return game_from_moves(name, start, moves, options);
}

}  // namespace gamesum
