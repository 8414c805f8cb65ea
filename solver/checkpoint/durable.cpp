#include "solver/checkpoint/durable.hpp"

#include <array>
#include <vector>

#include "solver/table/table_size.hpp"
#include "solver/table/table_writer.hpp"

namespace gamesum {

void solve_durably(const Product& game, const Forecast& forecast, const Resources& resources,
                   std::span<PortableSink* const> sinks, const Durability& durability) {
  std::vector<Sink*> all(sinks.begin(), sinks.end());
  if (durability.table.empty()) return solve(game, forecast, resources, all);
  resources.require(forecast.bytes + saving_bytes(game, forecast.layout, resources),
                    "solving and saving");
  OutputFile out(durability.table);
  const File file = File::scratch(folder_of(durability.table));
  const std::string description = table::describe(game, forecast.layout);
  table::Spool spool(file, checksum(description));
  table::TableWriter writer(game, forecast.layout, description, spool);
  writer.add_graphs(resources);
  all.push_back(&writer);
  solve(game, forecast, resources, all);
  writer.assemble(std::array<const table::Spool*, 1>{&spool}, out, resources);
  out.commit();
}

}  // namespace gamesum
