#include "render_command.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include <fmt/format.h>

#include <tierline/cpu_renderer.hpp>
#include <tierline/formats/image_file.hpp>

#include "animation.hpp"
#include "backend.hpp"

namespace tierline::app {
namespace {

Size output_size(Rect canvas, const RenderSettings& settings) {
    if (canvas.width <= 0 || canvas.height <= 0)
        throw std::runtime_error{settings.preview.path + ": there is nothing to draw"};
    const double width = std::max(std::floor(canvas.width * settings.scale), 1.0);
    const double height = std::max(std::floor(canvas.height * settings.scale), 1.0);
    if (std::max(width, height) > max_image_side || width * height > max_image_pixels) {
        throw std::runtime_error{
            fmt::format("{}: a picture of {:.0f}x{:.0f} is past the limit of {} pixels a side and {} in all; give a "
                        "smaller --scale",
                        settings.preview.path, width, height, max_image_side, max_image_pixels)};
    }
    return {static_cast<int>(width), static_cast<int>(height)};
}

Bitmap picture_of(Preview& preview, const RenderSettings& settings) {
    const Rect canvas = preview.canvas();
    const Size size = output_size(canvas, settings);
    Bitmap picture{size, preview.background()};
    CpuRenderer renderer;
    DrawList list;
    // A map of many millions of cells is drawn in bands, so that its list of quads stays small.
    const int bands = 1 + static_cast<int>(preview.cell_count() >> 20U);
    const int band_height = (size.height + bands - 1) / bands;
    for (int top = 0; top < size.height; top += band_height) {
        const IntRect band{0, top, size.width, std::min(band_height, size.height - top)};
        const View view{.viewport = band,
                        .centre = {static_cast<float>(canvas.x + band.width / 2.0 / settings.scale),
                                   static_cast<float>(canvas.y + (top + band.height / 2.0) / settings.scale)},
                        .zoom = static_cast<float>(settings.scale)};
        list.clear();
        require_drawn(preview.scene().draw(preview.view_of(view), list), Backend::cpu);
        require_drawn(renderer.render(list, Surface::of(picture)), Backend::cpu);
    }
    return picture;
}

std::string encode_effect(Preview& preview, const RenderSettings& settings, std::optional<Duration> time) {
    constexpr Duration frame_time = std::chrono::milliseconds{20};
    EffectPreview& effect = *preview.effect();
    if (!settings.output.ends_with(".webp") && !settings.output.ends_with(".WEBP")) {
        effect.seek(time.value_or(std::min<Duration>(effect.length() / 4, 10 * frame_time)));
        return value_of(encode_png(picture_of(preview, settings)));
    }
    Animation animation{output_size(preview.canvas(), settings), std::nullopt};
    for (Duration age{}; age == Duration{} || age < time.value_or(effect.length()); age += frame_time) {
        effect.seek(age);
        animation.add(picture_of(preview, settings), frame_time);
    }
    return animation.finish();
}

}  // namespace

void run_render(RenderSettings settings) {
    if (!std::isfinite(settings.scale) || settings.scale < 0.001)
        throw std::runtime_error{"--scale must be at least 0.001"};
    const double milliseconds = settings.time.value_or(0);
    if (!std::isfinite(milliseconds) || milliseconds < 0) throw std::runtime_error{"--time must be 0 or more"};
    const Duration time = from_seconds(milliseconds / 1000);
    settings.preview.as_exported = true;
    settings.preview.with_clips = settings.time.has_value();
    Preview preview{settings.preview};
    std::string bytes;
    if (preview.effect() != nullptr) {
        if (time > std::chrono::hours{1}) throw std::runtime_error{"for an effect, --time must be at most an hour"};
        bytes = encode_effect(preview, settings, settings.time ? std::optional{time} : std::nullopt);
    } else {
        preview.advance(time);
        bytes = value_of(encode_png(picture_of(preview, settings)));
    }
    if (const Result<void> saved = write_file(settings.output, bytes); !saved)
        throw std::runtime_error{saved.error().message};
}

}  // namespace tierline::app
