// With WRONG_TASK defined as one of these types, this file must not compile, and must say why.

#include <memory>

#include <tierline/scene.hpp>

namespace {

using tierline::Duration;

struct Right {
    void on_aged(tierline::Self /*self*/, Duration /*age*/) {}
    [[nodiscard]] static tierline::Layer shadow_layer() { return {}; }
};
struct AgedWithoutSelf {
    void on_aged(Duration /*age*/) {}
};
struct ShadowLayerByNumber {
    int number = 0;
    [[nodiscard]] int shadow_layer() const { return number; }
};
using Pointer = std::unique_ptr<Right>;
using BareImage = tierline::Image;

#ifndef WRONG_TASK
#define WRONG_TASK Right
#endif

[[maybe_unused]] void add_it(tierline::Scene& scene) {
    scene.add(WRONG_TASK{});
}

}  // namespace
