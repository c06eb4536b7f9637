#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include <tierline/detail/api.hpp>
#include <tierline/triangles.hpp>

#include "draw/list/walker.hpp"
#include "draw/lowering/row_painter.hpp"
#include "draw/lowering/target_images.hpp"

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

/// How a back end draws into textures.
class PassDrawer {
public:
    virtual ~PassDrawer() = default;

    /// Zero if it cannot.
    virtual TextureHandle create_target(Size size) = 0;
    virtual void destroy_target(TextureHandle target) noexcept = 0;
    /// The page cache has the numbers of the pass's list. Nothing if it cannot draw into the texture after all.
    virtual std::optional<Status> draw_pass(TextureHandle target, Size size, const TargetPass& pass) = 0;
};

/// A device's copies of images: uploaded when first drawn, again where a revision differs, and dropped when the image
/// dies. A target that the device cannot draw into is drawn in memory, and uploaded as any image is.
class PageCache {
public:
    struct Layout {
        PageAxis columns, rows;
    };
    struct Slot {
        TextureHandle texture = 0;
        std::optional<std::uint64_t> revision;
    };
    /// One revision of an image.
    struct Copy {
        Layout layout;
        std::vector<Slot> slots;   ///< For each page, row by row, one for each filter. None if nothing is uploaded.
        TextureHandle target = 0;  ///< If the device draws it.
    };

    /// A `max_side` of 0 is no limit.
    TIERLINE_API PageCache(TextureDevice& device, PassDrawer& passes, int max_side);
    PageCache(const PageCache&) = delete;
    PageCache& operator=(const PageCache&) = delete;
    ~PageCache() { destroy_all(); }

    /// Starts a frame, and drops the copies of dead images.
    TIERLINE_API void begin();
    /// Draws the passes that the list needs. Until the next call, texture numbers are those of this list.
    TIERLINE_API const ReadyList<Copy>& prepare(const DrawList& list);
    [[nodiscard]] const Layout& layout(std::uint32_t texture) const { return ready_.copies[texture]->layout; }
    [[nodiscard]] bool is_device_target(std::uint32_t texture) const { return ready_.copies[texture]->target != 0; }
    /// Its texture is zero if the device could not create it.
    [[nodiscard]] TIERLINE_API Page page(std::uint32_t texture, int column, int row, Filter filter);

    TIERLINE_API void destroy_all();
    /// Lets go of every texture without telling the device.
    TIERLINE_API void abandon();

private:
    friend class Walker<Copy>;
    static constexpr bool copies_images = true;
    bool draws_pass(const Texture& target, Copy& copy);
    Status update(const Texture& texture, Copy& copy, std::optional<std::uint64_t> held);
    Status draw_pass(const Texture& target, Copy& copy, const ReadyList<Copy>& ready);

    void destroy(const Copy& copy);
    void upload(Slot& slot, const Texture& texture, IntRect area);
    /// Without gaps, and valid until the next call.
    const Color* pixels_of(const Bitmap& bitmap, IntRect area);

    TextureDevice& device_;
    PassDrawer& passes_;
    int max_side_;
    Walker<Copy> walker_;
    ReadyList<Copy> ready_;
    TargetImages lowered_{paint_rows};
    std::vector<Color> page_pixels_;
};

}  // namespace tierline::detail
