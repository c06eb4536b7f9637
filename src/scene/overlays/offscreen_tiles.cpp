#include "scene/overlays/offscreen_tiles.hpp"

#include "core/assert.hpp"
#include "draw/list/list_access.hpp"
#include "draw/reference/pixel_areas.hpp"
#include "draw/reference/raster.hpp"

namespace tierline::detail {
namespace {

PackedRect place_in_page(const OffscreenTile& tile) {
    return PackedRect::of({tile.x, tile.y, tile.pixels.width(), tile.pixels.height()});
}

}  // namespace

void OffscreenTiles::begin(ScratchTargets& targets, const DrawList& view, Color clear) {
    targets_ = &targets;
    view_ = &view;
    clear_ = clear;
    pages_.clear();
    depth_ = 0;
    used_rows_ = page_size.height;
    shelves_ = {};
}

void OffscreenTiles::allow(const Quad& quad) {
    const TargetPass* pass =
        quad.texture < view_->textures().size() ? view_->textures()[quad.texture]->pass.get() : nullptr;
    if (pass == nullptr || ListAccess::depth(pass->list) < depth_) return;
    depth_ = ListAccess::depth(pass->list) + 1;
    used_rows_ = page_size.height;
    shelves_ = {};
}

OffscreenTile OffscreenTiles::take(PackedRect pixels) {
    TIERLINE_ASSERT(!is_empty(pixels) && pixels.width() <= largest.width && pixels.height() <= largest.height);
    const int steps = (pixels.height() + height_step - 1) / height_step;
    Shelf& shelf = shelves_[static_cast<std::size_t>(steps - 1)];
    if (shelf.used + pixels.width() > page_size.width) {
        if (used_rows_ + steps * height_step > page_size.height) {
            pages_.push_back(targets_->take(page_size, clear_));
            ListAccess::set_depth(*pages_.back().list, depth_);
            used_rows_ = 0;
        }
        shelf = {static_cast<std::uint32_t>(pages_.size() - 1), used_rows_, 0};
        used_rows_ += steps * height_step;
    }
    shelf.used += pixels.width();
    return {pixels, shelf.page, shelf.used - pixels.width(), shelf.top};
}

void OffscreenTiles::add(const OffscreenTile& tile, const Quad& quad) {
    const PackedRect clip = common_part(quad.clip, tile.pixels);
    if (is_empty(clip) || !has_source(quad, view_->textures())) return;
    const int right = tile.x - tile.pixels.left;
    const int down = tile.y - tile.pixels.top;
    DrawList& page = *pages_[tile.page].list;
    const std::uint32_t texture =
        quad.texture == Quad::solid ? Quad::solid : ListAccess::use(page, view_->textures()[quad.texture]);
    const std::uint32_t material =
        quad.material != 0 ? copy_material(*view_, quad.material, page, {1.0 * right, 1.0 * down}) : 0;
    Quad& moved = ListAccess::quads(page).emplace_back(quad);
    moved.transform.x += right;
    moved.transform.y += down;
    const auto shifted = [](int edge, int by) { return static_cast<std::int16_t>(edge + by); };
    moved.clip = {shifted(clip.left, right), shifted(clip.top, down), shifted(clip.right, right),
                  shifted(clip.bottom, down)};
    moved.texture = texture;
    moved.material = material;
}

void OffscreenTiles::erase_by(const OffscreenTile& tile, const OffscreenTiles& other) {
    DrawList& page = *pages_[tile.page].list;
    page.add(other.shown({place_in_page(tile), tile.page, tile.x, tile.y}, page, white, Blend::erase));
}

Quad OffscreenTiles::shown(const OffscreenTile& tile, DrawList& list, Color tint, Blend blend) const {
    return {.transform = {.x = 1.0 * tile.pixels.left, .y = 1.0 * tile.pixels.top},
            .source = place_in_page(tile),
            .clip = tile.pixels,
            .texture = list.use(pages_[tile.page].image),
            .tint = tint,
            .blend = blend};
}

}  // namespace tierline::detail
