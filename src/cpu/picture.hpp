#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include <tierline/surface.hpp>

#include "draw/reference/raster.hpp"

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
    /// Lays it out in so many aligned bytes. All its pixels must then be written, or drawn and noted.
    Picture(Size size, int stride, std::byte* memory);

    /// Replaces the pixels of an area, and notes them. `from` starts at the area's corner.
    void write(PackedRect area, detail::PixelRows from);

    /// For drawing into. Then either all of it must be noted as opaque, or each area that was drawn.
    [[nodiscard]] Surface surface() { return {pixels_ + offset(0, 0), size_, std::ptrdiff_t{stride_} * 4}; }
    /// Brings the planes of an area up to date. Threads may note different strips or rows at once.
    void note(PackedRect area);
    /// The same for one row of a strip, from bits that were found elsewhere.
    void note(int strip, int y, std::uint64_t inked, std::uint64_t opaque) {
        std::uint64_t* words = planes_ + plane_rows_ * 2 * strip + y;
        words[0] = inked;
        words[plane_rows_] = opaque;
    }
    /// Takes the caller's word for it.
    void note_all_opaque(bool all_opaque);

    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] PackedRect whole() const { return PackedRect::of({0, 0, size_.width, size_.height}); }
    /// It may be false although they are, after writing a part.
    [[nodiscard]] bool all_opaque() const { return all_opaque_; }
    [[nodiscard]] detail::PixelRows rows() const { return {pixels_ + offset(0, 0), stride_}; }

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
    /// Of all the strips that the area touches.
    [[nodiscard]] bool is_opaque(PackedRect area) const;

    std::uint32_t* pixels_ = nullptr;
    std::uint64_t* planes_ = nullptr;
    std::ptrdiff_t plane_rows_ = 0;
    Size size_;
    int stride_ = 0, last_strip_ = 0;
    bool all_opaque_ = false;
};

}  // namespace tierline::cpu
