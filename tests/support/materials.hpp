#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <tierline/material.hpp>
#include <tierline/random.hpp>

namespace tierline::test {

/// Indexed art whose 16 colours are pixels of a picture. It is transparent where that is.
inline Image indexed_copy(Assets& assets, const Bitmap& picture) {
    const std::span<const Color> pixels = picture.pixels();
    std::vector<Color> palette{Color{}};
    while (palette.size() < 16) palette.push_back(pixels[(palette.size() * 7 + pixels.size() / 2) % pixels.size()]);
    std::vector<std::uint8_t> entries;
    entries.reserve(pixels.size());
    for (const Color pixel : pixels)
        entries.push_back(pixel == Color{} ? 0 : static_cast<std::uint8_t>(1 + (pixel.r + pixel.g + pixel.b) % 15));
    return *assets.add_indexed_image(picture.size(), entries, palette);
}

/// A palette for such art, which may cycle; or a matrix; or both. `dim` ones neither brighten nor cycle.
inline Material random_material(Random& random, bool dim = false) {
    MaterialStyle style;
    const std::uint32_t kind = random.below(3);
    style.palette.first = static_cast<int>(random.below(6));
    for (std::uint32_t count = kind != 0 ? 1 + random.below(12) : 0; count > 0; --count) {
        const Color color = Color::rgb(random.below(1U << 24U) & (dim ? 0x3F3F3FU : 0xFFFFFFU));
        style.palette.colors.push_back(random.below(4) == 0 ? color.faded(random.between(0, 1)) : color);
    }
    if (!dim) style.palette.step = std::chrono::milliseconds{static_cast<int>(random.below(3)) * 20 - 20};
    for (ColorMatrix::Row* row : {&style.matrix.red, &style.matrix.green, &style.matrix.blue}) {
        for (std::size_t column = 0; kind != 1 && column < (dim ? 3U : 4U); ++column)
            (*row)[column] = dim ? random.between(0, 0.33F) : random.between(-0.6F, 1.1F);
    }
    return *Material::make(std::move(style));
}

}  // namespace tierline::test
