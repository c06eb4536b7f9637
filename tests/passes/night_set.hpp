#pragma once

#include <tierline/lights.hpp>
#include <tierline/random.hpp>
#include <tierline/retouches.hpp>

#include "scars/pictures.hpp"

namespace tierline::test {

inline constexpr Color blue = Color::rgb(0x0000FF), green = Color::rgb(0x00FF00), dusk = Color::rgb(0x404080);

inline std::ptrdiff_t pixels_of(const Bitmap& picture, Color color) {
    return std::ranges::count(picture.pixels(), color);
}

/// An opaque middle of 6 by 6 pixels, in a rim of 2 that is a quarter opaque.
inline Frame soft_block(Assets& assets, Color color) {
    Bitmap pixels{{10, 10}, color.faded(0.25F)};
    for (int y = 2; y < 8; ++y) std::fill_n(&pixels.at(2, y), 6, color);
    Frame frame = Frame::whole(*assets.add_image(std::move(pixels)));
    frame.pivot.y = 10;
    return frame;
}

/// Five layers of opaque blocks around the origin, which hide, show through and glow. The first three make a cycle.
/// With `everything`, they also have shadows, tints, finishes and lights, and some fly or need sight.
struct NightSet : StageSet {
    NightSet(const std::vector<std::uint64_t>& seeds, bool isometric, bool everything)
        : StageSet(isometric ? Projection::isometric() : Projection::top_down()) {
        scene.add_layer("depths", Sort::by_depth);
        scene.add_layer("top", Sort::by_y);
        fog.reveal({-20, 20}, 40);
        fog.dim();
        fog.reveal({10, 20}, 30);
        for (std::size_t at = 0; at < seeds.size(); ++at) add(Random{seeds[at]}, at, everything);
        view.centre = {};
    }

    void add(Random random, std::size_t number, bool everything) {
        const auto any_layer = [&] { return Layer{static_cast<std::uint8_t>(1 + random.below(5))}; };
        const auto any_side = [&] { return 5 + static_cast<int>(random.below(40)); };
        const auto any_color = [&] { return Color::rgb(random.below(1U << 24U) | 0x800000U); };
        const auto any_reach = [&] { return random.below(2) == 0 ? 2.F : 25.F; };
        Clip clip{block(static_cast<char>('A' + random.below(50)), {any_side(), any_side()})};
        Look look{.team = any_color()};
        const Vec3 reach{any_reach(), any_reach(), any_reach()};
        Placement place{.layer = random.below(2) == 0 ? units : any_layer(),
                        .at = {random.between(-30, 30), random.between(-30, 30)},
                        .box = Box{{-reach.x, -reach.y, 0}, reach},
                        .cover = static_cast<CoverRole>(1 + random.below(3)),
                        .glows = random.below(4) == 0};
        constexpr std::array<Box, 3> cycle{
            {{{0, 10, 0}, {30, 20, 10}}, {{0, 0, 10}, {10, 30, 20}}, {{10, 0, 0}, {20, 10, 30}}}};
        if (number < cycle.size()) {
            place.layer = units;
            place.at = {-15, -15};
            place.box = cycle[number];
            clip = block(static_cast<char>('A' + number), {60, 40});
            look.offset = {0, 25};
        }
        if (!everything) {
            scene.add(Sprite{clip, look}, place);
            return;
        }
        clip = *clip.with_shadow(soft_block(assets, black))->with_team_mask(block('m', {3, 3}));
        if (random.below(3) == 0) place.at.z = look.altitude = random.between(0, 40);
        if (random.below(4) == 0) look.shadow_layer = any_layer();
        if (random.below(8) == 0) look.blend = Blend::additive;
        if (random.below(4) == 0) place.tint = white.faded(0.6F);
        place.needs = static_cast<Sight>(random.below(3));
        const TaskId task = scene.add(Sprite{clip, look}, place);
        if (random.below(2) == 0) scene.add(Sprite{soft_block(assets, green)}, {.at = {3, 0}, .parent = task});
        if (random.below(4) == 0) scene.add(Sprite{block('c')}, {.layer = any_layer(), .parent = task});

        const Placement on_it{.parent = task, .glows = random.below(3) == 0};
        if (random.below(4) == 0) scene.add(Flash{{.color = any_color().faded(0.5F)}}, on_it);
        if (random.below(3) == 0) scene.add(Outline{{any_color().faded(random.between(0.5F, 2)), 2}}, on_it);
        if (random.below(4) == 0) scene.add(Fade{{.from = 0.5F}}, on_it);
        const Angle cone = Angle::degrees(random.between(10, 700));
        if (random.below(3) == 0) scene.add(Light{{.color = any_color(), .radius = 30, .cone = cone}}, on_it);
    }

    Fog fog = *Fog::make(assets, {.area = {-80, -80, 160, 160}, .cell_size = 8});
};

}  // namespace tierline::test
