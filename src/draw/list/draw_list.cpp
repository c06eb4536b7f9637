#include <tierline/draw_list.hpp>

#include <algorithm>

#include "core/memory.hpp"
#include "draw/assets/image_data.hpp"
#include "draw/list/list_access.hpp"
#include "draw/lowering/target_images.hpp"

namespace tierline {
namespace {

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

bool detail::ListAccess::make_room_for(DrawList& list, const DrawList& shown) {
    const int deepest = list.shown_ ? list.depth_ : max_pass_depth;
    // One that is still empty may be filled later, and needs room for the targets that it will show.
    if (!shown.shown_ && size(shown) == 0)
        shown.depth_ = std::max(shown.depth_, (list.shown_ ? deepest : max_pass_depth / 2 + 1) - 1);
    // A renderer on another thread may be reading one that is already shown.
    if (!shown.shown_) shown.shown_ = true;
    if (shown.depth_ >= deepest) return false;
    list.depth_ = std::max(list.depth_, shown.depth_ + 1);
    return true;
}

template <class Pointer, class OnKept>
std::uint32_t detail::ListAccess::number_of(DrawList& list, const Pointer& texture, const OnKept& on_kept) {
    std::vector<std::uint32_t>& index = list.texture_index_;
    auto& textures = list.textures_;
    if (textures.size() * 2 >= index.size()) {
        index = std::vector(std::max<std::size_t>(64, index.size() * 2), no_index);
        for (std::uint32_t number = 0; number < textures.size(); ++number) {
            entry_for(textures[number].get(), index, textures) = number;
        }
    }
    std::uint32_t& entry = entry_for(texture.get(), index, textures);
    if (entry == no_index) {
        if (texture->pass) {
            const DrawList& its_own = texture->pass->list;
            if (&its_own == &list) return no_texture;
            if (!make_room_for(list, its_own)) return stand_in_for(list, *texture);
        }
        textures.emplace_back(texture);
        on_kept();
        entry = static_cast<std::uint32_t>(textures.size() - 1);
    }
    return entry;
}

std::uint32_t detail::ListAccess::use(DrawList& list, const std::shared_ptr<const Texture>& texture) {
    return number_of(list, texture, [] {});
}

std::uint32_t detail::ListAccess::stand_in_for(DrawList& list, const Texture& target) {
    const std::size_t quads = size(target.pass->list);
    for (const DrawList::StandIn& known : list.stand_ins_) {
        if (known.identity.lock() == target.identity && known.revision == target.revision && known.quads == quads)
            return known.number;
    }
    const std::uint32_t number = list.use(*Assets{}.add_image(pixels_of_target(target)));
    list.stand_ins_.push_back({target.identity, target.revision, quads, number});
    return number;
}

std::uint32_t DrawList::use(const Image& image) {
    if (!image) return detail::no_texture;
    const detail::ImageData& data = *detail::ImageAccess::data(image);
    return detail::ListAccess::number_of(
        *this, data.current, [&] { data.last_used.store(data.current->revision, std::memory_order_relaxed); });
}

std::uint32_t DrawList::use(const Material& material, Duration time) {
    return detail::list_material(*this, material, time, {});
}

std::span<const Quad> detail::ListAccess::expand(const DrawList& list, std::vector<Quad>& buffer) {
    if (size(list) == list.quads_.size()) return list.quads_;
    return list.sprites_.data->instances.expand_all(list.quads_, buffer);
}

std::span<const Quad> DrawList::quads() const {
    const std::size_t size = detail::ListAccess::size(*this);
    if (size == quads_.size()) return quads_;
    auto& [instances, materials, is_being_filled, mutex, buffer, expanded] = *sprites_.data;
    const std::scoped_lock lock{mutex};
    if (expanded.size() != size) expanded = instances.expand_all(quads_, buffer);
    return expanded;
}

detail::ListSprites::ListSprites() = default;
detail::ListSprites::ListSprites(ListSprites&&) noexcept = default;
detail::ListSprites& detail::ListSprites::operator=(ListSprites&&) noexcept = default;
detail::ListSprites::~ListSprites() = default;

detail::ListSprites::ListSprites(const ListSprites& other) {
    *this = other;
}

detail::ListSprites& detail::ListSprites::operator=(const ListSprites& other) {
    if (this == &other || (!data && !other.data)) return *this;
    if (!data) data = std::make_unique<Data>();
    data->expanded = {};
    if (other.data) {
        data->instances = other.data->instances;
        data->materials = other.data->materials;
    } else {
        data->instances.clear();
        data->materials.clear();
    }
    return *this;
}

void DrawList::add(Marker marker) {
    marker.quads_before = detail::ListAccess::size(*this);
    markers_.push_back(marker);
}

void DrawList::clear() {
    if (detail::ListAccess::is_being_filled(*this)) return;
    depth_ = 0;
    shown_ = false;
    stand_ins_.clear();
    background_ = {};
    static_quads_.clear();
    quads_.clear();
    if (sprites_.data) {
        sprites_.data->instances.clear();
        sprites_.data->materials.clear();
        sprites_.data->expanded = {};
    }
    markers_.clear();
    textures_.clear();
    std::ranges::fill(texture_index_, detail::no_index);
}

}  // namespace tierline
