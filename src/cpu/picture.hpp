#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include <tierline/draw_list.hpp>

namespace tierline::cpu {

/// Some of an image's pixels, laid out for vector loads in memory that it does not own.
///
/// The pixels have clear margins, so that a load may overhang any source: two rows above, from `pixels()`, and
/// a row and 64 pixels below. Two bit planes tell which pixels are inked (not all zero) and which are opaque. They
/// are cut into strips 64 pixels wide, a word a row, so that one load brings several rows.
class Picture {
public:
    static constexpr int line_pixels = 16;
    static constexpr std::size_t alignment = line_pixels * sizeof(Color);
    /// The rows above and below each strip of a plane that can be read.
    static constexpr int plane_margin = 8;

    /// A multiple of `alignment`. The stride is in pixels: at least the width, and at least `line_pixels`.
    [[nodiscard]] static std::size_t bytes_for(Size size, int stride);

    Picture() = default;
    /// Copies an area of a bitmap into so many aligned bytes.
    Picture(const Bitmap& bitmap, PackedRect area, int stride, std::byte* memory);

    [[nodiscard]] bool all_opaque() const { return all_opaque_; }

    [[nodiscard]] const std::uint32_t* pixels() const { return pixels_; }
    [[nodiscard]] int stride() const { return stride_; }
    /// Where a pixel lies in `pixels()`.
    [[nodiscard]] int offset(int x, int y) const { return (y + 2) * stride_ + x; }

    /// Row 0 of a strip; bit 0 is its leftmost pixel. Beside the picture, it gives the nearest strip.
    [[nodiscard]] const std::uint64_t* inked(int strip) const {
        return planes_ + plane_rows_ * 2 * std::clamp(strip, 0, last_strip_);
    }
    [[nodiscard]] const std::uint64_t* opaque(int strip) const { return inked(strip) + plane_rows_; }

private:
    const std::uint32_t* pixels_ = nullptr;
    const std::uint64_t* planes_ = nullptr;
    std::ptrdiff_t plane_rows_ = 0;
    int stride_ = 0, last_strip_ = 0;
    bool all_opaque_ = true;
};

}  // namespace tierline::cpu
