#include "demo/game.hpp"

#include <algorithm>
#include <utility>

namespace tierline::demo {
namespace {

constexpr float seconds_to_dim = 0.8F;
constexpr float seconds_to_grey = 0.25F;

Hour after(Hour hour) {
    return hour == Hour::night ? Hour::day : static_cast<Hour>(static_cast<int>(hour) + 1);
}

}  // namespace

Game::Game(Settings settings)
    : paused(settings.paused), settings_(std::move(settings)), round_(std::make_unique<Round>(settings_)) {}

void Game::restart(const BattleOptions& options) {
    Settings next = settings_;
    next.battle = options;
    next.fog = show().with_fog;
    next.overdraw = show().with_overdraw;
    round_ = std::make_unique<Round>(next);
    settings_ = std::move(next);
}

void Game::handle(const app::Event& event) {
    pan_and_zoom_.handle(event, show().camera);
    round_->commander.handle(event);
    round_->fingers.handle(event);
    press_key(event.new_key());
}

void Game::press_key(const std::string& key) {
    if (key == "Space") paused = !paused;
    if (key == "[") speed = std::max(speed / 2, 0.125);
    if (key == "]") speed = std::min(speed * 2, 4.0);
    if (key == "A") commander().select_all();
    if (key == "C") follows = !follows;
    if (key == "F") show().with_fog = !show().with_fog;
    if (key == "P") plain = !plain;
    if (key == "O") show().with_overdraw = !show().with_overdraw;
    if (key == "T") set_hour(after(settings_.hour));
}

void Game::set_hour(Hour hour) {
    settings_.hour = hour;
    last_ambient_ = show().camera.ambient;
    dimming_ = 0;
}

void Game::resize(Size size, float density) {
    settings_.size = size;
    settings_.density = density;
    show().camera.viewport = {0, 0, size.width, size.height};
    show().set_density(density);
    pan_and_zoom_.set_density(density);
}

int Game::advance(Duration elapsed, int most_ticks) {
    View& camera = show().camera;
    frame_time.add(elapsed);
    pan_and_zoom_.update(to_seconds(elapsed), camera);
    show().battle.set_speed(paused ? 0 : speed);
    const int ticks = std::min(step_.advance(elapsed), most_ticks);
    for (int tick = 0; tick < ticks; ++tick) show().battle.tick();

    camera.between_ticks = step_.between_ticks();
    place_camera();
    dimming_ = std::min(dimming_ + to_seconds(elapsed) / seconds_to_dim, 1.F);
    camera.ambient = mix(last_ambient_, ambient_at(settings_.hour), dimming_);
    show().greyness =
        std::clamp(show().greyness + (paused && !plain ? 1.F : -1.F) * to_seconds(elapsed) / seconds_to_grey, 0.F, 1.F);
    return ticks;
}

void Game::place_camera() const {
    View& camera = show().camera;
    const std::span selected = show().battle.selected();
    if (follows && !selected.empty()) {
        const Scene& scene = show().battle.scene();
        if (const std::optional<Vec3> at = scene.position(selected[0], camera))
            camera.centre = scene.projection().project(*at);
    }
    camera.keep_within(show().hud.charted());
}

DrawList& Game::draw(Notes notes, const Show::DrawScene& draw_scene) {
    notes.band = commander().band();
    show().with_shaders = with_shaders && !plain;
    DrawList& list = show().draw(std::move(notes), draw_scene);
    const SceneStats& stats = show().stats;
    update_time.add(stats.update_time);
    list_time.add(stats.cull_time + stats.order_time + stats.list_time);
    return list;
}

}  // namespace tierline::demo
