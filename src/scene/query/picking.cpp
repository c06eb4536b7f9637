#include <tierline/scene.hpp>

#include <ranges>

#include "draw/reference/raster.hpp"
#include "scene/frame/composer.hpp"

namespace tierline {
namespace {

/// `shade` is null if none lies over the quad.
bool shows_in(const Quad& quad, const DrawList& list, PackedRect area, std::uint8_t min_alpha,
              const detail::ShadeMap* shade, float height) {
    if (!detail::has_source(quad, list.textures())) return false;
    // Rasterised as a renderer does it, for the whole target, so that every pixel rounds the same way.
    const std::optional<detail::Raster> raster = detail::rasterize(quad, Quad{}.clip);
    if (!raster) return false;
    const detail::Texels texels = detail::Texels::in_memory(quad, list);
    const PackedRect bounds = detail::common_part(raster->bounds, area);
    if (detail::is_empty(bounds)) return false;
    if (const std::optional<Color> even =
            shade != nullptr ? shade->even_in(detail::Area::of(bounds), height) : std::nullopt) {
        if (even->a == 255) return false;
        shade = nullptr;
    }
    const auto shows_at = [&](int x, int y) {
        const std::optional<Color> color = detail::sample(quad, *raster, texels, x, y);
        return color && (*color * quad.tint).a >= min_alpha &&
               (shade == nullptr || shade->at_pixel({x + 0.5, y + 0.5}, height).a != 255);
    };
    // Most pictures show at their middle, and the others in the rows near that.
    const int middle = (bounds.top + bounds.bottom) / 2;
    if (shows_at((bounds.left + bounds.right) / 2, middle)) return true;
    for (int row = 0; row < bounds.height(); ++row) {
        const int y = row % 2 == 0 ? middle + row / 2 : middle - (row + 1) / 2;
        for (int x = bounds.left; x < bounds.right; ++x) {
            if (shows_at(x, y)) return true;
        }
    }
    return false;
}

bool step_shows_in(const detail::Composition& composed, const detail::DrawStep& step, const DrawList& list,
                   PackedRect area, std::uint8_t min_alpha) {
    const detail::Stage& stage = composed.stage();
    const detail::QuadRun run = composed.entry(step).run;
    const Color fade = white.faded(stage.retouches().opacity_of(composed.entry(step).slot));
    for (std::uint32_t number = run.first_quad; number < run.end_quad; ++number) {
        Quad quad = step.slice.cut(stage.quads()[number]);
        quad.tint = quad.tint * fade;
        if (stage.role_of(number) == detail::Role::body &&
            shows_in(quad, list, area, min_alpha, composed.shade_over(step.layer), stage.height_of(number)))
            return true;
    }
    return false;
}

/// The tasks that show in an area.
struct Hits {
    std::vector<TaskId> tasks;  ///< Nearest first; a task may come several times.
    /// The pictures of those whose order a box layer decides, and of the cycles that they are in.
    detail::Edges boxed;
    std::size_t boxed_objects = 0;
};

/// `looked_at` holds `area`. With `only_top`, it stops at the end of the first layer with a hit.
Hits find_hits(const Scene& scene, const View& view, PackedRect area, const detail::Area& looked_at,
               std::uint8_t min_alpha, bool only_top) {
    Hits hits;
    const detail::World& world = detail::World::of(scene);
    detail::Composer::of(scene).inspect(
        view, looked_at, [&](const detail::Composition& composed, const DrawList& list) {
            const detail::DrawStep* last = nullptr;
            for (const detail::DrawStep& step : composed.steps() | std::views::reverse) {
                const detail::BoxData* box = composed.box_data(step);
                if (only_top && last != nullptr && (step.layer != last->layer || box == nullptr)) return;
                const std::uint32_t slot = composed.entry(step).slot;
                if (!world.is_pickable(slot) || !step_shows_in(composed, step, list, area, min_alpha)) continue;
                hits.tasks.push_back(world.slots().id(slot));
                if (box != nullptr) {
                    hits.boxed.add(box->picture);
                    const bool is_new =
                        last == nullptr || !composed.item(step).is_one_object_with(composed.item(*last));
                    hits.boxed_objects += is_new ? 1 : 0;
                }
                last = &step;
            }
        });
    return hits;
}

double size_of(const detail::Area& area) {
    return (area.right - area.left) * (area.bottom - area.top);
}

std::vector<TaskId> tasks_in(const Scene& scene, const View& view, IntRect area, std::uint8_t min_alpha,
                             bool only_top) {
    const PackedRect packed = PackedRect::of(area);
    // A pixel wider, since a quad is culled by its edges and drawn by its samples.
    const detail::Area pixels = detail::Area::of(packed).widened(1);
    Hits hits = find_hits(scene, view, packed, pixels, min_alpha, only_top);
    if (hits.boxed_objects < 2) return std::move(hits.tasks);

    // Their neighbours can tie them into a cycle, and so change their order. Look further until all of it is seen.
    constexpr double neighbourhood = 96;
    const detail::Area whole = detail::Area::of(PackedRect::of(view.viewport));
    detail::Edges seen = pixels.edges();
    seen.add(hits.boxed);
    for (double margin = neighbourhood * view.zoom;; margin *= 2) {
        detail::Area around = detail::Area::of(seen).widened(margin);
        // A cycle that keeps growing is a melee, and steps through it would add up to several draws.
        if (margin > neighbourhood * view.zoom && size_of(around) > size_of(whole) / 4) around = whole;
        hits = find_hits(scene, view, packed, around, min_alpha, only_top);
        seen.add(hits.boxed);
        const detail::Area needed = detail::Area::of(seen).widened(neighbourhood / 2 * view.zoom).within(whole);
        if (around.contains(needed) || around.contains(whole)) return std::move(hits.tasks);
    }
}

}  // namespace

TaskId Scene::pick(const View& view, Pixel at, std::uint8_t min_alpha) const {
    const IntRect pixel{detail::floor_to_int(at.x), detail::floor_to_int(at.y), 1, 1};
    const std::vector<TaskId> tasks = tasks_in(*this, view, pixel, min_alpha, true);
    return tasks.empty() ? TaskId{} : tasks.front();
}

std::vector<TaskId> Scene::pick_all(const View& view, IntRect area, std::uint8_t min_alpha) const {
    const auto put_in_order = [](int& start, int& side) {
        constexpr int far = 1 << 29U;
        if (side >= 0) return;
        side = -std::max(side, -far);
        start = std::max(start, -far) - side;
    };
    put_in_order(area.x, area.width);
    put_in_order(area.y, area.height);
    std::vector<TaskId> tasks = tasks_in(*this, view, area, min_alpha, false);
    detail::Bits seen;
    std::erase_if(tasks, [&](TaskId task) {
        const bool is_known = seen.has(task.slot);
        seen.add(task.slot);
        return is_known;
    });
    return tasks;
}

}  // namespace tierline
