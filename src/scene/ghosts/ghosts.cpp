// A ghost is a Group. It has a child for each object that sorts, and each of those has a child for each picture. So it
// is sorted, lit and picked as its original was.

#include <tierline/ghosts.hpp>

#include <algorithm>
#include <numeric>
#include <utility>

#include <tierline/retouches.hpp>

#include "draw/materials/material_data.hpp"
#include "scene/frame/composer.hpp"
#include "scene/ghosts/ghost_maker.hpp"
#include "scene/world/sight.hpp"
#include "scene/world/sprite_shape.hpp"

namespace tierline {
namespace {

using detail::FogState;

detail::Edges footprint_of_ghost(const Ghost& ghost) {
    return detail::footprint_of(ghost.at, ghost.has_footprint ? std::optional{ghost.box} : std::nullopt);
}

Layer shadow_layer_of(const Ghost::Picture& picture) {
    return picture.drawing ? picture.drawing->shadow_layer : picture.look.shadow_layer;
}

/// What the game does to the material out of sight must not show.
Material seen_material(const Ghost::Picture& picture) {
    return detail::MaterialAccess::frozen(picture.material);
}

struct GhostPicture {
    Ghost::Picture picture;
    const Fog* fog = nullptr;
    detail::Edges footprint;

    /// From its own place.
    [[nodiscard]] Look look(Projection projection) const {
        Look own = picture.look;
        own.offset = own.offset - (projection.project(picture.at) - Projected{});
        return own;
    }
    [[nodiscard]] Rect bounds(Projection projection) const {
        return picture.drawing ? picture.drawing->bounds
                               : detail::reach_of(picture.clip, look(projection), projection).rect();
    }
    [[nodiscard]] Layer shadow_layer() const { return shadow_layer_of(picture); }
    void draw(Canvas& canvas) const {
        if (canvas.view().fog != fog || FogState::of(*fog).best_in(footprint) != Sight::remembered) return;
        if (picture.drawing) {
            picture.drawing->calls.replay(canvas);
        } else {
            canvas.draw(picture.clip, picture.play, picture.elapsed, look(canvas.projection()));
        }
    }
};

}  // namespace

template <>
inline constexpr bool lingers<GhostPicture> = true;

namespace {

/// What ties a ghost to its original: the game's ID, which outlasts a load, or else the task.
using GhostKey = std::pair<std::optional<std::uint64_t>, TaskId>;

GhostKey key_of_ghost(const Ghost& ghost, TaskId original) {
    return {ghost.id, ghost.id ? TaskId{} : original};
}

struct ShownGhost : Group {
    Ghost ghost;
    TaskId original{};
    std::vector<Handle<GhostPicture>> pictures{};
};

FamilyLook family_look_of(const Ghost::Picture& picture) {
    return picture.drawing ? picture.drawing->look : FamilyLook{};
}

/// Whether the tasks that show one can show the other.
bool has_same_tasks(const Ghost& a, const Ghost& b) {
    const auto of_ghost = [](const Ghost& own) {
        return std::tie(own.layer, own.at, own.depth, own.box, own.cover, own.glows, own.opacity, own.has_footprint);
    };
    const auto of_picture = [](const Ghost::Picture& own) {
        return std::tuple{
            own.at,      own.apart, own.cover, own.glows, own.pickable, family_look_of(own), shadow_layer_of(own),
            own.material};
    };
    return of_ghost(a) == of_ghost(b) && std::ranges::equal(a.pictures, b.pictures, {}, of_picture, of_picture);
}

Status add_pictures(Scene& scene, Handle<ShownGhost> shown, const Fog& fog) {
    ShownGhost& own = *scene.get(shown);
    const Ghost& ghost = own.ghost;
    TaskId object;
    for (std::size_t at = 0; at < ghost.pictures.size(); ++at) {
        const Ghost::Picture& picture = ghost.pictures[at];
        const Ghost::Apart sorts = picture.apart.value_or(Ghost::Apart{ghost.layer, {}, ghost.depth, ghost.box});
        if (at == 0 || picture.apart != ghost.pictures[at - 1].apart) {
            const Added<Sprite> added = scene.add(Sprite{}, {.layer = sorts.layer,
                                                             .at = sorts.at,
                                                             .parent = shown,
                                                             .depth = sorts.depth,
                                                             .box = sorts.box,
                                                             .cover = picture.apart ? CoverRole::none : ghost.cover,
                                                             .glows = !picture.apart && ghost.glows});
            if (!added) return added.status();
            object = added;
        }
        const Added<GhostPicture> added =
            scene.add(GhostPicture{picture, &fog, footprint_of_ghost(ghost)}, {.at = picture.at - sorts.at,
                                                                               .parent = object,
                                                                               .tint = picture.tint,
                                                                               .cover = picture.cover,
                                                                               .glows = picture.glows,
                                                                               .family_look = family_look_of(picture),
                                                                               .pickable = picture.pickable,
                                                                               .material = seen_material(picture)});
        if (!added) return added.status();
        own.pictures.push_back(added);
    }
    return ghost.opacity < 1 ? scene.add(Fade{{.from = ghost.opacity, .to = ghost.opacity}}, {.parent = shown}).status()
                             : Status{};
}

Status show(Scene& scene, Handle<GhostGroup> memory, Ghost ghost, TaskId original) {
    const Placement place{.layer = ghost.layer, .at = ghost.at, .parent = memory, .box = ghost.box, .in_world = true};
    const Added<ShownGhost> shown = scene.add(ShownGhost{{}, std::move(ghost), original}, place);
    if (!shown) return shown.status();
    const Status status = add_pictures(scene, shown, scene.get(memory)->fog());
    if (!status) scene.end(shown);
    return status;
}

Status show_again(Scene& scene, Handle<ShownGhost> shown, Ghost ghost, const Fog& fog) {
    ShownGhost& own = *scene.get(shown);
    const bool keeps_tasks = has_same_tasks(own.ghost, ghost) &&
                             std::ranges::all_of(own.pictures, [&](TaskId task) { return scene.alive(task); });
    own.ghost = std::move(ghost);
    if (!keeps_tasks || own.pictures.size() != own.ghost.pictures.size()) {
        for (const TaskId child : scene.children(shown)) scene.end(child);
        own.pictures.clear();
        scene.teleport(shown, detail::World::of(scene).hierarchy.from_world(TaskId{shown}.slot, own.ghost.at));
        return add_pictures(scene, shown, fog);
    }
    for (std::size_t at = 0; at < own.pictures.size(); ++at) {
        GhostPicture& task = *scene.get(own.pictures[at]);
        const Rect before = task.bounds(scene.projection());
        task.picture = own.ghost.pictures[at];
        scene.set_tint(own.pictures[at], task.picture.tint);
        if (task.picture.material) scene.set_material(own.pictures[at], seen_material(task.picture));
        if (const Rect bounds = task.bounds(scene.projection()); bounds != before)
            scene.set_bounds(own.pictures[at], bounds);
    }
    return {};
}

/// If no more than the time in its clips differs, brings a ghost up to date. That is no change to the scene.
bool only_plays_on(Scene& scene, ShownGhost& shown, const Ghost& ghost) {
    const auto is_same = [](const Ghost::Picture& a, const Ghost::Picture& b) {
        return !a.drawing && !b.drawing && a.clip == b.clip && a.play == b.play && a.tint == b.tint && a.look == b.look;
    };
    if (shown.pictures.size() != ghost.pictures.size() ||
        !std::ranges::equal(shown.ghost.pictures, ghost.pictures, is_same) || !has_same_tasks(shown.ghost, ghost))
        return false;
    for (std::size_t at = 0; at < ghost.pictures.size(); ++at) {
        GhostPicture* task = scene.get(shown.pictures[at]);
        if (task == nullptr) return false;
        const detail::Options& options = detail::World::of(scene).records.options(TaskId{shown.pictures[at]}.slot);
        if (options.own_material != seen_material(ghost.pictures[at])) return false;
        task->picture.elapsed = shown.ghost.pictures[at].elapsed = ghost.pictures[at].elapsed;
    }
    return true;
}

/// The ghosts whose originals have not yet been seen in one call of `remember`.
class Unconfirmed {
public:
    Unconfirmed(const Scene& scene, Handle<GhostGroup> memory) {
        for (const TaskId child : scene.children(memory)) {
            if (const auto* shown = scene.get<ShownGhost>(child))
                ghosts_.push_back({key_of_ghost(shown->ghost, shown->original), scene.as<ShownGhost>(child)});
        }
    }

    /// Empty if no ghost has that key.
    Handle<ShownGhost> take(const GhostKey& key) {
        // A game tends to give its tasks in the same order each time.
        if (next_ < ghosts_.size() && ghosts_[next_].key == key) return std::exchange(ghosts_[next_++].shown, {});
        if (by_key_.empty()) {
            by_key_.resize(ghosts_.size());
            std::iota(by_key_.begin(), by_key_.end(), std::size_t{0});
            std::ranges::stable_sort(by_key_, {}, [this](std::size_t at) { return ghosts_[at].key; });
        }
        const auto found =
            std::ranges::lower_bound(by_key_, key, {}, [this](std::size_t at) { return ghosts_[at].key; });
        if (found == by_key_.end() || ghosts_[*found].key != key) return {};
        next_ = *found + 1;
        return std::exchange(ghosts_[*found].shown, {});
    }
    template <class Visit>
    void for_each(const Visit& visit) const {
        for (const Entry& entry : ghosts_) {
            if (entry.shown) visit(entry.shown);
        }
    }

private:
    struct Entry {
        GhostKey key;
        Handle<ShownGhost> shown;
    };
    std::vector<Entry> ghosts_;
    std::vector<std::size_t> by_key_;
    std::size_t next_ = 0;
};

}  // namespace

Status remember(Scene& scene, Handle<GhostGroup> memory, std::span<const TaskId> tasks) {
    const detail::World& world = detail::World::of(scene);
    if (const Status status = world.can_change(memory); !status) return status;
    const Fog& fog = scene.get(memory)->fog();
    const FogState& sight = FogState::of(fog);

    Unconfirmed unconfirmed{scene, memory};
    struct Change {
        TaskId task;
        Handle<ShownGhost> known;
        Ghost ghost;
    };
    std::vector<Change> changes;
    detail::Composer::of(scene).record(fog, [&](detail::Stage& stage) {
        detail::GhostMaker maker{stage, sight};
        for (const TaskId task : tasks) {
            if (!scene.visible(task)) continue;
            const detail::Edges footprint =
                detail::footprint_of(stage.instant().position(task.slot), stage.instant().own_box(task.slot));
            if (sight.best_in(footprint) != Sight::visible) continue;
            const Ghost& ghost = maker.ghost_of(task.slot);
            const Handle<ShownGhost> known = unconfirmed.take(key_of_ghost(ghost, task));
            ShownGhost* shown = scene.get(known);
            if (shown == nullptr || !only_plays_on(scene, *shown, ghost)) changes.push_back({task, known, ghost});
        }
    });
    if (!scene.alive(memory)) return Code::stale;

    for (auto& [task, known, ghost] : changes) {
        const Status status = scene.alive(known) ? show_again(scene, known, std::move(ghost), fog)
                                                 : show(scene, memory, std::move(ghost), task);
        if (!status) return status;
    }
    unconfirmed.for_each([&](Handle<ShownGhost> handle) {
        const ShownGhost* shown = scene.get(handle);
        if (shown != nullptr && sight.best_in(footprint_of_ghost(shown->ghost)) == Sight::visible) scene.end(handle);
    });
    return {};
}

std::vector<Ghost> ghosts_of(const Scene& scene, Handle<GhostGroup> memory) {
    std::vector<Ghost> all;
    if (!scene.alive(memory)) return all;
    for (const TaskId child : scene.children(memory)) {
        const auto* shown = scene.get<ShownGhost>(child);
        if (shown == nullptr) continue;
        Ghost& ghost = all.emplace_back(shown->ghost);
        for (std::size_t at = 0; at < shown->pictures.size(); ++at) {
            const std::optional<Placement> place = scene.placement(shown->pictures[at]);
            if (place && place->material != seen_material(ghost.pictures[at]))
                ghost.pictures[at].material = place->material;
        }
    }
    return all;
}

const Ghost* ghost_of(const Scene& scene, TaskId task) {
    if (scene.get<GhostPicture>(task) != nullptr) task = scene.parent(scene.parent(task));
    const auto* shown = scene.get<ShownGhost>(task);
    return shown != nullptr ? &shown->ghost : nullptr;
}

Status add_ghost(Scene& scene, Handle<GhostGroup> memory, Ghost ghost) {
    if (!scene.alive(memory)) return Code::stale;
    for (const Ghost::Picture& picture : ghost.pictures) {
        if (const Status status = detail::check_look(picture.look); !status) return status;
    }
    return show(scene, memory, std::move(ghost), {});
}

}  // namespace tierline
