#include "draw/device/tables.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "draw/reference/raster.hpp"

namespace tierline::detail {

void Table::upload(FrameData& frame, OnDevice& copy, std::uint32_t from) const {
    if (size_ > most_table_texels) frame.note({Code::limit, "the list is too long for the shaders' tables"});
    const int size = static_cast<int>(std::min(size_, most_table_texels));
    const int rows = (size + table_width - 1) / table_width;
    if (rows > copy.rows) {
        frame.destroy(copy.texture);
        copy.rows = static_cast<int>(std::bit_ceil(static_cast<unsigned>(rows)));
        copy.texture =
            frame.create({.kind = TextureKind::table, .size = {table_width, copy.rows}, .filter = Filter::nearest});
        from = 0;
    }
    if (std::cmp_greater_equal(from, size)) return;
    const int first_row = static_cast<int>(from) / table_width;
    frame.uploads.push_back({copy.texture,
                             {0, first_row, std::min(size - first_row * table_width, table_width), rows - first_row},
                             &texels_[index_in_rows(0, first_row, table_width)],
                             table_width});
}

void FrameTables::begin() {
    if (table_.size() < 2 * swept_at_ + table_width) return;
    std::erase_if(entries_, [](const auto& entry) { return entry.second.table.expired(); });
    std::uint32_t alive = 0;
    for (const auto& [address, entry] : entries_) alive += entry.frames * texels_per_frame;
    swept_at_ = table_.size();
    if (alive * 2 > table_.size()) return;
    entries_.clear();
    table_.clear();
    uploaded_ = 0;
    swept_at_ = alive;
}

const FrameTables::Entry& FrameTables::find(const std::shared_ptr<const FrameTable>& table) {
    Entry& entry = entries_[table.get()];
    if (!entry.table.expired()) return entry;
    entry = {table, table_.size() / texels_per_frame, static_cast<std::uint32_t>(table->frames.size()), {}};
    for (std::size_t frame = 0; frame < table->frames.size(); ++frame) {
        unsigned roles = table->roles[frame];
        for (const auto& [cel, image] : table->frames[frame]) {
            const PackedRect source = cel.source;
            table_.add({texel(source.left, source.top, source.width(), source.height()),
                        texel(cel.pivot.x, cel.pivot.y, cel.scale, image)});
            if ((std::exchange(roles, roles >> 1U) & 1U) == 0) continue;
            if (image >= entry.least_sizes.size()) entry.least_sizes.resize(image + 1);
            Size& least = entry.least_sizes[image];
            least = {std::max<int>(least.width, source.right), std::max<int>(least.height, source.bottom)};
            if (source.left < 0 || source.top < 0 || is_empty(source)) least.width = max_image_side + 1;
        }
    }
    return entry;
}

TextureId FrameTables::finish(FrameData& frame) {
    table_.upload(frame, copy_, std::exchange(uploaded_, table_.size()));
    return copy_.texture;
}

}  // namespace tierline::detail
