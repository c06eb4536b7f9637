#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include <tierline/color.hpp>
#include <tierline/detail/api.hpp>
#include <tierline/geometry.hpp>
#include <tierline/result.hpp>

namespace tierline {

class DrawList;
struct TargetPass;

namespace detail {
struct ImageData;
struct ImageAccess;
struct AssetsData;
struct AssetsAccess;

/// What the last few edits of an image changed.
struct EditLog {
    struct Edit {
        std::uint64_t revision = 0;
        IntRect area;
    };
    std::uint64_t from = 0;   ///< It has every change that came after this revision.
    std::vector<Edit> edits;  ///< Oldest first.
};
}  // namespace detail

/// The longest side of an image or a render target, in pixels.
inline constexpr int max_image_side = 32767;
/// The most pixels in one image.
inline constexpr std::int64_t max_image_pixels = std::int64_t{1} << 27U;
/// The entries of a palette.
inline constexpr int palette_size = 256;

/// Premultiplied pixels in memory, row after row with no gaps.
class TIERLINE_API Bitmap {
public:
    Bitmap() = default;
    /// A size with a side of zero or less gives an empty bitmap.
    explicit Bitmap(Size size, Color fill = {});

    [[nodiscard]] Size size() const { return pixels_.empty() ? Size{} : size_; }
    /// From the top row down.
    [[nodiscard]] std::span<Color> pixels() { return pixels_; }
    [[nodiscard]] std::span<const Color> pixels() const { return pixels_; }
    /// The pixel must lie inside.
    [[nodiscard]] Color& at(int x, int y) { return pixels_[index(x, y)]; }
    [[nodiscard]] const Color& at(int x, int y) const { return pixels_[index(x, y)]; }

    friend bool operator==(const Bitmap&, const Bitmap&) = default;

private:
    [[nodiscard]] std::size_t index(int x, int y) const {
        return static_cast<std::size_t>(y) * static_cast<std::size_t>(size_.width) + static_cast<std::size_t>(x);
    }
    Size size_;
    std::vector<Color> pixels_;
};

/// An engine's own name for a texture: an OpenGL name, an `SDL_Texture*` and so on. Zero names none.
using TextureHandle = std::uintptr_t;

/// One revision of an image, as a draw list holds it for a back end. It does not change while a list holds it.
///
/// A back end keeps its copy under `identity`, uploads again when `revision` differs, and drops the copy when
/// `identity` has expired.
struct Texture {
    std::shared_ptr<const void> identity;  ///< The same for all revisions of an image; keep only a weak_ptr to it.
    std::uint32_t id = 0;                  ///< Unique in its asset store.
    std::uint64_t revision = 0;
    Size size;
    Bitmap bitmap;             ///< Empty for a texture of the game's own, and for a target.
    TextureHandle native = 0;  ///< The game's own texture.
    /// Of a target: what gives it its pixels. A back end draws that where it would upload a bitmap.
    std::shared_ptr<const TargetPass> pass{};
    detail::EditLog edit_log{};  ///< For the library's own back ends.
    /// Of indexed art: the palette entry of each pixel, or `no_entry`. Otherwise empty.
    std::vector<std::uint16_t> entries{};

    /// For a pixel that is transparent, has been edited, or never had an entry.
    static constexpr std::uint16_t no_entry = 0xFFFF;
};

/// A counted reference to an image of an asset store. Copies name the same image, and see each other's edits.
class TIERLINE_API Image {
public:
    /// Names no image.
    Image() = default;

    explicit operator bool() const { return data_ != nullptr; }
    /// The current revision, valid until the next edit. The image must exist.
    [[nodiscard]] const Texture& texture() const;
    /// Zero for no image.
    [[nodiscard]] Size size() const;

    /// Starts a new revision and gives its pixels to change, until the image is next drawn. Draw lists that hold the
    /// old revision keep it. Empty for a texture of the game's own, and for a target. Indexed art loses its entries.
    /// Cost: a copy of the pixels if a draw list holds them, else O(1).
    [[nodiscard]] std::span<Color> edit();
    /// The same, with a promise to change only `area`: a back end that has a recent revision then uploads no more
    /// than that. The pixels are still those of the whole image. What lies outside the image is ignored.
    [[nodiscard]] std::span<Color> edit(IntRect area);
    /// Starts a new revision of a target, and gives its list to fill, until the image is next drawn. The list is empty,
    /// and is drawn over `clear`. Draw lists that hold the old revision keep it. Null for any other image.
    /// During a scene's draw into that list, it only gives the list.
    ///
    ///     scene.draw(minimap_view, *minimap.redraw(black));
    [[nodiscard]] DrawList* redraw(Color clear = {});

    /// Whether both name one image.
    friend bool operator==(const Image&, const Image&) = default;

private:
    friend struct detail::ImageAccess;
    std::shared_ptr<detail::ImageData> data_;
};

/// Makes images and numbers them. An image lives as long as anything refers to it, even if the store goes first.
class TIERLINE_API Assets {
public:
    Assets();
    Assets(const Assets&) = delete;
    Assets& operator=(const Assets&) = delete;

    /// Refuses an empty bitmap, and one past `max_image_side` or `max_image_pixels`.
    Result<Image> add_image(Bitmap bitmap);
    /// Indexed art that the game has decoded itself: one entry of `palette` for each pixel, row after row. A `Palette`
    /// can then give it other colours. It also refuses a wrong count, and an entry that the palette lacks.
    Result<Image> add_indexed_image(Size size, std::span<const std::uint8_t> entries, std::span<const Color> palette);
    /// Registers a premultiplied texture that the game owns, and keeps alive. Only a back end of the same graphics
    /// API can draw it, and picking takes all of it as opaque.
    Result<Image> add_texture(TextureHandle native, Size size);
    /// An image that the back end draws; see `Image::redraw`. It starts transparent, and has the limits of any image.
    /// Picking takes all of it as opaque.
    Result<Image> add_target(Size size);

    /// How many of this store's images are alive. Cost: O(images).
    [[nodiscard]] std::size_t image_count() const;

private:
    friend struct detail::AssetsAccess;
    explicit Assets(std::shared_ptr<detail::AssetsData> data) : data_(std::move(data)) {}
    Result<Image> add(Texture texture);
    std::shared_ptr<detail::AssetsData> data_;
};

/// A part of an image, with the point that is put on a task's position.
struct Frame {
    Image image{};
    IntRect source{};  ///< In the image. A frame with an empty source draws nothing.
    Vec2 pivot{};      ///< In pixels from the source's top-left corner. It may lie outside.
    float scale = 1;   ///< Projected units a pixel: 0.5 for art made at double size.

    /// A whole image, with the pivot at its centre.
    [[nodiscard]] TIERLINE_API static Frame whole(const Image& image);
};

}  // namespace tierline
