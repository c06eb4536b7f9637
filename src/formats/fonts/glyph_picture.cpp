#include "formats/fonts/glyph_picture.hpp"

#include <algorithm>
#include <array>

#include FT_BITMAP_H

namespace tierline::detail {
namespace {

template <class ColorAt>
Bitmap picture_from(const FT_Bitmap& rendered, const ColorAt& color_at) {
    Bitmap picture{{static_cast<int>(rendered.width), static_cast<int>(rendered.rows)}};
    for (int y = 0; y < picture.size().height; ++y) {
        const unsigned char* row = rendered.buffer + std::ptrdiff_t{y} * rendered.pitch;
        for (int x = 0; x < picture.size().width; ++x) picture.at(x, y) = color_at(row, std::ptrdiff_t{x});
    }
    return picture;
}

Bitmap in_white(const FT_Bitmap& coverage) {
    return picture_from(coverage,
                        [most = std::max(coverage.num_grays - 1, 1)](const unsigned char* row, std::ptrdiff_t x) {
                            const auto alpha = static_cast<std::uint8_t>(most == 255 ? row[x] : row[x] * 255 / most);
                            return Color{alpha, alpha, alpha, alpha};
                        });
}

/// Resamples the rows, and transposes the result.
Bitmap resampled_across(const Bitmap& picture, int width) {
    const auto [old_width, height] = picture.size();
    Bitmap turned{{height, width}};
    // In these units, an old pixel is `width` long, and a new one `old_width`.
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            const int start = x * old_width;
            std::array<int, 4> sums{};
            for (int old = start / width; old * width < start + old_width; ++old) {
                const int overlap = std::min((old + 1) * width, start + old_width) - std::max(old * width, start);
                const auto [r, g, b, a] = picture.at(old, y);
                sums = {sums[0] + r * overlap, sums[1] + g * overlap, sums[2] + b * overlap, sums[3] + a * overlap};
            }
            const auto mean = [&, over = old_width](std::size_t channel) {
                return static_cast<std::uint8_t>((sums[channel] + over / 2) / over);
            };
            turned.at(y, x) = {mean(0), mean(1), mean(2), mean(3)};
        }
    }
    return turned;
}

}  // namespace

Bitmap picture_of(FT_Library library, const FT_Bitmap& rendered) {
    if (rendered.buffer == nullptr) return {};
    if (rendered.pixel_mode == FT_PIXEL_MODE_BGRA) {
        return picture_from(rendered, [](const unsigned char* row, std::ptrdiff_t x) {
            const unsigned char* pixel = row + 4 * x;
            const std::uint8_t alpha = pixel[3];
            return Color{std::min(pixel[2], alpha), std::min(pixel[1], alpha), std::min(pixel[0], alpha), alpha};
        });
    }
    if (rendered.pixel_mode == FT_PIXEL_MODE_GRAY) return in_white(rendered);
    FT_Bitmap bytes{};
    Bitmap picture = FT_Bitmap_Convert(library, &rendered, &bytes, 1) == 0 ? in_white(bytes) : Bitmap{};
    FT_Bitmap_Done(library, &bytes);
    return picture;
}

Bitmap resampled(const Bitmap& picture, Size size) {
    if (picture.size() == size || picture.pixels().empty()) return picture;
    return resampled_across(resampled_across(picture, size.width), size.height);
}

}  // namespace tierline::detail
