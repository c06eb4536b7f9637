// Setters and look-ups of tasks.

#include "c/values.hpp"

using namespace tierline;
using namespace tierline::c;

namespace {

Reattach reattach_from(const tl_reattach_options* options) {
    return choice_from(or_default(options, tl_default_reattach_options).keep, Reattach::keep_offset, "keep");
}

/// For a look-up that answers for a task that has ended as it does for one that has nothing to give.
TaskId live_task(const Scene& scene, tl_task task) {
    if (!scene.alive(from(task))) require(Status{Code::stale});
    return from(task);
}

}  // namespace

// A game calls these for every unit. They run no callback, unless a call around them has pinned the scene.

tl_code tl_scene_move(tl_scene scene, tl_task task, tl_vec3 at) {
    return guarded([&] { return peek(scene).move(from(task), from(at)); });
}

tl_code tl_scene_teleport(tl_scene scene, tl_task task, tl_vec3 at) {
    return guarded([&] { return peek(scene).teleport(from(task), from(at)); });
}

tl_code tl_scene_set_heading(tl_scene scene, tl_task sprite, float heading) {
    return guarded([&] { return peek(scene).set_heading(from(sprite), Angle::degrees(heading)); });
}

tl_code tl_scene_set_tint(tl_scene scene, tl_task task, tl_color tint) {
    return guarded([&] { return peek(scene).set_tint(from(task), from(tint)); });
}

tl_switch_options tl_default_switch_options() {
    return {};
}

tl_code tl_scene_switch_clip(tl_scene scene, tl_task sprite, tl_clip clip, const tl_switch_options* options) {
    return guarded([&] {
        const ClipPhase phase =
            choice_from(or_default(options, tl_default_switch_options).phase, ClipPhase::same, "phase");
        return peek(scene).switch_clip(from(sprite), peek(clip), phase);
    });
}

tl_code tl_scene_alive(tl_scene scene, tl_task task, bool* out) {
    return give(out, [&] { return peek(scene).alive(from(task)); });
}

tl_code tl_scene_position(tl_scene scene, tl_task task, tl_vec3* out) {
    return give(out, [&] { return to_c(value_of(peek(scene).position(from(task)))); });
}

// The rest.

tl_poses tl_default_poses() {
    return {};
}

tl_code tl_scene_pose_many(tl_scene scene, const tl_task* sprites, size_t sprites_count, const tl_poses* poses) {
    return guarded([&] {
        const tl_poses given = or_default(poses, tl_default_poses);
        return pin(scene)->pose_many(
            viewed_as<TaskId>(sprites, sprites_count),
            {viewed_as<Vec3>(given.places, given.places_count),
             mapped(span_from(given.headings, given.headings_count),
                    [](float degrees) { return Angle::degrees(degrees); }),
             clips_from(given.clips, given.clips_count), span_from(given.clip_indices, given.clip_indices_count),
             vector_from(given.tints, given.tints_count)});
    });
}

tl_code tl_scene_end(tl_scene scene, tl_task task) {
    return guarded([&] { return pin(scene)->end(from(task)); });
}

tl_code tl_scene_finish_in(tl_scene scene, tl_task task, double time) {
    return guarded([&] { return pin(scene)->finish_in(from(task), time_from(time)); });
}

tl_code tl_scene_set_clip(tl_scene scene, tl_task sprite, tl_clip clip, const tl_clip_options* options) {
    return guarded([&] {
        return pin(scene)->set_clip(from(sprite), *pin(clip), from(or_default(options, tl_default_clip_options).play));
    });
}

tl_code tl_scene_set_clip_speed(tl_scene scene, tl_task sprite, double speed) {
    return guarded([&] { return pin(scene)->set_clip_speed(from(sprite), speed); });
}

tl_code tl_scene_set_look(tl_scene scene, tl_task sprite, const tl_look* look) {
    return guarded([&] { return pin(scene)->set_look(from(sprite), from(look)); });
}

tl_family_look tl_default_family_look() {
    return {to_c(FamilyLook{}.scale), 0, 0, cookie};
}

tl_code tl_scene_set_family_look(tl_scene scene, tl_task task, const tl_family_look* look) {
    return guarded([&] {
        const auto [scale, rotation, heading, mark] = or_default(look, tl_default_family_look);
        return pin(scene)->set_family_look(from(task),
                                           {from(scale), Angle::degrees(rotation), Angle::degrees(heading)});
    });
}

tl_reattach_options tl_default_reattach_options() {
    return {};
}

tl_code tl_scene_set_parent(tl_scene scene, tl_task task, tl_task parent, const tl_reattach_options* options) {
    return guarded([&] { return pin(scene)->set_parent(from(task), from(parent), reattach_from(options)); });
}

tl_code tl_scene_set_follow(tl_scene scene, tl_task task, tl_task target, const tl_reattach_options* options) {
    return guarded([&] { return pin(scene)->set_follow(from(task), from(target), reattach_from(options)); });
}

tl_code tl_scene_set_layer(tl_scene scene, tl_task task, tl_layer layer) {
    return guarded([&] { return pin(scene)->set_layer(from(task), from(layer)); });
}

tl_code tl_scene_set_visible(tl_scene scene, tl_task task, bool visible) {
    return guarded([&] { return pin(scene)->set_visible(from(task), visible); });
}

tl_code tl_scene_set_depth(tl_scene scene, tl_task task, float depth) {
    return guarded([&] { return pin(scene)->set_depth(from(task), depth); });
}

tl_code tl_scene_set_box(tl_scene scene, tl_task task, tl_box box) {
    return guarded([&] { return pin(scene)->set_box(from(task), from(box)); });
}

tl_code tl_scene_set_needs(tl_scene scene, tl_task task, tl_sight needs) {
    return guarded([&] { return pin(scene)->set_needs(from(task), from(needs)); });
}

tl_code tl_scene_set_material(tl_scene scene, tl_task task, tl_material material) {
    return guarded([&] { return pin(scene)->set_material(from(task), copy_or_none(material)); });
}

tl_code tl_scene_set_age(tl_scene scene, tl_task task, double age) {
    return guarded([&] { return pin(scene)->set_age(from(task), time_from(age)); });
}

tl_code tl_scene_set_speed(tl_scene scene, tl_task group, double speed) {
    return guarded([&] { return pin(scene)->set_speed(from(group), speed); });
}

tl_code tl_scene_shown_position(tl_scene scene, tl_task task, const tl_view* view, tl_vec3* out) {
    return give(out, [&] { return to_c(value_of(pin(scene)->position(from(task), from(view)))); });
}

tl_code tl_scene_position_of_point(tl_scene scene, tl_task sprite, const char* name, tl_vec3* out) {
    return give(out, [&] {
        const std::optional<Vec3> at = peek(scene).position_of_point(live_task(peek(scene), sprite), text_from(name));
        if (!at) refuse(Code::not_found, "the sprite's frame has no point named \"" + text_from(name) + '"');
        return to_c(*at);
    });
}

tl_code tl_scene_parent(tl_scene scene, tl_task task, tl_task* out) {
    return give(out, [&] { return to_c(peek(scene).parent(live_task(peek(scene), task))); });
}

tl_code tl_scene_children(tl_scene scene, tl_task task, const tl_task** out, size_t* out_count) {
    return give_items(out, out_count, [&] { return to_c(peek(scene).children(from(task))); });
}

tl_code tl_scene_find(tl_scene scene, uint32_t id, tl_task* out) {
    return give(out, [&] { return to_c(peek(scene).find(id)); });
}

tl_code tl_scene_id_of(tl_scene scene, tl_task task, uint32_t* out) {
    return give(
        out, [&] { return static_cast<std::uint32_t>(peek(scene).id_of(live_task(peek(scene), task)).value_or(0)); });
}
