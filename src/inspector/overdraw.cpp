#include "inspector/overdraw.hpp"

#include <algorithm>
#include <array>

#include "inspector/page.hpp"
#include "scene/frame/composer.hpp"

namespace tierline::inspector {
namespace {

/// By the number of blends.
constexpr std::array<std::uint32_t, 8> heat_scale{0x000000, 0x14246e, 0x1c6ed2, 0x1eb48c,
                                                  0xa0dc32, 0xffd228, 0xe62828, 0xffffff};
/// An 8K screen has just under this.
constexpr int most_pixels = 1 << 25;

}  // namespace

void Overdraw::show(detail::Widgets& ui) const {
    ui.text(summary_);
    ui.separator();
    for (std::size_t blends = 0; blends < heat_scale.size(); ++blends) {
        ui.swatch(Color::rgb(heat_scale[blends]),
                  counted(blends, "blend") + (blends + 1 == heat_scale.size() ? " or more" : ""));
    }
    ui.note(
        "The map is of the cpu back end, which skips what is covered. A graphics processor does about the work "
        "that is offered.");
}

Status Overdraw::draw(const Scene& scene, const View& view, DrawList& list) {
    detail::Composer& composer = detail::Composer::of(scene);
    const PackedRect area = PackedRect::of(view.viewport);
    const Size size{area.right, area.bottom};
    if (area.width() <= 0 || area.height() <= 0 || size.width * size.height > most_pixels) {
        summary_ = "The view is empty, or too large to count.";
        return composer.trace(view, list);
    }
    drawn_.clear();
    if (const Status status = composer.trace(view, drawn_); !status) return status;

    if (!renderer_) renderer_ = *CpuRenderer::make({.threads = 1, .count_overdraw = true});
    if (picture_.size() != size) {
        heat_map_ = *assets_.add_image(Bitmap{size});
        picture_ = Bitmap{size};
    }
    const bool complete = static_cast<bool>(renderer_->render(drawn_, Surface::of(picture_), {.clear = black}));
    drawn_.clear();
    const std::span<const std::uint16_t> counts = renderer_->overdraw();
    std::ranges::transform(counts, heat_map_.edit().begin(), [](std::size_t blends) {
        return Color::rgb(heat_scale[std::min(blends, heat_scale.size() - 1)]);
    });
    list.add(Quad{.source = {0, 0, area.right, area.bottom}, .clip = area, .texture = list.use(heat_map_)});

    const auto a_pixel = [&](std::uint64_t count) {
        return decimal(static_cast<double>(count) / area.width() / area.height(), 2);
    };
    const CpuStats stats = renderer_->stats();
    summary_ = a_pixel(stats.pixels_blended) + " blends a pixel, of " + a_pixel(stats.pixels_offered) +
               " offered. The most is " + std::to_string(std::ranges::max(counts)) + ".";
    if (!complete) summary_ += " Shaders and textures of the game's own are not counted.";
    return {};
}

}  // namespace tierline::inspector
