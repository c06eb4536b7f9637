#include <tierline/scene.hpp>

#include "scene/frame/composer.hpp"
#include "scene/world/world.hpp"

namespace tierline {

using detail::Composer;
using detail::World;

Scene::Scene(Assets& assets, Projection projection)
    : TaskOwner([]() -> std::unique_ptr<detail::TaskStore> { return std::make_unique<World>(); }) {
    World& world = World::of(*this);
    world.set_up(assets, projection);
    composer_ = std::make_unique<Composer>(world);
    world.before_time_is_up = [this](std::uint32_t slot) { composer_->record_undrawn(slot); };
}

Scene::~Scene() {
    shut_down();
}

Assets& Scene::assets() const {
    return World::of(*this).assets();
}

Projection Scene::projection() const {
    return World::of(*this).projection();
}

Layer Scene::add_layer(std::string_view name, Sort sort) {
    return World::of(*this).add_layer(name, sort);
}

Layer Scene::find_layer(std::string_view name) const {
    return World::of(*this).find_layer(name);
}

std::size_t Scene::layer_count() const {
    return World::of(*this).layer_count();
}

std::string_view Scene::layer_name(Layer layer) const {
    const World& scene = World::of(*this);
    return scene.has_layer(layer) ? scene.layer(layer).name : std::string_view{};
}

Sort Scene::layer_sort(Layer layer) const {
    const World& scene = World::of(*this);
    return scene.has_layer(layer) ? scene.layer(layer).sort : Sort::by_creation;
}

detail::AddedTask Scene::add_erased(const detail::TaskType& type, detail::Constructor constructor,
                                    const Placement& placement) {
    return World::of(*this).add(type, constructor, placement);
}

Status Scene::draw(const View& view, DrawList& list) const {
    return Composer::of(*this).draw(view, list);
}

Status Scene::draw_overlay_erased(IntRect area, DrawList& list, const std::function<void(Canvas&)>& paint) const {
    return Composer::of(*this).draw_overlay(area, list, paint);
}

Vec3 Scene::to_world(const View& view, Pixel at, float z) const {
    return World::of(*this).hills().seen_at(view.to_projected(at), projection(), z);
}

Pixel Scene::to_pixel(const View& view, Vec3 point) const {
    return view.to_pixel(projection().project(point));
}

std::optional<Placement> Scene::placement(TaskId task) const {
    return alive(task) ? std::optional{World::of(*this).placement(task.slot)} : std::nullopt;
}

Status Scene::set_heights(GroundHeights heights) {
    return World::of(*this).set_heights(std::move(heights));
}

float Scene::height_at(Vec2 point) const {
    return World::of(*this).hills().at(point);
}

SceneStats Scene::stats() const {
    const World& world = World::of(*this);
    SceneStats stats = composer_->stats();
    stats.alive = world.size();
    stats.resumed = world.waits_resumed();
    stats.updated = world.updates_run();
    stats.update_time = world.update_time();
    return stats;
}

}  // namespace tierline
