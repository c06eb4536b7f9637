#include <tierline/gl_renderer.hpp>

#include <memory>
#include <utility>

#include "core/refusal.hpp"
#include "draw/device/device.hpp"
#include "gl/context.hpp"

namespace tierline {

class GlRenderer::Impl {
public:
    Impl(GlLoader loader, DeviceOptions options) : loader_(std::move(loader)), options_(options) {}

    Result<void> enter_context() {
        if (context_) return {};
        auto context = detail::gl::Context::make(loader_, options_);
        if (!context) return context.error();
        context_ = std::move(*context);
        return {};
    }

    Status render(const DrawList& list, Size target, const RenderOptions& options) {
        if (!detail::is_target_size(target)) return detail::bad_target_size;
        return detail::unless_nested(rendering_, [&]() -> Status {
            if (const auto entered = enter_context(); !entered) return entered.error().code;
            return context_->render(list, target, options);
        });
    }

    Result<void> compile(const Shader& shader) {
        if (auto entered = enter_context(); !entered) return entered;
        return context_->compile(shader);
    }

    void device_reset() {
        if (context_) context_->mark_lost();
        context_.reset();
    }

    [[nodiscard]] GlStats stats() const { return context_ ? context_->stats() : GlStats{}; }

private:
    GlLoader loader_;
    DeviceOptions options_;
    std::unique_ptr<detail::gl::Context> context_;
    bool rendering_ = false;
};

Result<GlRenderer> GlRenderer::make(GlLoader loader, DeviceOptions options) {
    if (const auto checked = detail::check_texture_side(options.max_texture_side); !checked) return checked.error();
    auto impl = std::make_unique<Impl>(std::move(loader), options);
    if (const auto entered = impl->enter_context(); !entered) return entered.error();
    return GlRenderer{std::move(impl)};
}

GlRenderer::GlRenderer(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
GlRenderer::GlRenderer(GlRenderer&&) noexcept = default;
GlRenderer& GlRenderer::operator=(GlRenderer&&) noexcept = default;
GlRenderer::~GlRenderer() = default;

Status GlRenderer::render(const DrawList& list, Size target, const RenderOptions& options) {
    return impl_->render(list, target, options);
}

Result<void> GlRenderer::compile(const Shader& shader) {
    return impl_->compile(shader);
}

void GlRenderer::device_reset() {
    impl_->device_reset();
}

GlStats GlRenderer::stats() const {
    return impl_->stats();
}

}  // namespace tierline
