#include <tierline/triangles.hpp>

#include <utility>

#include "core/refusal.hpp"
#include "draw/device/device.hpp"
#include "draw/device/triangulator.hpp"

namespace tierline {

class TriangleRenderer::Impl {
public:
    Impl(TriangleDevice& device, DeviceOptions options) : device_(device), triangulator_(device, options) {}

    Status render(const DrawList& list, Size target, const RenderOptions& options) {
        if (!detail::is_target_size(target)) return detail::bad_target_size;
        return detail::unless_nested(rendering_, [&] {
            const auto& ready = triangulator_.begin(list);
            if (options.clear) device_.clear(*options.clear);
            return ready.for_each_run(ready.expand(), options, [&](std::span<const Quad> quads) {
                return triangulator_.draw(list, quads, target);
            });
        });
    }

    void device_reset() { triangulator_.device_reset(); }

private:
    TriangleDevice& device_;
    detail::Triangulator triangulator_;
    bool rendering_ = false;
};

Result<TriangleRenderer> TriangleRenderer::make(TriangleDevice& device, DeviceOptions options) {
    if (const auto checked = detail::check_options(options); !checked) return checked.error();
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
