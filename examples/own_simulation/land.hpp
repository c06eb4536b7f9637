#pragma once

// The hills: their heights for the scene, and a shaded picture of them that is painted once.

#include <cmath>

#include <tierline/tierline.hpp>

#include "world.hpp"

namespace skirmish {

using namespace tierline;

inline constexpr Projection isometric = Projection::isometric();
/// The field, in projected units. A pace is one world unit.
inline constexpr IntRect land_area{-half_across, map_paces / 2 - half_down, 2 * half_across, 2 * half_down};

inline Vec2 in_paces(Point at) {
    return Vec2{static_cast<float>(at.x), static_cast<float>(at.y)} * (1.0F / pace);
}

inline Vec3 ground_at(const Scene& scene, Point at) {
    return {in_paces(at).x, in_paces(at).y, scene.height_at(in_paces(at))};
}

inline GroundHeights survey_hills() {
    constexpr int cell = 10;
    constexpr int points = map_paces / cell + 1;
    GroundHeights heights{.cell_size = cell, .points = {points, points}};
    for (int y = 0; y < points; ++y) {
        for (int x = 0; x < points; ++x)
            heights.z.push_back(static_cast<float>(height_of({x * cell * pace, y * cell * pace})) / pace);
    }
    return heights;
}

/// From 0 to 255, with no pattern.
inline std::uint8_t speckle(int x, int y) {
    std::uint32_t bits = static_cast<std::uint32_t>(x) * 0x9E3779B1U + static_cast<std::uint32_t>(y) * 0x85EBCA77U;
    bits = (bits ^ (bits >> 15U)) * 0x2C1B3C6DU;
    return static_cast<std::uint8_t>(((bits ^ (bits >> 13U)) * 0x297A2D39U) >> 24U);
}

/// From 0 to 1, in smooth patches of about this size.
inline float patches(Vec2 at, float size) {
    const Vec2 cell{std::floor(at.x / size), std::floor(at.y / size)};
    const Vec2 share = at * (1 / size) - cell;
    const auto x = static_cast<int>(cell.x);
    const auto y = static_cast<int>(cell.y);
    const auto row = [&](int line) { return mix(speckle(x, line), speckle(x + 1, line), share.x); };
    return mix(row(y), row(y + 1), share.y) / 255;
}

/// Grass, which is drier on the tops and gives way to rock on the slopes, under a sun on the left.
inline Color ground_color(const Scene& scene, Vec3 point) {
    const Vec2 at = on_ground(point);
    const auto rise = [&](Vec2 way) { return (scene.height_at(at + way * 6) - scene.height_at(at - way * 6)) / 12; };
    const Vec2 slope{rise({1, 0}), rise({0, 1})};
    const float rough = patches(at, 9);
    Color color = mix(Color::rgb(0x4F9040), Color::rgb(0x86B850), patches(at, 90) * 0.75F + rough * 0.25F);
    color = mix(color, Color::rgb(0xC4C870), point.z / 80);
    color = mix(color, Color::rgb(0xB09C7C), (length(slope) + rough * 0.35F - 0.68F) * 3.5F);
    const float sun = slope.x * 0.3F - slope.y * 0.62F;
    return sun > 0 ? mix(color, Color::rgb(0xFFF4C0), sun * 0.55F) : mix(color, Color::rgb(0x14283C), -sun * 1.1F);
}

inline Bitmap paint_land(Assets& assets, const GroundHeights& heights) {
    Scene scene{assets, isometric};
    scene.set_heights(heights);
    // Light changes slowly, so find it for one pixel in each 4 by 4, and give the others only a grain.
    constexpr int step = 4;
    Bitmap coarse{{land_area.width / step + 1, land_area.height / step + 1}};
    View view{.viewport = {0, 0, coarse.size().width - 1, coarse.size().height - 1}};
    view.fit(land_area);
    for (int y = 0; y < coarse.size().height; ++y) {
        for (int x = 0; x < coarse.size().width; ++x)
            coarse.at(x, y) = ground_color(scene, scene.to_world(view, {static_cast<float>(x), static_cast<float>(y)}));
    }
    Bitmap land{{land_area.width, land_area.height}};
    Color* pixel = land.pixels().data();
    for (int y = 0; y < land_area.height; ++y) {
        const float down = static_cast<float>(y % step) / step;
        const auto column = [&](int x) { return mix(coarse.at(x, y / step), coarse.at(x, y / step + 1), down); };
        for (int x = 0; x < land_area.width; x += step) {
            const Color left = column(x / step);
            const Color right = column(x / step + 1);
            for (int part = 0; part < step; ++part) {
                const float grain = static_cast<float>(speckle(x + part, (y + part) / 2)) / 1800;
                *pixel++ = mix(mix(left, right, static_cast<float>(part) / step), black, grain);
            }
        }
    }
    return land;
}

}  // namespace skirmish
