#include <tierline/cpu_renderer.hpp>

#include "backends/gl_target.hpp"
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

Backend gl_backend(const char* name, GlProfile profile) {
    return {name, [=](Size size, DeviceOptions options) { return std::make_unique<GlTarget>(profile, size, options); }};
}

}  // namespace

std::vector<Backend> all_backends() {
    std::vector<Backend> all = sdl_backends();
    all.push_back({"cpu", [](Size size, DeviceOptions) { return std::make_unique<CpuTarget>(size); }, true});
    all.push_back(gl_backend("gl33", GlProfile::core));
    all.push_back(gl_backend("gles30", GlProfile::embedded));
    all.push_back(sfml_backend());
    return all;
}

}  // namespace tierline::test
