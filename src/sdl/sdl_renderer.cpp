#include <tierline/sdl_renderer.hpp>

#include <algorithm>
#include <optional>
#include <utility>

#include "draw/device/device.hpp"
#include "draw/reference/raster.hpp"
#include "sdl/geometry_device.hpp"
#include "sdl/pixel_path.hpp"

namespace tierline {

class SdlRenderer::Impl {
public:
    Impl(SDL_Renderer* renderer, DeviceOptions options) : renderer_(renderer), device_(renderer), pixels_(renderer) {
        options.max_texture_side =
            detail::lower_limit(options.max_texture_side, detail::sdl::max_texture_side(renderer));
        auto triangles = TriangleRenderer::make(device_, options);
        if (triangles && device_.can_blend()) triangles_ = std::move(*triangles);
    }

    Status render(const DrawList& list, const RenderOptions& options) {
        if (!triangles_) return detail::unless_nested(rendering_, [&] { return render_pixels(list, options); });
        const auto [width, height] = detail::sdl::viewport_size(renderer_);
        return triangles_->render(list, {std::clamp(width, 0, max_image_side), std::clamp(height, 0, max_image_side)},
                                  options);
    }

    void device_reset() {
        if (triangles_) triangles_->device_reset();
        pixels_.device_reset();
    }

private:
    Status render_pixels(const DrawList& list, const RenderOptions& options) {
        if (options.clear) device_.clear(*options.clear);
        Status status;
        detail::for_each_stretch(list, options, [&](std::span<const Quad> quads) {
            if (const Status drawn = pixels_.draw(list, quads); !drawn) status = drawn;
        });
        return status;
    }

    SDL_Renderer* renderer_;
    detail::sdl::GeometryDevice device_;
    std::optional<TriangleRenderer> triangles_;
    detail::sdl::PixelPath pixels_;
    bool rendering_ = false;
};

Result<SdlRenderer> SdlRenderer::make(SDL_Renderer* renderer, DeviceOptions options) {
    if (renderer == nullptr) return Error{Code::invalid, "the SDL_Renderer is null"};
    if (const auto checked = detail::check_options(options); !checked) return checked.error();
    return SdlRenderer{std::make_unique<Impl>(renderer, options)};
}

SdlRenderer::SdlRenderer(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
SdlRenderer::SdlRenderer(SdlRenderer&&) noexcept = default;
SdlRenderer& SdlRenderer::operator=(SdlRenderer&&) noexcept = default;
SdlRenderer::~SdlRenderer() = default;

Status SdlRenderer::render(const DrawList& list, const RenderOptions& options) {
    return impl_->render(list, options);
}

void SdlRenderer::device_reset() {
    impl_->device_reset();
}

}  // namespace tierline
