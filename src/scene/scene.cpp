#include <tierline/scene.hpp>

#include "scene/frame/composer.hpp"
#include "scene/store/scene_store.hpp"

namespace tierline {

using detail::no_slot;
using detail::SceneStore;

Scene::Scene(Assets& assets, Projection projection)
    : TaskOwner([]() -> std::unique_ptr<detail::TaskStore> { return std::make_unique<SceneStore>(); }) {
    SceneStore::of(*this).set_world(assets, projection);
}

Scene::~Scene() {
    shut_down();
}

Assets& Scene::assets() const {
    return SceneStore::of(*this).assets();
}

Projection Scene::projection() const {
    return SceneStore::of(*this).projection();
}

Layer Scene::add_layer(std::string_view name, Sort sort) {
    return SceneStore::of(*this).add_layer(name, sort);
}

Layer Scene::find_layer(std::string_view name) const {
    return SceneStore::of(*this).find_layer(name);
}

std::size_t Scene::layer_count() const {
    return SceneStore::of(*this).layer_count();
}

std::string_view Scene::layer_name(Layer layer) const {
    const SceneStore& scene = SceneStore::of(*this);
    return scene.has_layer(layer) ? scene.layer(layer).name : std::string_view{};
}

Sort Scene::layer_sort(Layer layer) const {
    const SceneStore& scene = SceneStore::of(*this);
    return scene.has_layer(layer) ? scene.layer(layer).sort : Sort::by_creation;
}

detail::AddedTask Scene::add_erased(const detail::TaskType& type, detail::Constructor constructor,
                                    const Placement& placement) {
    return SceneStore::of(*this).add(type, constructor, placement);
}

Status Scene::draw(const View& view, DrawList& list) const {
    return SceneStore::of(*this).composer().draw(view, list);
}

Status Scene::draw_overlay_erased(IntRect area, DrawList& list, const std::function<void(Canvas&)>& paint) const {
    return SceneStore::of(*this).composer().draw_overlay(area, list, paint);
}

Vec3 Scene::to_world(const View& view, Pixel at, float z) const {
    return SceneStore::of(*this).hills().seen_at(view.to_projected(at), projection(), z);
}

Pixel Scene::to_pixel(const View& view, Vec3 point) const {
    return view.to_pixel(projection().project(point));
}

std::optional<Placement> Scene::placement(TaskId task) const {
    return alive(task) ? std::optional{SceneStore::of(*this).placement(task.slot)} : std::nullopt;
}

std::optional<Vec3> Scene::position(TaskId task) const {
    const SceneStore& scene = SceneStore::of(*this);
    return scene.slots().find(task) != no_slot ? std::optional{scene.row(task.slot).at()} : std::nullopt;
}

std::optional<Vec3> Scene::position(TaskId task, const View& view) const {
    return SceneStore::of(*this).composer().position(task, view);
}

std::optional<Vec3> Scene::position_of_point(TaskId sprite, std::string_view name) const {
    return SceneStore::of(*this).position_of_point(store().slots().find(sprite), name);
}

Status Scene::set_heights(GroundHeights heights) {
    return SceneStore::of(*this).set_heights(std::move(heights));
}

float Scene::height_at(Vec2 point) const {
    return SceneStore::of(*this).hills().at(point);
}

Status Scene::set_parent(TaskId task, TaskId parent, Reattach keep) {
    return SceneStore::of(*this).attach(task, parent, {}, keep);
}

Status Scene::set_follow(TaskId task, TaskId target, Reattach keep) {
    return SceneStore::of(*this).attach(task, {}, target, keep);
}

Status Scene::set_family_look(TaskId task, const FamilyLook& look) {
    return SceneStore::of(*this).set_family_look(task, look);
}

Status Scene::set_age(TaskId task, Duration age) {
    return SceneStore::of(*this).set_age(task, age);
}

Duration Scene::age(TaskId task) const {
    return SceneStore::of(*this).age_of(store().slots().find(task));
}

Status Scene::finish_in(TaskId task, Duration time) {
    return SceneStore::of(*this).finish_in(task, time);
}

Status Scene::move_many(std::span<const TaskId> tasks, std::span<const Vec3> places) {
    return SceneStore::of(*this).move_many(tasks, places);
}

Status Scene::set_layer(TaskId task, Layer layer) {
    if (const Status status = layer.status(); !status) return status;
    if (!SceneStore::of(*this).has_layer(layer)) return detail::invalid("`layer` is not a layer of this scene");
    return store().set_layer(task, layer.number);
}

Status Scene::set_tint(TaskId task, Color tint) {
    return SceneStore::of(*this).set_tint(task, tint);
}

Status Scene::set_cover(TaskId task, CoverRole cover) {
    return SceneStore::of(*this).set_cover_and_glow(task, cover, {});
}

Status Scene::set_glows(TaskId task, bool glows) {
    return SceneStore::of(*this).set_cover_and_glow(task, {}, glows);
}

Status Scene::set_needs(TaskId task, Sight needs) {
    return SceneStore::of(*this).set_needs(task, needs);
}

Status Scene::set_pickable(TaskId task, bool pickable) {
    return SceneStore::of(*this).set_pickable(task, pickable);
}

Status Scene::set_parallax(TaskId task, Vec2 parallax) {
    return SceneStore::of(*this).set_parallax(task, parallax);
}

Status Scene::set_zooms(TaskId task, bool zooms) {
    return SceneStore::of(*this).set_zooms(task, zooms);
}

Status Scene::set_takes_tint(TaskId task, bool takes_tint) {
    return SceneStore::of(*this).set_takes_tint(task, takes_tint);
}

Status Scene::set_box(TaskId task, const Box& box) {
    return SceneStore::of(*this).set_box(task, box);
}

Status Scene::set_bounds(TaskId task, Rect bounds) {
    return SceneStore::of(*this).set_bounds(task, bounds);
}

const Sprite* Scene::sprite(TaskId task) const {
    return SceneStore::of(*this).sprite(store().slots().find(task));
}

Status Scene::set_clip(TaskId sprite, Clip clip, std::optional<Play> play) {
    return SceneStore::of(*this).play(sprite, &clip, play, {});
}

Status Scene::switch_clip(TaskId sprite, const Clip& clip, ClipPhase phase) {
    return SceneStore::of(*this).switch_clip(sprite, clip, phase);
}

Status Scene::set_clip_speed(TaskId sprite, double speed) {
    return SceneStore::of(*this).set_clip_speed(sprite, speed);
}

Status Scene::seek(TaskId sprite, Duration elapsed) {
    return SceneStore::of(*this).play(sprite, nullptr, {}, elapsed);
}

Status Scene::set_look(TaskId sprite, const Look& look) {
    return SceneStore::of(*this).set_look(sprite, look);
}

Status Scene::set_heading(TaskId sprite, Angle heading) {
    return SceneStore::of(*this).set_heading(sprite, heading);
}

SceneStats Scene::stats() const {
    return SceneStore::of(*this).stats();
}

}  // namespace tierline
