#include "scene/ghosts/ghost_maker.hpp"

#include <algorithm>
#include <utility>

#include "scene/frame/composer.hpp"
#include "scene/frame/draw_context.hpp"
#include "scene/world/sight.hpp"

namespace tierline::detail {
namespace {

/// A shear is lost.
FamilyLook look_of(const FamilyTransform& transform) {
    if (transform.screen == Axes{}) return {.heading = transform.heading};
    const float across = length(transform.screen.across);
    return {{across, across != 0 ? transform.screen.determinant() / across : 0},
            Angle::of(transform.screen.across),
            transform.heading};
}

/// A look that shows, in no family, as this one does under a transform.
Look transformed_look(Look look, const FamilyTransform& transform) {
    look.heading = look.heading + transform.heading;
    if (transform.screen == Axes{}) return look;
    const FamilyLook whole = look_of({transform.screen.apply(Axes::of(look.scale, look.rotation))});
    look.scale = whole.scale;
    look.rotation = whole.rotation;
    look.offset = transform.screen.apply(look.offset);
    return look;
}

}  // namespace

Ghost& GhostMaker::ghost_of(std::uint32_t slot) {
    const Record& record = world_.records[slot];
    ghost_.pictures.clear();
    Ghost& ghost = ghost_ = {.id = world_.id_of(slot),
                             .layer = world_.layer_of(slot),
                             .at = instant_.position(slot),
                             .depth = instant_.depth(slot),
                             .box = instant_.box(slot),
                             .cover = (record.draw_flags & hides) != 0 ? CoverRole::hides : CoverRole::none,
                             .glows = (record.draw_flags & glows) != 0,
                             .pictures = std::move(ghost_.pictures),
                             .has_footprint = record.has_box != 0};
    members_.clear();
    run_retouches_above(slot);
    add_family(slot, slot, ghost.at);
    ghost.opacity = stage_.retouches().opacity_of(slot);
    if (ghost.opacity == 0) return ghost;
    const auto age_of_object = [this](const Member& member) { return world_.records[member.top].created(); };
    // Sorting allocates.
    if (!std::ranges::is_sorted(members_, {}, age_of_object)) std::ranges::stable_sort(members_, {}, age_of_object);
    std::uint32_t last_top = slot;
    int objects = 0;
    for (auto& [picture, member, top] : members_) {
        objects += std::exchange(last_top, top) != top ? 1 : 0;
        if (const float opacity = stage_.retouches().opacity_of(member); opacity != ghost.opacity)
            picture.tint = picture.tint.faded(opacity / ghost.opacity);
        if (top != slot)
            picture.apart = {world_.layer_of(top), instant_.position(top) - ghost.at, instant_.depth(top),
                             instant_.box(top), objects};
        ghost.pictures.push_back(std::move(picture));
    }
    return ghost;
}

void GhostMaker::run_retouches_above(std::uint32_t slot) {
    const Slots& slots = world_.slots();
    for (slot = slots[slot].parent; slot != no_slot && !has_run_retouches_.has(slot); slot = slots[slot].parent) {
        has_run_retouches_.add(slot);
        for (std::uint32_t child = slots[slot].first_child; child != no_slot; child = slots[child].next) {
            if (!slots[child].hidden && traits_of(*slots[child].type).retouches_parent)
                static_cast<void>(record(child));
        }
    }
}

DrawRecording GhostMaker::record(std::uint32_t slot) {
    DrawRecording calls;
    DrawContext{stage_, ShownTask::read(world_, instant_, slot), world_.animation.now(slot), false}.record_into(calls);
    return calls;
}

void GhostMaker::add_family(std::uint32_t slot, std::uint32_t top, Vec3 origin) {
    const Slots& slots = world_.slots();
    if (slots[slot].hidden || !world_.records.options(slot).zooms || is_hidden(fog_, instant_, slot)) return;
    // A shot lies far from the building, on ground that may stay in sight.
    if (world_.records[slot].is_remote != 0) return;
    std::vector<std::uint32_t> members;
    for (std::uint32_t child = slots[slot].first_child; child != no_slot; child = slots[child].next)
        members.push_back(child);
    std::ranges::sort(members, {},
                      [&](std::uint32_t child) { return std::pair{slots[child].sub, slots[child].created}; });
    const auto in_front = std::ranges::find_if(members, [&](std::uint32_t child) { return slots[child].sub >= 0; });
    const auto add_child = [&](std::uint32_t child) { add_family(child, slots[child].bound ? top : child, origin); };
    std::for_each(members.begin(), in_front, add_child);
    add_member(slot, top, origin);
    std::for_each(in_front, members.end(), add_child);
}

void GhostMaker::add_member(std::uint32_t slot, std::uint32_t top, Vec3 origin) {
    const Record& own = world_.records[slot];
    const Options& options = world_.records.options(slot);
    Ghost::Picture picture{.tint = instant_.tint(slot),
                           .at = instant_.position(slot) - origin,
                           .cover = (own.draw_flags & hides) != 0 ? CoverRole::hides : CoverRole::none,
                           .glows = (own.draw_flags & glows) != 0,
                           .pickable = world_.is_pickable(slot),
                           .material = options.material};
    if (const Sprite* sprite = instant_.sprite(slot); sprite != nullptr && sprite->clip()) {
        Ghost::Picture& shown = members_.emplace_back(Member{picture, slot, top}).picture;
        shown.clip = sprite->clip();
        shown.play = sprite->play();
        shown.elapsed = sprite->clip_elapsed(world_.animation.now(slot));
        shown.look = transformed_look(sprite->look(), options.transform);
        shown.look.offset = shown.look.offset + (project(world_.projection(), picture.at) - Projected{});
    }
    if (own.has_draw == 0) return;
    DrawRecording calls = record(slot);
    if (calls.empty()) return;
    constexpr float side = Composer::recorded_side;
    const Extras& extras = world_.records.extras(slot);
    picture.drawing = std::make_shared<const GhostDrawing>(
        GhostDrawing{std::move(calls), own.has_bounds != 0 ? extras.bounds : Rect{-side / 2, -side / 2, side, side},
                     extras.shadow_layer, look_of(options.transform)});
    members_.push_back({std::move(picture), slot, top});
}

}  // namespace tierline::detail
