#include "solver/sliced/plan/geometry.hpp"

namespace gamesum::sliced {

Geometry::Geometry(const Product& game, const Shape& shape)
    : dimensions(shape.extents.size()),
      dimension_of_axis(game.axes().size()),
      row_words(words_for(shape.extents.back())),
      segment_words(shape.row.segment_words != 0 ? shape.row.segment_words : row_words),
      slab_words(row_words) {
  for (const std::size_t axis : shape.row.axes) dimension_of_axis[axis] = row();
  for (std::size_t d = dimensions.size(); d-- > 0;) {
    Dimension& dimension = dimensions[d];
    dimension.size = d == row() ? row_size(game, shape.row) : game.axes()[shape.outer[d]].size;
    dimension.extent = shape.extents[d];
    dimension.blocks = ceil_div(dimension.size, dimension.extent);
    dimension.slab_stride = slab_count;
    slab_count *= dimension.blocks;
    if (d == row()) continue;
    dimension_of_axis[shape.outer[d]] = d;
    dimension.word_stride = slab_words;
    slab_words *= dimension.extent;
    if (shape.outer[d] == shape.row.sheet_axis) segment_words = slab_words;
  }
}

Blocks Geometry::blocks_of(std::uint64_t slab) const {
  Blocks blocks(dimensions.size());
  for (std::size_t d = 0; d < blocks.size(); ++d) {
    blocks[d] = slab / dimensions[d].slab_stride % dimensions[d].blocks;
  }
  return blocks;
}

}  // namespace gamesum::sliced
