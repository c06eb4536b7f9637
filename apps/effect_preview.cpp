#include "effect_preview.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

#include <fmt/format.h>

#include <tierline/actions.hpp>

#include "backend.hpp"

namespace tierline::app {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view own_layer_name = "effect";
/// Scrubbing and playing both step on this grid, so a trail is the same in both.
constexpr Duration preview_step = 20ms;
constexpr Duration endless_loop = 4s, longest_loop = 60s, pause_after_end = 300ms;
constexpr Vec3 chest_of_figure{0, 0, 12};

/// With those of nested effects.
template <class Visit>
void for_each_part(const Effect& effect, const Visit& visit) {
    for (const EffectPart& part : effect.parts()) {
        visit(part);
        if (const auto* nested = std::get_if<Effect>(&part.what)) for_each_part(*nested, visit);
    }
}

/// Layers with only decals and scars lie under the effect's own, and the rest over it.
std::vector<std::string> guess_layers(const Effect& effect) {
    std::vector<std::string> names{effect.layers().begin(), effect.layers().end()};
    const auto is_flat = [&](const std::string& name) {
        bool flat = name != own_layer_name;
        for_each_part(effect, [&](const EffectPart& part) {
            flat = flat && (part.layer != name || std::holds_alternative<DecalPart>(part.what) ||
                            std::holds_alternative<ScarPart>(part.what));
        });
        return flat;
    };
    names.emplace(std::ranges::stable_partition(names, is_flat).begin(), own_layer_name);
    return names;
}

Frame make_figure(Assets& assets) {
    Bitmap pixels{{14, 24}, Color::rgb(0x2C3440)};
    for (int at = 0; at < 12 * 22; ++at) pixels.at(1 + at % 12, 1 + at / 12) = Color::rgb(0x7888A0);
    Frame frame = Frame::whole(value_of(assets.add_image(std::move(pixels))));
    frame.pivot.y = 24;
    return frame;
}

/// To and fro, so that an endless trail stays in view.
Script shuttle(Self self) {
    for (float side = 1;; side = -side)
        co_await move_to(self, self.scene().projection().unproject({side * 80, -12}, 12), 800ms);
}

}  // namespace

EffectPreview::EffectPreview(Scene& scene, Effect effect, const EffectPreviewOptions& options)
    : scene_(scene), effect_(std::move(effect)), seed_(options.seed), figure_(make_figure(scene.assets())) {
    for (const std::string& name : options.layers.empty() ? guess_layers(effect_) : options.layers)
        scene.add_layer(name);
    own_layer_ = scene.find_layer(own_layer_name) ? scene.find_layer(own_layer_name) : scene.add_layer(own_layer_name);
    for (const std::string& name : effect_.layers()) {
        if (!scene.find_layer(name))
            throw std::runtime_error{fmt::format("the effect names the layer \"{}\", which --layers lacks", name)};
    }
    bool has_light = false;
    for_each_part(effect_, [&](const EffectPart& part) {
        const auto* beam = std::get_if<BeamPart>(&part.what);
        has_far_target_ = has_far_target_ || (beam != nullptr && !beam->to);
        has_target_ = has_target_ || has_far_target_ || part.at_target || std::holds_alternative<FlashStyle>(part.what);
        moves_ = moves_ || std::holds_alternative<TrailPart>(part.what);
        has_light = has_light || std::holds_alternative<LightStyle>(part.what);
    });
    const std::string light = options.light.value_or(has_light ? "dusk" : "day");
    if (light != "day") ambient_ = Color::rgb(light == "dusk" ? 0xA0A0A0 : 0x484850);
    measure();
    restart();
}

void EffectPreview::restart() {
    scene_.clear();
    age_ = {};
    // Under everything in their layers.
    for (std::size_t number = 1; number <= scene_.layer_count(); ++number)
        scene_.add(ScarLayer{}, {.layer = {static_cast<std::uint8_t>(number)}, .depth = -1e9F});
    EffectOptions options{.seed = seed_, .team = Color::rgb(0x2673FF)};
    if (has_target_) {
        const Vec3 at = scene_.projection().unproject({has_far_target_ ? 140.F : 0, 0});
        const TaskId figure = scene_.add(Sprite{figure_}, {.layer = own_layer_, .at = at, .depth = -1});
        options.target = Target{figure, has_far_target_ ? chest_of_figure : Vec3{}};
    }
    Placement place{.layer = own_layer_};
    if (moves_) place.follow = scene_.spawn(Group{}, {.at = scene_.projection().unproject({-80, -12}, 12)}, shuttle);
    const Added<Effect> added = scene_.add(effect_.with(options), place);
    if (!added) throw std::runtime_error{added.status().message()};
    playing_ = added;
}

void EffectPreview::play_until(Duration age) {
    while (age_ < age) {
        const Duration step = std::min(age - age_, preview_step - age_ % preview_step);
        scene_.update(step);
        age_ += step;
    }
}

void EffectPreview::advance(Duration time) {
    seek((age_ + time) % length_);
}

void EffectPreview::seek(Duration age) {
    if (age < age_) restart();
    play_until(age);
}

void EffectPreview::measure() {
    constexpr int side = 4096;
    const View view{.viewport = {0, 0, side, side}};
    Vec2 low{-16, -16};
    Vec2 high{16, 16};
    const auto include = [&](Vec2 point) {
        low = {std::min(low.x, point.x), std::min(low.y, point.y)};
        high = {std::max(high.x, point.x), std::max(high.y, point.y)};
    };
    const bool is_endless = effect_.length() == forever;
    DrawList list;
    for (restart(); scene_.alive(playing_) && age_ < (is_endless ? endless_loop : longest_loop);) {
        // A scar's page is larger than the scar, which was measured as it was added.
        for (const TaskId task : scene_.children({})) {
            if (scene_.as<ScarLayer>(task)) scene_.set_visible(task, false);
        }
        list.clear();
        scene_.draw(view, list);
        for (const Quad& quad : list.quads()) {
            const auto& [x, y, across, down] = quad.transform;
            const Vec2 corner{static_cast<float>(x) - side / 2.F, static_cast<float>(y) - side / 2.F};
            const Vec2 top = across * static_cast<float>(quad.source.width());
            const Vec2 left = down * static_cast<float>(quad.source.height());
            for (const Vec2 point : {corner, corner + top, corner + left, corner + top + left}) include(point);
        }
        play_until(age_ + preview_step);
    }
    length_ = age_ + (is_endless ? Duration{} : pause_after_end);
    constexpr float margin = 12;
    const auto within = [](float edge) { return std::clamp(std::round(edge), -side / 2.F, side / 2.F); };
    low = {within(low.x - margin), within(low.y - margin)};
    canvas_ = {low.x, low.y, within(high.x + margin) - low.x, within(high.y + margin) - low.y};
}

}  // namespace tierline::app
