#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "base/files/output_file.hpp"
#include "base/resources.hpp"
#include "solver/results/count.hpp"
#include "store/table/description.hpp"
#include "store/table/spool.hpp"

namespace gamesum::table {

// Compresses slabs into a spool as they arrive, and at the end puts the blocks in order.
class TableWriter final : public PortableConsumer {
 public:
  // `description` is that of the game and the layout, which refines that of the slabs to come.
  TableWriter(const Product& game, const Layout& layout, Measure measure, std::string description,
              Spool& spool);

  // Once for each table, in any of its spools.
  void add_graphs(const Resources& resources);

  void take(const Slab& slab) override;
  [[nodiscard]] std::string findings() override { return count_.findings(); }
  void absorb(std::string_view findings) override { count_.absorb(findings); }

  // Writes the table from spools that hold each block once.
  void assemble(std::span<const Spool* const> spools, OutputFile& out,
                const Resources& resources) const;

 private:
  const Product& game_;
  Layout layout_;
  Measure measure_;
  std::string description_;
  BlockMap blocks_;
  Spool& spool_;
  CountConsumer count_;
};

}  // namespace gamesum::table
