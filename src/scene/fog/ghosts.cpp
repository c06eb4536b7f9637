#include <tierline/ghosts.hpp>

#include <algorithm>
#include <map>
#include <utility>

#include "scene/store/sprite_shape.hpp"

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
    void draw(Canvas& canvas) const {
        if (canvas.view().fog != fog || fog->at(ghost.at) != Sight::remembered) return;
        for (const auto& [clip, play, elapsed, look, tint] : ghost.pictures)
            canvas.draw(clip, play, elapsed, look, tint);
    }
};

/// Adds the sprites of a task and of those that sort with it. `offset` is from the top of the family.
void take_pictures(const Scene& scene, TaskId task, Vec3 offset, Color tint, Ghost& ghost) {
    std::vector<std::pair<TaskId, Placement>> members;
    for (const TaskId child : scene.children(task)) {
        const Placement place = scene.placement(child).value_or(Placement{});
        if (place.layer == ghost.layer && !place.follow && scene.visible(child)) members.emplace_back(child, place);
    }
    std::ranges::stable_sort(members, {}, [](const auto& member) { return member.second.sub; });
    const auto take_members = [&](bool under) {
        for (const auto& [child, place] : members) {
            if ((place.sub < 0) == under)
                take_pictures(scene, child, offset + place.at, place.takes_tint ? place.tint * tint : place.tint,
                              ghost);
        }
    };
    take_members(true);
    if (const Sprite* sprite = scene.sprite(task); sprite != nullptr && sprite->clip()) {
        Look look = sprite->look();
        look.offset = look.offset + (scene.projection().project(offset) - Projected{});
        ghost.pictures.push_back({sprite->clip(), sprite->play(), sprite->elapsed(scene.now(task)), look, tint});
    }
    take_members(false);
}

Cover cover_of(const Scene& scene, TaskId task) {
    for (; task; task = scene.parent(task)) {
        const Cover own = scene.placement(task).value_or(Placement{}).cover;
        if (own != Cover::inherited) return own;
    }
    return Cover::none;
}

/// It keeps the memory of the ghost's pictures.
void look_at(const Scene& scene, TaskId task, Ghost& ghost) {
    const Placement place = scene.placement(task).value_or(Placement{});
    const Sprite* sprite = scene.sprite(task);
    ghost.pictures.clear();
    ghost = {place.id,
             place.layer,
             scene.position(task).value_or(Vec3{}),
             place.depth,
             place.box.value_or(sprite != nullptr ? detail::box_around(*sprite, scene.projection()) : Box{}),
             cover_of(scene, task),
             place.family_look,
             std::move(ghost.pictures)};
    take_pictures(scene, task, {}, place.tint, ghost);
}

Added<ShownGhost> show(Scene& scene, Handle<Memory> memory, Ghost ghost, TaskId original) {
    const Placement place{.layer = ghost.layer,
                          .at = ghost.at - scene.position(memory).value_or(Vec3{}),
                          .parent = memory,
                          .depth = ghost.depth,
                          .box = ghost.box,
                          .cover = ghost.cover,
                          .family_look = ghost.family_look};
    const Memory* own = scene.get(memory);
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
    scene.set_family_look(shown, ghost.family_look);
    return scene.set_bounds(shown, own.bounds(scene.projection()));
}

}  // namespace

Status remember(Scene& scene, Handle<Memory> memory, std::span<const TaskId> tasks) {
    // This changes nothing, and tells whether anything may change now.
    if (const Status status = scene.set_sub(memory, scene.placement(memory).value_or(Placement{}).sub); !status)
        return status;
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
            look_at(scene, task, scene.get(known->second)->ghost);
            status = show_again(scene, unconfirmed.extract(known).mapped());
        } else {
            Ghost ghost;
            look_at(scene, task, ghost);
            status = show(scene, memory, std::move(ghost), task).status();
        }
        if (!status) return status;
    }
    for (const auto& [key, shown] : unconfirmed) {
        if (fog.at(scene.get(shown)->ghost.at) == Sight::visible) scene.end(shown);
    }
    return {};
}

std::vector<Ghost> ghosts_of(const Scene& scene, Handle<Memory> memory) {
    std::vector<Ghost> all;
    if (!scene.alive(memory)) return all;
    for (const TaskId child : scene.children(memory)) {
        if (const Ghost* ghost = ghost_of(scene, child)) all.push_back(*ghost);
    }
    return all;
}

const Ghost* ghost_of(const Scene& scene, TaskId task) {
    const ShownGhost* shown = scene.get<ShownGhost>(task);
    return shown != nullptr ? &shown->ghost : nullptr;
}

Status add_ghost(Scene& scene, Handle<Memory> memory, Ghost ghost) {
    if (!scene.alive(memory)) return Code::stale;
    const auto is_sound = [](const Ghost::Picture& picture) { return detail::well_formed(picture.look); };
    if (!std::ranges::all_of(ghost.pictures, is_sound)) return Code::invalid;
    return show(scene, memory, std::move(ghost), {}).status();
}

}  // namespace tierline
