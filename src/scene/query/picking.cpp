#include <tierline/scene.hpp>

#include <set>

#include "draw/reference/raster.hpp"
#include "scene/frame/composer.hpp"

namespace tierline {
namespace {

using Textures = std::span<const std::shared_ptr<const Texture>>;

bool shows_in(const Quad& quad, Textures textures, PackedRect area, std::uint8_t min_alpha) {
    if (!detail::has_source(quad, textures)) return false;
    // Rasterised as a renderer does it, for the whole target, so that every pixel rounds the same way.
    const std::optional<detail::Raster> raster = detail::rasterize(quad, Quad{}.clip);
    if (!raster) return false;
    const Bitmap* bitmap = quad.texture == Quad::solid ? nullptr : &textures[quad.texture]->bitmap;
    if (bitmap != nullptr && bitmap->pixels().empty()) bitmap = nullptr;
    const PackedRect bounds = raster->bounds;
    for (int y = std::max(bounds.top, area.top); y < std::min(bounds.bottom, area.bottom); ++y) {
        for (int x = std::max(bounds.left, area.left); x < std::min(bounds.right, area.right); ++x) {
            const std::optional<Color> color = detail::sample(quad, *raster, bitmap, x, y);
            if (color && (*color * quad.tint).a >= min_alpha) return true;
        }
    }
    return false;
}

/// Calls `found(task)` for each piece that shows in an area, nearest first, for as long as that returns true.
template <class Found>
void find_pieces(const Scene& scene, const View& view, IntRect area, std::uint8_t min_alpha, const Found& found) {
    const detail::SceneStore& store = detail::SceneStore::of(scene);
    const PackedRect packed = PackedRect::of(area);
    store.composer().inspect(view, [&](auto pieces, const detail::Stage& stage, Textures textures) {
        for (std::size_t at = pieces.size(); at > 0; --at) {
            const detail::Piece& piece = pieces[at - 1];
            bool shows = false;
            for (std::uint32_t quad = piece.item->first_quad; quad < piece.item->end_quad && !shows; ++quad) {
                shows = stage.pickable(quad) && shows_in(piece.cut(stage.quads()[quad]), textures, packed, min_alpha);
            }
            if (shows && !found(store.slots().id(piece.item->slot))) return;
        }
    });
}

}  // namespace

TaskId Scene::pick(const View& view, Pixel at, std::uint8_t min_alpha) const {
    TaskId top;
    const IntRect pixel{detail::floor_to_int(at.x), detail::floor_to_int(at.y), 1, 1};
    find_pieces(*this, view, pixel, min_alpha, [&](TaskId task) {
        top = task;
        return false;
    });
    return top;
}

std::vector<TaskId> Scene::pick_all(const View& view, IntRect area, std::uint8_t min_alpha) const {
    std::vector<TaskId> tasks;
    std::set<TaskId> seen;
    find_pieces(*this, view, area, min_alpha, [&](TaskId task) {
        if (seen.insert(task).second) tasks.push_back(task);
        return true;
    });
    return tasks;
}

}  // namespace tierline
