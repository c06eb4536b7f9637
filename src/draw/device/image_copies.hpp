#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "draw/device/texture_pages.hpp"
#include "draw/device/tiling.hpp"
#include "draw/list/walker.hpp"
#include "draw/lowering/lowerer.hpp"

namespace tierline::detail {

enum class Plane : std::uint8_t {
    colors,
    entries,  ///< Of indexed art. Red is the entry, and alpha tells whether there is one.
};

/// One revision of an image on the device.
struct ImageCopy {
    Tiling tiling;
    std::array<std::vector<Spot>, 2> planes;  ///< Each has its tiles, row by row.
    TextureId texture = 0;                    ///< Instead: a target that the device draws, or the game's own.
};

/// A list whose images have copies.
struct KnownList {
    const DrawList* list = nullptr;
    std::span<ImageCopy* const> copies;  ///< By a quad's `texture`.
};

/// Where a tile of an image lies on the device.
struct Located {
    TextureId texture = 0;
    int x = 0, y = 0;  ///< Of the image's top-left corner, in the texture.
    Size size{};       ///< Of the texture.
    SharedPage* page = nullptr;
};

/// A device's copies of images: uploaded when first drawn, again where a revision differs, and dropped when the image
/// dies. A target that the device cannot draw into is drawn in memory, and uploaded as any image is.
class ImageCopies {
public:
    /// A list that the frame must draw.
    struct Needed {
        PreparedPass pass;
        const DrawList* list = nullptr;  ///< For a device with no shaders, it is lowered.
        std::size_t first_copy = 0;
    };

    ImageCopies(FrameData& frame, const DeviceAbilities& abilities, RenderInMemory renderer);

    /// Drops the copies of dead images, and gives a place to those of the list. Returns the targets that are not up to
    /// date, each after those that it shows, and last the list itself.
    [[nodiscard]] std::span<const Needed> begin(const DrawList& list);
    [[nodiscard]] KnownList known(const Needed& needed) const {
        return {needed.list, std::span{copies_}.subspan(needed.first_copy, needed.list->textures().size())};
    }

    /// Uploads the tile if need be. Its texture is none for a game's texture with no handle, or a plane that it lacks.
    [[nodiscard]] TIERLINE_INLINE Located locate(const KnownList& known, std::uint32_t texture, Filter filter,
                                                 Plane plane = Plane::colors, int column = 0, int row = 0) {
        const Texture& image = *known.list->textures()[texture];
        ImageCopy& copy = *known.copies[texture];
        std::vector<Spot>& spots = copy.planes[static_cast<std::size_t>(plane)];
        if (spots.empty()) return {plane == Plane::colors ? copy.texture : 0, 0, 0, image.size};
        Spot& spot = spots[row == 0 ? static_cast<std::size_t>(column)
                                    : index_in_rows(column, row, copy.tiling.columns.count())];
        if (spot.revisions[filter_index(filter)] != image.revision) [[unlikely]]
            upload(image, plane, spot, copy.tiling.stored(column, row), filter);
        const int x = spot.area.x - copy.tiling.columns.first_stored(column);
        const int y = spot.area.y - copy.tiling.rows.first_stored(row);
        if (spot.page == nullptr) return {spot.own[filter_index(filter)], x, y, {spot.area.width, spot.area.height}};
        return {spot.page->textures[filter_index(filter)], x, y, spot.page->packer.page(), spot.page};
    }
    [[nodiscard]] TexturePages& pages() { return pages_; }

private:
    friend class Walker<ImageCopy>;
    static constexpr bool copies_images = true;
    Status update(const Texture& texture, ImageCopy& copy, std::optional<std::uint64_t> held);

    Status need(const DrawList& given, const PreparedPass& pass);
    void add_plane(ImageCopy& copy, Plane plane);
    void upload(const Texture& image, Plane plane, Spot& spot, IntRect stored, Filter filter);

    FrameData& frame_;
    DeviceAbilities abilities_;
    TexturePages pages_;
    Lowerer lowerer_;
    Walker<ImageCopy> walker_;
    std::vector<Needed> needed_;
    std::vector<ImageCopy*> copies_;
};

}  // namespace tierline::detail
