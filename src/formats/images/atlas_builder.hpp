#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include <tierline/formats/image_file.hpp>

#include "formats/document/load.hpp"
#include "formats/images/image_codecs.hpp"

namespace tierline::detail {

/// An image that pictures can be cut from.
struct SourceImage {
    std::size_t number = 0;
    Size size{};

    [[nodiscard]] IntRect whole() const { return {0, 0, size.width, size.height}; }
};

/// A picture to take from a source image. What lies outside the image is clear.
struct Cut {
    SourceImage image{};
    IntRect area{};
    /// The area holds the picture turned clockwise by this many quarters, from 0 to 3.
    int turns = 0;
    /// Pixels of this colour become clear.
    Color key{};
    /// Unless empty, the picture is repeated to fill this area, in which it has a corner at (0, 0).
    IntRect repeat_over{};

    [[nodiscard]] Size size() const;
    /// The picture, from these pixels in place of its image's.
    [[nodiscard]] Bitmap taken_from(const Bitmap& pixels) const;
};

/// Refuses a cut that reaches outside its image. `what` names it.
Result<void> check_inside(const Cut& cut, const std::string& what);

/// The part of a picture that is not clear.
[[nodiscard]] IntRect inked_area(const Bitmap& picture);

/// Pictures of one size, in rows. No measure is negative or past `max_image_side`, and the size is not empty.
struct CutGrid {
    SourceImage image{};
    Size size{};
    int margin = 0, spacing = 0;

    [[nodiscard]] int columns() const { return fitting(image.size.width, size.width); }
    [[nodiscard]] int count() const { return columns() * fitting(image.size.height, size.height); }
    [[nodiscard]] Cut operator[](int index) const;

private:
    [[nodiscard]] int fitting(int room, int side) const {
        return std::max(room - margin + spacing, 0) / (side + spacing);
    }
};

/// Gathers the pictures of one load, and then packs them into pages.
///
/// Until `build` it reads only the images' headers, unless it is asked for pixels, so that a load past a limit is
/// refused before any decoding. Then it decodes one image at a time.
class AtlasBuilder {
public:
    /// The key applies to each image file.
    explicit AtlasBuilder(const ColorKey& key = {}) : key_(key) {}

    /// Reads a file, unless it has already. An error names the file.
    Result<SourceImage> open(Load& load, const std::string& path);
    /// The image that `node` names under `key`: a file, or a base64 `data:` URL.
    Result<SourceImage> open(Load& load, Node node, std::string_view key);
    /// The same for a page of a sheet or a font, whose image may have been moved or renamed with the file. An image
    /// that is missing is sought beside the file: by its own name, and then, with a warning, by the file's. With no
    /// name, it is the PNG of the file's name.
    Result<SourceImage> open_page(Load& load, Node page, std::string_view key, bool is_only_page);
    /// An image file's bytes; `name` is for messages.
    Result<SourceImage> add_file(const std::string& name, std::string bytes);

    void set_alpha(SourceImage image, StoredAlpha alpha) { sources_[image.number].alpha = alpha; }
    /// Decodes an image now. The result is valid until the next call of any function.
    Result<const Bitmap*> pixels_of(SourceImage image);
    /// The same for its entry map.
    Result<const Bitmap*> entries_of(SourceImage image);
    /// Decodes an image with `DecodeOptions::marked`.
    Result<DecodedImage> decode_marked(SourceImage image, PaletteEntries entries) const;

    /// Returns the picture's number. Equal cuts share one.
    Result<std::size_t> add(const Cut& cut);
    Result<std::size_t> add(Bitmap picture, Bitmap entries = {});

    /// A frame for each picture, by its number, with the pivot at its centre.
    Result<std::vector<Frame>> build(Assets& assets) &&;

private:
    struct Source {
        std::string name{};
        std::string bytes{};  ///< Empty if the pixels were given.
        StoredAlpha alpha = StoredAlpha::straight;
        Bitmap pixels{}, entries{};
        std::vector<std::size_t> cuts{};
    };

    ColorKey key_;
    std::vector<Source> sources_;
    std::vector<Cut> cuts_;
    std::map<std::string, SourceImage> by_path_;
    /// By the number of an image that took the place of a missing page: the error of that page.
    std::map<std::size_t, Error> replaced_pages_;
    std::map<std::array<int, 11>, std::size_t> by_cut_;
    Allowance decoded_{max_load_pixels, "pixels of images"};
    Allowance packed_{max_load_pixels, "pixels of tiles and frames"};
};

}  // namespace tierline::detail
