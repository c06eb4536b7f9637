#include "demo/materials.hpp"

#include <algorithm>

#include "backend.hpp"

namespace tierline::demo {
namespace {

constexpr const char* cloak_source = R"(
vec4 fragment(vec2 uv) {
    vec4 color = picture(uv + vec2(1.5 * sin(position.y * 0.4 + time * 7.0), 0) / picture_size);
    float band = pow(0.5 + 0.5 * sin(position.y * 0.11 - position.x * 0.04 - time * 3.0), 8.0);
    return role == role_body ? color * (0.5 + 0.5 * band) + vec4(0.2, 0.6, 0.8, 0) * band * color.a : color * 0.5;
})";

// The fog's shade lies in the image of the heat too, and has more blue than red.
constexpr const char* haze_source = R"(
vec4 fragment(vec2 uv) {
    vec4 air = second_image(uv);
    float heat = clamp(9.5 * (air.r - air.b), 0.0, 1.0);
    vec2 wave = sin(position.yx * vec2(0.45, 0.3) + time * vec2(17, 11));
    return picture(uv + parameters[0] * heat * wave / picture_size);
})";

/// The image of the heat has one pixel for this many, each way.
constexpr int heat_step = 4;

}  // namespace

Materials::Materials(Battle& battle)
    : battle_(battle), cloak_shader_(cloak_source, "cloak"), haze_shader_(haze_source, "haze") {
    Scene& scene = battle.scene();
    scene.set_material(battle.ripples(), app::value_of(Material::make({.palette = battle.world().art.waves})));
    for (const Army& army : battle.world().armies) {
        const auto carrier = std::ranges::find_if(army.bodies, &Body::flies);
        if (carrier == army.bodies.end()) continue;
        scene.set_material(carrier->unit, cloak_);
        scene.set_tint(carrier->unit, white.faded(0.6F));
    }
}

void Materials::prepare(View& view, bool with_shaders, float greyness) {
    cloak_.set({.matrix = ColorMatrix::scale(0.9F, 1, 1.3F), .shader = with_shaders ? cloak_shader_ : Shader{}});
    // A material costs a view its kept ground, so it has one only while that shows.
    const bool is_hazy = with_shaders && greyness == 0 && draw_heat(view);
    if (!is_hazy && greyness == 0) return;
    screen_.set(is_hazy ? MaterialStyle{.shader = haze_shader_, .parameters = {1.6F * view.zoom}, .second_image = heat_}
                        : MaterialStyle{.matrix = ColorMatrix::saturation(1 - greyness)});
    view.material = screen_;
    view.backdrop = battle_.background();
}

bool Materials::draw_heat(const View& view) {
    const Size size{std::max(view.viewport.width / heat_step, 1), std::max(view.viewport.height / heat_step, 1)};
    if (heat_.size() != size) heat_ = app::value_of(battle_.scene().assets().add_target(size));
    View air = view;
    air.viewport = {0, 0, size.width, size.height};
    air.zoom = view.zoom / heat_step;
    air.filter = Filter::linear;
    air.ambient = white;
    air.layers = {battle_.world().layers.heat};
    battle_.scene().draw(air, *heat_.redraw());
    return battle_.scene().stats().drawn > 0;
}

}  // namespace tierline::demo
