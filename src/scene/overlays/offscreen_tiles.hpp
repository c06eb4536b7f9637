#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "draw/list/scratch_targets.hpp"

namespace tierline::detail {

/// A small area of a view, which is drawn in a page and then shown in its place.
struct OffscreenTile {
    PackedRect pixels;
    std::uint32_t page = 0;
    int x = 0, y = 0;  ///< Its corner in the page.
};

/// Packs tiles into pages, so that a frame's many small passes are a few passes for the back end.
class OffscreenTiles {
public:
    static constexpr Size page_size{512, 256};
    static constexpr Size largest{page_size.width, 32};

    /// The quads that it is given name their textures as `view` does.
    void begin(ScratchTargets& targets, const DrawList& view, Color clear);
    /// Lets go of the pages.
    void end() { pages_.clear(); }
    [[nodiscard]] std::size_t page_count() const { return pages_.size(); }

    /// Has the tiles that are taken from now on accept this quad, if it shows a target, also once their page is shown.
    void allow(const Quad& quad);
    /// The area must not be empty, or exceed `largest`. The same calls give the same places.
    [[nodiscard]] OffscreenTile take(PackedRect pixels);
    /// Draws the part of a view's quad that lies in the tile.
    void add(const OffscreenTile& tile, const Quad& quad);
    /// Erases a tile by the one that lies in the same place of other pages. That one must be complete.
    void erase_by(const OffscreenTile& tile, const OffscreenTiles& other);
    /// The quad that shows a tile in a list.
    [[nodiscard]] Quad shown(const OffscreenTile& tile, DrawList& list, Color tint, Blend blend) const;

private:
    static constexpr int height_step = 8;
    struct Shelf {
        std::uint32_t page = 0;
        int top = 0, used = page_size.width;
    };

    ScratchTargets* targets_ = nullptr;
    const DrawList* view_ = nullptr;
    Color clear_;
    std::vector<ScratchTargets::Taken> pages_;
    int depth_ = 0;                                              ///< Of new pages, as `ListAccess::depth`.
    int used_rows_ = 0;                                          ///< Of the last page.
    std::array<Shelf, largest.height / height_step> shelves_{};  ///< The open one of each height.
};

}  // namespace tierline::detail
