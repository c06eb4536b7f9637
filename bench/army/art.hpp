#pragma once

// The layout of the army's atlas, which both sides draw from.

#include <array>
#include <chrono>

#include <tierline/effects.hpp>
#include <tierline/random.hpp>

namespace bench::army {

using namespace tierline;

inline constexpr int side = 32;
inline constexpr int clip_frames = 8;
inline constexpr int actions = 3;
inline constexpr int kinds = 4;
inline constexpr int healths = 16;
inline constexpr Duration frame_time = std::chrono::milliseconds{80};

/// The atlas has a row for each kind and facing. Its columns hold the bodies, and then these.
inline constexpr int mask_column = actions * clip_frames;
inline constexpr int shadow_column = 2 * mask_column;
inline constexpr int turret_column = 3 * mask_column;
inline constexpr int bar_column = turret_column + 2;

inline constexpr Size square{side, side};
inline constexpr Size bar_size{side, 4};
inline constexpr Size spark_size{8, 8};
inline constexpr Size house_size{128, 128};
inline constexpr float turret_height = 6;
inline constexpr float bar_height = side;

inline constexpr std::array teams{Color::rgb(0xE02020), Color::rgb(0x2040E0), Color::rgb(0x20C040),
                                  Color::rgb(0xE0C020)};

constexpr int facings_of(int kind) {
    return kind % 2 == 0 ? 16 : 32;
}

constexpr int row_of(int kind, int facing) {
    return kind * 32 + facing;
}

constexpr Angle heading_of(int kind, int facing) {
    return Angle::degrees(360.F * static_cast<float>(facing) / static_cast<float>(facings_of(kind)));
}

/// Translucent noise, so that a wrong frame or a wrong order changes the picture.
inline Bitmap make_atlas(Random& random) {
    Bitmap atlas{{(bar_column + 1) * side, row_of(kinds, 0) * side}};
    for (Color& pixel : atlas.pixels()) pixel = Color::rgb(random.below(1U << 24U)) * Color{96, 96, 96, 96};
    return atlas;
}

}  // namespace bench::army
