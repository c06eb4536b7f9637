#include <tierline/triangles.hpp>

#include <utility>

#include "core/refusal.hpp"
#include "draw/device/device.hpp"
#include "draw/device/triangle_player.hpp"

namespace tierline {

class TriangleRenderer::Impl {
public:
    Impl(TriangleDevice& device, DeviceOptions options) : device_(device), player_(device, options) {}

    Status render(const DrawList& list, Size target, const RenderOptions& options) {
        if (!detail::is_target_size(target)) return detail::bad_target_size;
        return detail::unless_nested(rendering_, [&] {
            for (const PreparedPass& pass : player_.begin(list, target, options)) {
                if (pass.clear) device_.clear(*pass.clear);
                player_.draw(pass);
                if (pass.marker != nullptr) options.on_marker(*pass.marker);
            }
            return player_.status();
        });
    }

    void device_reset() { player_.reset(); }

private:
    TriangleDevice& device_;
    detail::TrianglePlayer player_;
    bool rendering_ = false;
};

Result<TriangleRenderer> TriangleRenderer::make(TriangleDevice& device, DeviceOptions options) {
    if (const auto checked = detail::check_texture_side(options.max_texture_side); !checked) return checked.error();
    return TriangleRenderer{std::make_unique<Impl>(device, options)};
}

TriangleRenderer::TriangleRenderer(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
TriangleRenderer::TriangleRenderer(TriangleRenderer&&) noexcept = default;
TriangleRenderer& TriangleRenderer::operator=(TriangleRenderer&&) noexcept = default;
TriangleRenderer::~TriangleRenderer() = default;

Status TriangleRenderer::render(const DrawList& list, Size target, const RenderOptions& options) {
    return impl_->render(list, target, options);
}

void TriangleRenderer::device_reset() {
    impl_->device_reset();
}

}  // namespace tierline
