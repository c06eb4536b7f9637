#include "scene/world/sprite_shape.hpp"

#include <tierline/detail/describe_scene_task.hpp>

#include "core/refusal.hpp"
#include "draw/assets/clip_data.hpp"
#include "scene/space/projection.hpp"

namespace tierline::detail {
namespace {

/// With any rotation, it gives the square around the circle that the picture can sweep, so that turning changes
/// nothing.
Edges with_look(const Edges& edges, const Look& look, float drop) {
    if (edges.empty()) return {};
    Vec2 first{edges.left * look.scale.x, edges.top * look.scale.y};
    Vec2 last{edges.right * look.scale.x, edges.bottom * look.scale.y};
    if (look.rotation != Angle{}) {
        const float radius =
            length(Vec2{std::max(std::abs(first.x), std::abs(last.x)), std::max(std::abs(first.y), std::abs(last.y))});
        first = {-radius, -radius};
        last = {radius, radius};
    }
    Edges placed;
    placed.add(first + look.offset + Vec2{0, drop});
    placed.add(last + look.offset + Vec2{0, drop});
    return placed;
}

}  // namespace

Status check_look(const Look& look) {
    if (!finite(look.scale) || !finite(look.offset)) return invalid("the look's `scale` or `offset` is not finite");
    if (!finite(Vec3{look.heading.in_degrees(), look.rotation.in_degrees(), look.altitude}))
        return invalid("the look's `heading`, `rotation` or `altitude` is not finite");
    if (look.blend > Blend::erase || look.filter > Filter::pixel_art)
        return invalid("the look has no such `blend` or `filter`");
    return look.shadow_layer.failure == Layer::Failure::none ? Status{} : look.shadow_layer.status();
}

bool well_formed(const FamilyLook& look) {
    return finite(Rect{look.scale.x, look.scale.y, look.rotation.in_degrees(), look.heading.in_degrees()});
}

Edges reach_of(const Clip& clip, const Look& look, Projection projection) {
    Edges reach;
    for_each_in_chain(clip, [&](const ClipData& data) {
        reach.add(with_look(data.body.bounds, look, 0));
        reach.add(with_look(data.team.bounds, look, 0));
        reach.add(with_look(data.shadow.bounds, look, look.altitude * rise_of(projection)));
    });
    return reach;
}

bool reaches_no_further(const Clip& clip, const Clip& other) {
    const ClipData* data = ClipAccess::data(clip);
    const ClipData* known = ClipAccess::data(other);
    if (data == nullptr || data == known) return true;
    return known != nullptr && !data->next && known->body.bounds.holds(data->body.bounds) &&
           known->team.bounds.holds(data->team.bounds) && known->shadow.bounds.holds(data->shadow.bounds);
}

Rect bounds_of_bare(const Clip& clip, Projection projection) {
    return reach_of(clip, {}, projection).rect();
}

Play play_as_task(const Clip& clip) {
    return clip && ClipAccess::data(clip)->art_chose_play ? held(clip.play()) : clip.play();
}

Duration lifetime_of_bare(const Clip& clip) {
    return play_as_task(clip) == Play::once ? length_of_chain(clip) : never;
}

Box box_around(const Sprite& sprite, Projection projection) {
    const ClipData* data = ClipAccess::data(sprite.clip());
    if (data == nullptr || data->body.bounds.empty()) return {};
    const Edges& edges = data->body.bounds;
    // A square footprint shows twice as wide as its side.
    const float half = std::abs((edges.right - edges.left) * sprite.look().scale.x) / 4;
    const float height = std::max(-edges.top, 0.0F) * std::abs(sprite.look().scale.y) / rise_of(projection);
    return {{-half, -half, 0}, {half, half, height}};
}

}  // namespace tierline::detail
