#include <vector>

#include <tierline/cpu_renderer.hpp>

#include "cpu/random_scene.hpp"
#include "input.hpp"
#include "targets.hpp"

namespace fuzz {
namespace {

using namespace tierline;

PackedRect any_rect(Input& input) {
    const auto edge = [&] {
        return static_cast<std::int16_t>(input.one_in(16) ? input.between(-32768, 32767) : input.between(-2, 90));
    };
    return {edge(), edge(), edge(), edge()};
}

Quad any_quad(Input& input, const DrawList& list) {
    Quad quad{.transform = {input.number(0.75F), input.number(0.75F)}};
    quad.texture = static_cast<std::uint32_t>(input.between(-1, static_cast<int>(list.textures().size())));
    const Size size = quad.texture < list.textures().size() ? list.textures()[quad.texture]->size : Size{9, 9};
    quad.source = input.one_in(3) ? any_rect(input) : PackedRect::of({0, 0, size.width, size.height});
    if (input.one_in(4)) quad.clip = any_rect(input);
    if (input.one_in(2)) quad.transform.across = input.one_in(2) ? input.pair(0.03125F) : Vec2{input.number(0.25F), 0};
    if (input.one_in(2)) quad.transform.down = input.one_in(2) ? input.pair(0.03125F) : Vec2{0, input.number(0.25F)};
    quad.tint = input.color();
    quad.blend = input.up_to(Blend::multiply);
    quad.filter = input.up_to(Filter::linear);
    return quad;
}

std::vector<Image> test_images() {
    Assets assets;
    Random random{1};
    std::vector<Image> images{*assets.add_image(Bitmap{{5, 4}, Color::rgb(0x406080)})};
    while (images.size() < 12) images.push_back(*assets.add_image(test::random_bitmap(random)));
    return images;
}

}  // namespace

void quads(std::string_view input) {
    static const std::vector<Image> images = test_images();
    static std::vector<CpuRenderer> renderers = test::each_target();
    Input choices{input};
    Random random{static_cast<std::uint64_t>(choices.between(0, 255))};
    const test::NoisySurface surface{random, {choices.between(1, 80), choices.between(1, 140)}};
    const std::optional<Color> clear = choices.one_in(2) ? std::optional{choices.color()} : std::nullopt;

    DrawList list;
    for (const Image& image : images) check(list.use(image) < images.size());
    while (choices.more() && list.quads().size() < 12) list.add(any_quad(choices, list));
    check(test::compare_with_reference(renderers, list, surface, clear).empty());
}

}  // namespace fuzz
