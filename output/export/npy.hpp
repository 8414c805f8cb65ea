#pragma once

#include "output/export/keyed_table.hpp"
#include "output/export/writer.hpp"

namespace gamesum {

// Throws BadInput unless the job can be written as a NumPy array.
void check_suits_npy(const ExportJob& job);

void write_npy(const ExportJob& job, const KeyedTable& table);

}  // namespace gamesum
