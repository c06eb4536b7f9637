#include <tierline/draw_list.hpp>

#include <algorithm>

#include "core/memory.hpp"
#include "draw/assets/image_data.hpp"

namespace tierline {
namespace {

/// Neither solid nor in any list.
constexpr std::uint32_t no_texture = Quad::solid - 1;

/// The entry of an open-addressed table that holds this texture's number, or the empty one where it belongs.
std::uint32_t& entry_for(const Texture* texture, std::vector<std::uint32_t>& table,
                         std::span<const std::shared_ptr<const Texture>> textures) {
    const std::size_t mask = table.size() - 1;
    std::size_t at = detail::hash_of(texture, 32) & mask;
    while (table[at] != detail::no_index && textures[table[at]].get() != texture) at = (at + 1) & mask;
    return table[at];
}

}  // namespace

PackedRect PackedRect::of(IntRect area) {
    const IntRect kept = intersection(area, {0, 0, max_image_side, max_image_side});
    return {static_cast<std::int16_t>(kept.x), static_cast<std::int16_t>(kept.y),
            static_cast<std::int16_t>(kept.x + kept.width), static_cast<std::int16_t>(kept.y + kept.height)};
}

std::uint32_t DrawList::use(const Image& image) {
    if (textures_.size() * 2 >= texture_index_.size()) {
        texture_index_ = std::vector(std::max<std::size_t>(64, texture_index_.size() * 2), detail::no_index);
        for (std::uint32_t number = 0; number < textures_.size(); ++number) {
            entry_for(textures_[number].get(), texture_index_, textures_) = number;
        }
    }
    const std::shared_ptr<Texture>& texture = detail::ImageAccess::data(image)->current;
    std::uint32_t& entry = entry_for(texture.get(), texture_index_, textures_);
    if (entry == detail::no_index) {
        if (texture->pass) {
            const DrawList& its_own = texture->pass->list;
            if (!its_own.shown_) its_own.shown_ = true;
            if (shown_ || its_own.depth_ >= max_pass_depth) return no_texture;
            depth_ = std::max(depth_, its_own.depth_ + 1);
        }
        textures_.emplace_back(texture);
        entry = static_cast<std::uint32_t>(textures_.size() - 1);
    }
    return entry;
}

void DrawList::add(Marker marker) {
    marker.quads_before = quads_.size();
    markers_.push_back(marker);
}

void DrawList::clear() {
    depth_ = 0;
    shown_ = false;
    ground_ = {};
    last_shades_.clear();
    shade_holes_.clear();
    calm_quads_.clear();
    quads_.clear();
    markers_.clear();
    textures_.clear();
    std::ranges::fill(texture_index_, detail::no_index);
}

}  // namespace tierline
