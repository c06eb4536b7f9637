#include <tierline/sdl_renderer.hpp>

#include <optional>
#include <utility>

#include "core/memory.hpp"
#include "draw/device/device.hpp"
#include "draw/device/triangulator.hpp"
#include "draw/list/walker.hpp"
#include "sdl/geometry_device.hpp"
#include "sdl/pixel_path.hpp"

namespace tierline {
namespace {

/// The game has its state back when the result goes.
auto borrow_state(SDL_Renderer* renderer) {
    return detail::OnExit{
        [renderer, state = detail::sdl::take_over(renderer)] { detail::sdl::give_back(renderer, state); }};
}

}  // namespace

class SdlRenderer::Impl {
public:
    Impl(SDL_Renderer* renderer, DeviceOptions options) : renderer_(renderer), device_(renderer), pixels_(renderer) {
        options.max_texture_side =
            detail::lower_limit(options.max_texture_side, detail::sdl::max_texture_side(renderer));
        const auto games = borrow_state(renderer);
        if (device_.can_blend()) triangles_.emplace(device_, options);
    }

    Status render(const DrawList& list, const RenderOptions& options) {
        return detail::unless_nested(rendering_, [&] {
            bool is_first = true;
            return detail::for_each_run(list, detail::ListAccess::expand(list, quads_), options,
                                        [&](std::span<const Quad> quads) {
                                            const auto games = borrow_state(renderer_);
                                            Status status;
                                            if (std::exchange(is_first, false)) {
                                                if (triangles_) status = triangles_->begin(list).status;
                                                if (options.clear) device_.clear(*options.clear);
                                            }
                                            detail::note_failure(status, draw(list, quads));
                                            return status;
                                        });
        });
    }

    void device_reset() {
        if (triangles_) triangles_->device_reset();
        pixels_.device_reset();
    }

private:
    Status draw(const DrawList& list, std::span<const Quad> quads) {
        if (!triangles_) return pixels_.draw(list, quads);
        const auto [scale, size] = detail::sdl::canvas(renderer_);
        return triangles_->draw(list, quads, size, scale);
    }

    SDL_Renderer* renderer_;
    detail::sdl::GeometryDevice device_;
    std::optional<detail::Triangulator> triangles_;  ///< None for the software renderer.
    detail::sdl::PixelPath pixels_;
    std::vector<Quad> quads_;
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
