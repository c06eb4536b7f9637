#include <algorithm>
#include <tuple>
#include <vector>

#include <tierline/cpu_renderer.hpp>
#include <tierline/lowering.hpp>
#include <tierline/prepared_frame.hpp>

#include "cpu/random_scene.hpp"
#include "input.hpp"
#include "materials.hpp"
#include "support/materials.hpp"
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

Quad any_quad(Input& input, DrawList& list) {
    Quad quad{.transform = {input.number(0.75F), input.number(0.75F)}};
    quad.texture = static_cast<std::uint32_t>(input.between(-1, static_cast<int>(list.textures().size())));
    const Size size = quad.texture < list.textures().size() ? list.textures()[quad.texture]->size : Size{9, 9};
    quad.source = input.one_in(3) ? any_rect(input) : PackedRect::of({0, 0, size.width, size.height});
    if (input.one_in(4)) quad.clip = any_rect(input);
    if (input.one_in(2)) quad.transform.across = input.one_in(2) ? input.pair(0.03125F) : Vec2{input.number(0.25F), 0};
    if (input.one_in(2)) quad.transform.down = input.one_in(2) ? input.pair(0.03125F) : Vec2{0, input.number(0.25F)};
    quad.tint = input.color();
    quad.blend = input.up_to(Blend::erase);
    quad.filter = input.up_to(Filter::pixel_art);
    if (input.one_in(4))
        quad.material = list.use(some_material(input), std::chrono::milliseconds{input.between(-9, 99)});
    if (input.one_in(32)) quad.material = static_cast<std::uint32_t>(input.between(0, 40));
    return quad;
}

std::vector<Image> test_images() {
    Assets assets;
    Random random{1};
    std::vector<Image> images{*assets.add_image(Bitmap{{5, 4}, Color::rgb(0x406080)})};
    while (images.size() < 8) images.push_back(*assets.add_image(test::random_bitmap(random)));
    while (images.size() < 12) images.push_back(test::indexed_copy(assets, test::random_bitmap(random)));
    return images;
}

/// Draws into some targets, in any order. Each may show any of them: itself, one that shows it, or too long a chain.
void redraw_targets(Input& input, std::vector<Image>& targets, const std::vector<Image>& images) {
    const auto any_of = [&](auto& all) -> auto& {
        return all.begin()[input.between(0, static_cast<int>(all.size()) - 1)];
    };
    const auto fill = [&](DrawList& pass, const Image& shown) {
        pass.add(Quad{.source = PackedRect::of({0, 0, shown.size().width, shown.size().height}),
                      .texture = pass.use(shown)});
        check(pass.use(any_of(images)) < pass.textures().size());
        for (int quads = input.between(0, 2); quads > 0; --quads) pass.add(any_quad(input, pass));
    };
    if (input.one_in(4)) {
        for (std::size_t i = 1; i < targets.size(); ++i) fill(*targets[i].redraw(input.color()), targets[i - 1]);
    }
    for (int passes = input.between(0, 3); passes > 0; --passes) {
        DrawList& pass = *any_of(targets).redraw(input.one_in(2) ? Color{} : input.color());
        fill(pass, any_of(targets));
    }
}

void edit_a_part(Input& input, Image& image) {
    const auto [width, height] = image.size();
    const PackedRect rect = any_rect(input);
    const IntRect area{rect.left, rect.top, rect.width(), rect.height()};
    const std::span<Color> pixels = image.edit(area);
    const IntRect inside = intersection(area, {0, 0, width, height});
    const Color color = input.color();
    for (int y = inside.y; y < inside.y + inside.height; ++y)
        std::fill_n(pixels.begin() + (y * width + inside.x), inside.width, color);
}

/// Unless the list itself erases or filters pixel art, lowering changes no pixel.
void check_lowering(Lowering& lowering, const DrawList& list, Size size) {
    const DrawList& lowered = lowering.lower(list);
    check(std::ranges::none_of(lowered.textures(), [](const auto& texture) { return texture->pass != nullptr; }));
    if (std::ranges::count(list.quads(), Blend::erase, &Quad::blend) > 0) return;
    if (std::ranges::count(list.quads(), Filter::pixel_art, &Quad::filter) > 0) return;
    Bitmap expected{size};
    Bitmap drawn{size};
    render_reference(list, Surface::of(expected));
    render_reference(lowered, Surface::of(drawn));
    check(drawn == expected);
}

}  // namespace

void quads(std::string_view input) {
    static const std::vector<Image> images = test_images();
    static std::vector<CpuRenderer> renderers = test::each_target();
    Input choices{input};
    Random random{static_cast<std::uint64_t>(choices.between(0, 255))};
    const Size size{choices.between(1, 80), choices.between(1, 140)};
    const test::NoisySurface surface{random, size};
    const std::optional<Color> clear = choices.one_in(2) ? std::optional{choices.color()} : std::nullopt;

    Assets assets;
    Image edited = test::indexed_copy(assets, images[1].texture().bitmap);
    std::vector<Image> targets(choices.one_in(2) ? max_pass_depth + 2 : 1);
    for (Image& target : targets) target = *assets.add_target({choices.between(1, 70), choices.between(1, 20)});
    Lowering lowering;
    const bool runs_shaders = choices.one_in(2);
    FramePreparer preparer = *FramePreparer::make({runs_shaders, choices.one_in(2) ? 0 : choices.between(16, 99),
                                                   choices.between(0, 99), runs_shaders || choices.one_in(2)});
    DrawList list;
    for (int frame = 0; frame < 3 && choices.more(); ++frame) {
        // The last frame's list still holds the revisions that these replace.
        redraw_targets(choices, targets, images);
        if (choices.one_in(2)) edit_a_part(choices, edited);
        list.clear();
        for (const Image& image : images) check(list.use(image) < images.size());
        check(list.use(edited) == images.size());
        for (const Image& target : targets) std::ignore = list.use(target);
        for (int quads = choices.between(1, 12); quads > 0; --quads) list.add(any_quad(choices, list));
        check(test::compare_with_reference(renderers, list, surface, clear).empty());
        check_lowering(lowering, list, size);
        check(preparer.prepare(list, size, {clear}).passes.back().target == 0);
    }
    // No cycle keeps a target alive.
    preparer.reset();
    lowering = {};
    list.clear();
    targets.clear();
    check(assets.image_count() == 1);
}

}  // namespace fuzz
