#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include <tierline/image.hpp>

namespace tierline::cpu {

/// The renderer's copy of an image's revision, laid out for vector loads.
///
/// The pixels have clear margins, so that a load may overhang any source: two rows above, from `pixels()`, and
/// a few rows and 64 pixels below. Two bit planes tell which pixels are inked (not all zero) and which are opaque. They
/// are cut into strips 64 pixels wide, a word a row, so that one load brings several rows.
class Picture {
public:
    static constexpr int rows_below = 4;
    /// The empty rows above and below each strip of a plane.
    static constexpr int plane_margin = 8;

    /// `serial` must differ for each content that a renderer ever sees, and not be zero.
    void assign(const Bitmap& bitmap, std::uint64_t serial);

    [[nodiscard]] std::uint64_t serial() const { return serial_; }
    [[nodiscard]] bool all_opaque() const { return all_opaque_; }

    [[nodiscard]] const std::uint32_t* pixels() const { return pixels_; }
    [[nodiscard]] int stride() const { return stride_; }
    /// Where a pixel lies in `pixels()`.
    [[nodiscard]] int offset(int x, int y) const { return (y + 2) * stride_ + x; }

    /// Row 0 of a strip; bit 0 is its leftmost pixel. One empty strip lies on either side of the image.
    [[nodiscard]] const std::uint64_t* inked(int strip) const { return planes_.data() + plane_offset(strip); }
    [[nodiscard]] const std::uint64_t* opaque(int strip) const { return inked(strip) + plane_rows_; }

private:
    [[nodiscard]] std::ptrdiff_t plane_offset(int strip) const { return plane_rows_ * 2 * (strip + 1) + plane_margin; }
    void resize(Size size);

    std::uint32_t* pixels_ = nullptr;
    int stride_ = 0;
    bool all_opaque_ = false;
    std::ptrdiff_t plane_rows_ = 0;
    std::uint64_t serial_ = 0;
    std::vector<std::uint64_t> planes_;
    std::vector<std::uint32_t> storage_;
    Size size_;
};

/// Keeps a picture for each living image that the renderer has seen.
class PictureCache {
public:
    /// The picture of each texture, valid until the next call; null for a texture of the game's own.
    std::span<const Picture* const> update(std::span<const std::shared_ptr<const Texture>> textures);

private:
    struct Entry {
        Picture picture;
        std::uint64_t revision = 0;
        std::uint64_t last_update = 0;
    };
    const Picture& picture_of(const Texture& texture);

    /// An image has several entries only if one list held several of its revisions.
    std::multimap<std::weak_ptr<const void>, Entry, std::owner_less<>> entries_;
    std::vector<const Picture*> current_;
    std::uint64_t updates_ = 0;
    std::uint64_t last_serial_ = 0;
};

}  // namespace tierline::cpu
