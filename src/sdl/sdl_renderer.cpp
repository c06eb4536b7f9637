#include <tierline/sdl_renderer.hpp>

#include <algorithm>
#include <optional>
#include <utility>

#include "core/memory.hpp"
#include "draw/device/device.hpp"
#include "draw/device/triangle_player.hpp"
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
        if (device_.can_blend()) triangles_.emplace(device_, options, detail::sdl::fast_renderer());
    }

    Status render(const DrawList& list, const RenderOptions& options) {
        return detail::unless_nested(rendering_, [&] {
            return triangles_ ? draw_triangles(*triangles_, list, options) : draw_pixels(list, options);
        });
    }

    void device_reset() {
        if (triangles_) triangles_->reset();
        pixels_.device_reset();
    }

private:
    Status draw_triangles(detail::TrianglePlayer& player, const DrawList& list, const RenderOptions& options) {
        Status status;
        std::span<const PreparedPass> passes;
        detail::sdl::Canvas prepared_for{};
        for (std::size_t next = 0; next == 0 || next < passes.size(); ++next) {
            if (next != 0) options.on_marker(*passes[next - 1].marker);
            const auto games = borrow_state(renderer_);
            // A marker may have changed it.
            const detail::sdl::Canvas canvas = detail::sdl::canvas(renderer_);
            if (next == 0 || canvas.size != prepared_for.size || canvas.scale != prepared_for.scale) {
                const auto bounded = [](int side) { return std::clamp(side, 0, max_image_side); };
                passes = player.begin(list, {bounded(canvas.size.width), bounded(canvas.size.height)}, options,
                                      canvas.scale);
                prepared_for = canvas;
            }
            if (const auto& clear = passes[next].clear) device_.clear(*clear);
            player.draw(passes[next]);
            detail::note_failure(status, player.status());
        }
        return status;
    }

    Status draw_pixels(const DrawList& list, const RenderOptions& options) {
        std::optional<Color> clear = options.clear;
        const auto draw = [&](std::span<const Quad> quads) {
            const auto games = borrow_state(renderer_);
            if (const auto color = std::exchange(clear, std::nullopt)) device_.clear(*color);
            return pixels_.draw(list, quads);
        };
        return detail::for_each_run(list, detail::ListAccess::expand(list, quads_), options, draw);
    }

    SDL_Renderer* renderer_;
    detail::sdl::GeometryDevice device_;
    std::optional<detail::TrianglePlayer> triangles_;  ///< None for the software renderer.
    detail::sdl::PixelPath pixels_;
    std::vector<Quad> quads_;
    bool rendering_ = false;
};

Result<SdlRenderer> SdlRenderer::make(SDL_Renderer* renderer, DeviceOptions options) {
    if (renderer == nullptr) return Error{Code::invalid, "the SDL_Renderer is null"};
    if (const auto checked = detail::check_texture_side(options.max_texture_side); !checked) return checked.error();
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
