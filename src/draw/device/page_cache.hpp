#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>
#include <unordered_map>
#include <vector>

#include <tierline/triangles.hpp>

namespace tierline::detail {

/// How one side of an image is shared out among textures. Page n draws the pixels from n·step to (n + 1)·step, and
/// stores one more at each end for the linear filter.
struct PageAxis {
    int side = 1, step = 1;

    [[nodiscard]] int page_of(int pixel) const { return pixel < step ? 0 : pixel / step; }
    [[nodiscard]] int count() const { return page_of(side - 1) + 1; }
    [[nodiscard]] int first_stored(int page) const { return std::max(page * step - 1, 0); }
    [[nodiscard]] int stored(int page) const { return std::min((page + 1) * step + 1, side) - first_stored(page); }
};

struct Page {
    TextureHandle texture = 0;
    IntRect area;  ///< The part of the image that it stores.
};

/// A device's copies of images: uploaded when first drawn, again for each revision, and dropped when the image dies.
class PageCache {
public:
    struct Layout {
        PageAxis columns, rows;
    };

    /// A `max_side` of 0 is no limit.
    PageCache(TextureDevice& device, int max_side);
    PageCache(const PageCache&) = delete;
    PageCache& operator=(const PageCache&) = delete;
    ~PageCache() { destroy_all(); }

    /// Drops the copies of dead images. Until the next call, texture numbers are those of this list.
    void begin(const DrawList& list);
    [[nodiscard]] const Layout& layout(std::uint32_t texture) const { return in_list_[texture]->layout; }
    /// Its texture is zero if the device could not create it.
    [[nodiscard]] Page page(std::uint32_t texture, int column, int row, Filter filter);

    void destroy_all();
    /// Lets go of every texture without telling the device.
    void abandon() { copies_.clear(); }

private:
    struct Slot {
        TextureHandle texture = 0;
        bool stale = true;
    };
    /// One revision of an image. A list may hold several, if the image was edited between two views.
    struct Copy {
        std::weak_ptr<const void> identity;
        std::uint64_t revision = 0;
        std::uint64_t last_list = 0;
        Layout layout;
        std::vector<Slot> slots;  ///< For each page, row by row, one for each filter.
    };

    template <class Fits>
    Copy* claim(const Texture& texture, Fits fits);
    Copy* add(const Texture& texture);
    void destroy(const Copy& copy);
    void upload(TextureHandle handle, const Bitmap& bitmap, IntRect area);

    TextureDevice& device_;
    int max_side_;
    std::uint64_t lists_ = 0;
    std::unordered_multimap<const void*, Copy> copies_;
    std::span<const std::shared_ptr<const Texture>> textures_;
    std::vector<Copy*> in_list_;
    std::vector<Color> page_pixels_;
};

}  // namespace tierline::detail
