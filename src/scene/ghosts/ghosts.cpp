#include <tierline/ghosts.hpp>

#include <algorithm>
#include <map>
#include <utility>

#include "scene/world/instant.hpp"
#include "scene/world/sprite_shape.hpp"

namespace tierline {
namespace {

/// What ties a ghost to its original: the game's ID, which outlasts a load, or else the task.
using GhostKey = std::pair<std::optional<std::uint64_t>, TaskId>;

struct ShownGhost {
    Ghost ghost;
    const Fog* fog = nullptr;
    TaskId original{};

    [[nodiscard]] GhostKey key() const { return {ghost.id, ghost.id ? TaskId{} : original}; }
    [[nodiscard]] Rect bounds(Projection projection) const {
        detail::Edges all;
        for (const Ghost::Picture& picture : ghost.pictures)
            all.add(detail::reach_of(picture.clip, picture.look, projection));
        return all.rect();
    }
    [[nodiscard]] Layer shadow_layer() const {
        const auto casts = std::ranges::find_if(
            ghost.pictures, [](const Ghost::Picture& picture) { return bool{picture.look.shadow_layer}; });
        return casts != ghost.pictures.end() ? casts->look.shadow_layer : Layer{};
    }
    void draw(Canvas& canvas) const {
        if (canvas.view().fog != fog || fog->at(ghost.at) != Sight::remembered) return;
        for (const auto& [clip, play, elapsed, look, tint] : ghost.pictures)
            canvas.draw(clip, play, elapsed, look, tint);
    }
};

}  // namespace

template <>
inline constexpr bool lingers<ShownGhost> = true;

namespace {

/// A look that shows, in no family, as this one does under a transform. A shear is lost.
Look transformed_look(Look look, const detail::FamilyTransform& transform) {
    look.heading = look.heading + transform.heading;
    if (transform.screen == detail::Axes{}) return look;
    const detail::Axes whole = transform.screen.apply(detail::Axes::of(look.scale, look.rotation));
    const float across = length(whole.across);
    look.scale = {across, across != 0 ? whole.determinant() / across : 0};
    look.rotation = Angle::of(whole.across);
    look.offset = transform.screen.apply(look.offset);
    return look;
}

bool is_in_sight(const Scene& scene, const Fog& fog, TaskId task) {
    return scene.visible(task) &&
           fog.at(scene.position(task).value_or(Vec3{})) >= scene.placement(task).value_or(Placement{}).needs;
}

/// Adds the sprites of a task and its descendants, far to near.
void take_pictures(const Scene& scene, const Fog& fog, TaskId task, Ghost& ghost) {
    const detail::World& world = detail::World::of(scene);
    if (!is_in_sight(scene, fog, task) || !scene.placement(task).value_or(Placement{}).zooms) return;
    const auto rank = [&](TaskId member) {
        return std::pair{world.slots()[member.slot].layer,
                         member == task ? std::int16_t{0} : world.slots()[member.slot].sub};
    };
    std::vector<TaskId> members = scene.children(task);
    members.insert(members.begin(), task);
    std::ranges::stable_sort(members, {}, rank);
    for (const TaskId member : members) {
        const Sprite* sprite = scene.sprite(member);
        if (member != task) {
            take_pictures(scene, fog, member, ghost);
        } else if (sprite != nullptr && sprite->clip()) {
            if (!ghost.layer) ghost.layer = world.layer_of(task.slot);
            Look look = transformed_look(sprite->look(), world.records.options(task.slot).transform);
            look.offset = look.offset +
                          (scene.projection().project(world.hierarchy.position(task.slot) - ghost.at) - Projected{});
            ghost.pictures.push_back({sprite->clip(), sprite->play(), sprite->clip_elapsed(scene.now(task)), look,
                                      detail::Instant{world}.tint(task.slot)});
        }
    }
}

/// It keeps the memory of the ghost's pictures.
void look_at(const Scene& scene, const Fog& fog, TaskId task, Ghost& ghost) {
    const detail::World& world = detail::World::of(scene);
    const unsigned flags = world.records[task.slot].draw_flags;
    ghost.pictures.clear();
    ghost = {scene.id_of(task),
             scene.sprite(task) != nullptr ? world.layer_of(task.slot) : Layer{},
             world.hierarchy.position(task.slot),
             world.slots()[task.slot].depth,
             detail::Instant{world}.box(task.slot),
             (flags & detail::hides) != 0 ? CoverRole::hides : CoverRole::none,
             (flags & detail::glows) != 0,
             std::move(ghost.pictures)};
    for (TaskId above = scene.parent(task); above; above = scene.parent(above)) {
        if (!is_in_sight(scene, fog, above)) return;
    }
    take_pictures(scene, fog, task, ghost);
}

Added<ShownGhost> show(Scene& scene, Handle<GhostGroup> memory, Ghost ghost, TaskId original) {
    const Placement place{.layer = ghost.layer,
                          .at = ghost.at - scene.position(memory).value_or(Vec3{}),
                          .parent = memory,
                          .depth = ghost.depth,
                          .box = ghost.box,
                          .cover = ghost.cover,
                          .glows = ghost.glows};
    const GhostGroup* own = scene.get(memory);
    return scene.add(ShownGhost{std::move(ghost), own != nullptr ? &own->fog() : nullptr, original}, place);
}

Status show_again(Scene& scene, Handle<ShownGhost> shown) {
    const ShownGhost& own = *scene.get(shown);
    const Ghost& ghost = own.ghost;
    scene.teleport(shown, ghost.at - scene.position(scene.parent(shown)).value_or(Vec3{}));
    scene.set_layer(shown, ghost.layer);
    scene.set_depth(shown, ghost.depth);
    scene.set_box(shown, ghost.box);
    scene.set_cover(shown, ghost.cover);
    scene.set_glows(shown, ghost.glows);
    return scene.set_bounds(shown, own.bounds(scene.projection()));
}

}  // namespace

Status remember(Scene& scene, Handle<GhostGroup> memory, std::span<const TaskId> tasks) {
    if (const Status status = detail::World::of(scene).can_change(memory); !status) return status;
    const Fog& fog = scene.get(memory)->fog();
    std::multimap<GhostKey, Handle<ShownGhost>> unconfirmed;
    for (const TaskId child : scene.children(memory)) {
        if (const ShownGhost* shown = scene.get<ShownGhost>(child))
            unconfirmed.emplace(shown->key(), scene.as<ShownGhost>(child));
    }
    for (const TaskId task : tasks) {
        if (!scene.visible(task) || fog.at(scene.position(task).value_or(Vec3{})) != Sight::visible) continue;
        const std::optional<std::uint64_t> id = scene.id_of(task);
        Status status;
        if (const auto known = unconfirmed.find({id, id ? TaskId{} : task}); known != unconfirmed.end()) {
            look_at(scene, fog, task, scene.get(known->second)->ghost);
            status = show_again(scene, unconfirmed.extract(known).mapped());
        } else {
            Ghost ghost;
            look_at(scene, fog, task, ghost);
            status = show(scene, memory, std::move(ghost), task).status();
        }
        if (!status) return status;
    }
    for (const auto& [key, shown] : unconfirmed) {
        if (fog.at(scene.get(shown)->ghost.at) == Sight::visible) scene.end(shown);
    }
    return {};
}

std::vector<Ghost> ghosts_of(const Scene& scene, Handle<GhostGroup> memory) {
    std::vector<Ghost> all;
    if (!scene.alive(memory)) return all;
    for (const TaskId child : scene.children(memory)) {
        if (const Ghost* ghost = ghost_of(scene, child)) all.push_back(*ghost);
    }
    return all;
}

const Ghost* ghost_of(const Scene& scene, TaskId task) {
    const auto* shown = scene.get<ShownGhost>(task);
    return shown != nullptr ? &shown->ghost : nullptr;
}

Status add_ghost(Scene& scene, Handle<GhostGroup> memory, Ghost ghost) {
    if (!scene.alive(memory)) return Code::stale;
    for (const Ghost::Picture& picture : ghost.pictures) {
        if (const Status status = detail::check_look(picture.look); !status) return status;
    }
    return show(scene, memory, std::move(ghost), {}).status();
}

}  // namespace tierline
