#include "demo/heat_map.hpp"

#include <algorithm>
#include <array>
#include <iomanip>
#include <sstream>

#include "backend.hpp"

namespace tierline::demo {
namespace {

/// For 0 blends, 1, and so on.
constexpr std::array heat_colors{black,
                                 Color::rgb(0x14246e),
                                 Color::rgb(0x1c6ed2),
                                 Color::rgb(0x1eb48c),
                                 Color::rgb(0xa0dc32),
                                 Color::rgb(0xffd228),
                                 Color::rgb(0xff821e),
                                 Color::rgb(0xe62828),
                                 white};

CpuOptions counting(CpuOptions options) {
    options.count_overdraw = true;
    return options;
}

}  // namespace

HeatMap::HeatMap(CpuOptions options) : renderer_(app::value_of(CpuRenderer::make(counting(std::move(options))))) {}

std::string HeatMap::apply(DrawList& list, Size size) {
    if (picture_.size() != size) {
        picture_ = Bitmap{size};
        image_ = app::value_of(assets_.add_image(picture_));
    }
    app::require_drawn(renderer_.render(list, Surface::of(picture_), {.clear = black}), app::Backend::cpu);
    list.clear();
    std::ranges::transform(renderer_.overdraw(), image_.edit().begin(),
                           [](std::size_t blends) { return heat_colors[std::min(blends, heat_colors.size() - 1)]; });
    list.add(Quad{.source = PackedRect::of({0, 0, size.width, size.height}), .texture = list.use(image_)});

    const auto a_pixel = [&](std::uint64_t count) { return static_cast<double>(count) / size.width / size.height; };
    std::ostringstream caption;
    caption << std::fixed << std::setprecision(2) << "Blends a pixel: " << a_pixel(renderer_.stats().pixels_blended)
            << ", of " << a_pixel(renderer_.stats().pixels_offered)
            << " offered\nNavy 1, green 3, yellow 5, red 7, white more";
    return caption.str();
}

}  // namespace tierline::demo
