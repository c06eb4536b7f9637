#include <gtest/gtest.h>

#include <algorithm>
#include <iterator>

#include <tierline/cpu_renderer.hpp>
#include <tierline/lowering.hpp>

#include "backends/target.hpp"

namespace tierline::test {
namespace {

class CpuTarget : public Target {
public:
    explicit CpuTarget(Size size) : pixels_(size) {}

    Status render(const DrawList& list, const RenderOptions& options) override {
        return renderer_.render(list, Surface::of(pixels_), options);
    }
    Bitmap read() override { return pixels_; }

private:
    CpuRenderer renderer_;
    Bitmap pixels_;
};

/// Stands for a back end that reads the quads itself, and knows no targets, `erase` or `mipmap`.
class LoweredTarget : public Target {
public:
    explicit LoweredTarget(Size size) : pixels_(size) {}

    Status render(const DrawList& list, const RenderOptions& options) override {
        const DrawList& lowered = lowering_.lower(list);
        EXPECT_TRUE(std::ranges::none_of(lowered.textures(), [](const auto& texture) { return !!texture->pass; }));
        EXPECT_TRUE(std::ranges::all_of(lowered.quads(), [](const Quad& quad) {
            return quad.blend <= Blend::multiply && quad.filter <= Filter::linear && quad.material == 0;
        }));
        const Status drawn = render_reference(lowered, Surface::of(pixels_), options);
        return drawn ? lowering_.status() : drawn;
    }
    Bitmap read() override { return pixels_; }

private:
    Lowering lowering_;
    Bitmap pixels_;
};

}  // namespace

std::vector<Backend> all_backends() {
    std::vector<Backend> all = sdl_backends();
    all.push_back({"cpu", [](Size size, DeviceOptions) { return std::make_unique<CpuTarget>(size); }, true});
#ifdef TIERLINE_WITH_EGL
    std::ranges::copy(egl_backends(), std::back_inserter(all));
#else
    all.push_back(gl_window_backend());
#endif
#ifdef TIERLINE_WITH_SFML
    std::ranges::copy(sfml_backends(), std::back_inserter(all));
#endif
    all.push_back({.name = "lowered",
                   .open = [](Size size, DeviceOptions) { return std::make_unique<LoweredTarget>(size); },
                   .exact = true,
                   .uploads_parts = false,
                   .erases = false});
    return all;
}

}  // namespace tierline::test
