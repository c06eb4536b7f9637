#include "scene/lighting/light_map.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "draw/list/list_access.hpp"

namespace tierline::detail {
namespace {

float smooth_step(float fraction) {
    const float inside = clamp_fraction(fraction);
    return inside * inside * (3 - 2 * inside);
}

/// It points along the x axis, and is cut down to what it lights.
Frame paint_cone(Assets& assets, int degrees) {
    // A point light is drawn with the nearest filter, so its steps must be fine.
    const int radius = degrees == 360 ? 128 : 64;
    const Vec2 edge = Angle::degrees(static_cast<float>(degrees) / 2).direction();
    const float core = Angle::degrees(static_cast<float>(degrees) / 4).direction().x;
    const int behind = std::min(ceil_to_int(std::max(-edge.x, 0.F) * static_cast<float>(radius)) + 1, radius);
    const int aside = edge.x > 0 ? std::min(ceil_to_int(edge.y * static_cast<float>(radius)) + 1, radius) : radius;
    Bitmap pixels{{behind + radius, 2 * aside}};
    for (int y = -aside; y < aside; ++y) {
        for (int x = -behind; x < radius; ++x) {
            const Vec2 way{static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F};
            const float in_cone = degrees == 360 ? 1 : smooth_step((way.x / length(way) - edge.x) / (core - edge.x));
            pixels.at(x + behind, y + aside) =
                white.faded(in_cone * smooth_step(1 - length(way) / static_cast<float>(radius)));
        }
    }
    Frame frame = Frame::whole(*assets.add_image(std::move(pixels)));
    frame.pivot = {static_cast<float>(behind), static_cast<float>(aside)};
    return frame;
}

/// Their x axis shows along the heading, which the family look has turned already.
Axes ground_axes(Projection projection, Angle heading, const Axes& family) {
    Vec2 way = heading.direction();
    if (family != Axes{}) {
        const Vec2 before = family.inverse().apply(project(projection, {way.x, way.y, 0}) - Projected{});
        way = on_ground(projection.unproject(Projected{} + before));
        way = way * (1 / length(way));
    }
    return family.apply(Axes{project(projection, {way.x, way.y, 0}) - Projected{},
                             project(projection, {-way.y, way.x, 0}) - Projected{}});
}

}  // namespace

void LightMap::begin(const Viewing& viewing) {
    viewing_ = &viewing;
    lights_.clear();
    ambient_ = viewing.view->ambient;
    ambient_.a = 255;
    viewport_ = viewing.clip;
    // The linear filter reads half of its pixel beyond the view.
    const auto start = [](int edge, double origin) {
        const int first = edge - coarseness / 2;
        return first - ((first - floor_to_int(origin)) % coarseness + coarseness) % coarseness;
    };
    corner_ = {1.0 * start(viewport_.left, viewing.camera.origin.x),
               1.0 * start(viewport_.top, viewing.camera.origin.y)};
    area_ = PackedRect::of({0, 0, viewport_.width() / coarseness + 3, viewport_.height() / coarseness + 3});
}

void LightMap::add(QuadMaker& maker, Point at, Color color, float radius, const Frame& picture, Angle heading,
                   const Axes& family) {
    add(maker, at, color, radius, picture, ground_axes(viewing_->projection, heading, family), Filter::mipmap);
}

void LightMap::add(QuadMaker& maker, Assets& assets, Point at, Color color, float radius, Angle cone, Angle heading,
                   const Axes& family) {
    if (!(cone.in_degrees() > 0) || !finite(cone.in_degrees())) return;
    const int steps = std::clamp(floor_to_int(cone.in_degrees() / cone_step + 0.5), 1, cones);
    Frame& picture = cones_[static_cast<std::size_t>(steps - 1)];
    if (!picture.image) picture = paint_cone(assets, steps * cone_step);
    const Viewing& viewing = *viewing_;
    if (steps < cones) {
        add(maker, at, color, radius, picture, ground_axes(viewing.projection, heading, family), Filter::linear);
        return;
    }
    // A circle has no heading, so it can lie along the screen's axes. That is the cheapest quad.
    const float across = viewing.projection.is_isometric() ? std::numbers::sqrt2_v<float> : 1;
    const float down = viewing.projection.is_isometric() ? across * viewing.projection.k() : 1;
    const bool is_enlarged = radius * across * family.scale() * viewing.view->zoom > picture.pivot.x * coarseness;
    add(maker, at, color, radius, picture, family.apply(Axes{{across, 0}, {0, down}}),
        is_enlarged ? Filter::linear : Filter::nearest);
}

void LightMap::add(QuadMaker& maker, Point at, Color color, float radius, const Frame& picture, Axes axes,
                   Filter filter) {
    const Cel cel{picture};
    const auto farthest = static_cast<float>(std::max({double{cel.pivot.x}, cel.size.x - double{cel.pivot.x},
                                                       double{cel.pivot.y}, cel.size.y - double{cel.pivot.y}}));
    if (!(radius > 0) || !finite(radius) || is_blank(picture)) return;
    axes = axes.scaled(radius / farthest * viewing_->view->zoom / coarseness);
    // A pool that falls between the map's pixels would twinkle. A wider and fainter one gives as much light.
    constexpr float least_radius = 2;
    float fraction = 1;
    for (Vec2* axis : {&axes.across, &axes.down}) {
        const float own = std::min(length(*axis) * farthest / least_radius, 1.F);
        if (!(own > 0)) return;
        *axis = *axis * (1 / own);
        fraction *= own;
    }
    if (fraction < 1) color = color.faded(fraction);
    color.a = 0;
    const std::size_t before = lights_.size();
    maker.add_picture(cel, picture.image, {(at.x - corner_.x) / coarseness, (at.y - corner_.y) / coarseness}, axes,
                      {color, Blend::additive, filter}, *this);
    if (lights_.size() > before) lights_.back().quad.clip = area_;
}

void LightMap::write(const std::function<float(std::uint32_t slot)>& opacity_of, ScratchTargets& targets,
                     DrawList& list) const {
    Quad light{.transform = {corner_.x, corner_.y, {coarseness, 0}, {0, coarseness}},
               .source = area_,
               .clip = viewport_,
               .blend = Blend::multiply};
    if (lights_.empty()) {
        light.tint = ambient_;
    } else {
        const auto [image, pass] = targets.take({area_.width(), area_.height()}, ambient_);
        for (auto [quad, slot] : lights_) {
            quad.tint = quad.tint.faded(opacity_of(slot));
            if (quad.texture >= list.textures().size()) continue;
            quad.texture = ListAccess::use(*pass, list.textures()[quad.texture]);
            pass->add(quad);
        }
        light.texture = list.use(image);
        light.filter = Filter::linear;
    }
    list.add(light);
}

}  // namespace tierline::detail
