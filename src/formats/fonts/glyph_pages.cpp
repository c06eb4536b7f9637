#include "formats/fonts/glyph_pages.hpp"

#include <algorithm>
#include <bit>

#include <tierline/formats/atlas.hpp>

#include "draw/assets/image_data.hpp"

namespace tierline::detail {

GlyphPages::GlyphPages(Assets& assets, float line_height)
    : assets_(AssetsAccess::share(assets)),
      side_(
          std::clamp(static_cast<int>(std::bit_ceil(static_cast<unsigned>(line_height * 12))), 256, atlas_page_side)) {}

Result<Frame> GlyphPages::add(const Bitmap& picture, Vec2 pivot) {
    const Size size = picture.size();
    if (size.width == 0) return Frame{.pivot = pivot};
    if (std::max(size.width, size.height) + 2 > side_) {
        Result<Image> own = assets_.add_image(picture);
        if (!own) return own.error();
        return Frame{*std::move(own), {0, 0, size.width, size.height}, pivot};
    }
    std::optional<IntRect> slot = rows_.take(size);
    if (!slot) {
        // Text that fills pages is likely to need many more glyphs, and a line should draw from few images.
        constexpr int roomy_side = 1024;
        if (rows_.used().width > 0 && side_ < roomy_side) side_ *= 2;
        Result<Image> next = assets_.add_image(Bitmap{{side_, side_}});
        if (!next) return next.error();
        page_ = *std::move(next);
        rows_ = PageRows{{side_, side_}};
        slot = rows_.take(size);
    }
    const IntRect area = slot.value_or(IntRect{});
    const std::span<Color> pixels = page_.edit({area.x - 1, area.y - 1, area.width + 2, area.height + 2});
    for (int y = 0; y < size.height; ++y)
        std::copy_n(&picture.at(0, y), size.width, pixels.begin() + std::ptrdiff_t{area.y + y} * side_ + area.x);
    extrude(pixels, side_, area);
    return Frame{page_, area, pivot};
}

}  // namespace tierline::detail
