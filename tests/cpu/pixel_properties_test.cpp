#include <algorithm>
#include <cstdlib>
#include <memory>
#include <thread>

#include <gtest/gtest.h>
#ifdef TIERLINE_WITH_PIXMAN
#include <pixman.h>
#endif

#include "cpu/random_scene.hpp"
#include "support/materials.hpp"
#include "support/property.hpp"

namespace tierline::test {
namespace {

/// A scene is one seed for its images and surface and one for each quad, so a failure shrinks to the quads at fault.
using SceneProperty = std::function<std::string(Random& random, const std::vector<std::uint64_t>& quad_seeds)>;

/// The property returns what is wrong, or nothing.
void check_scenes(int count, const SceneProperty& property) {
    check_property(count, 60, [&] {
        Random random{*any_seed()};
        const std::string fault = property(random, draw_seeds());
        if (!fault.empty()) RC_FAIL(fault);
    });
}

std::vector<Image> random_images(Random& random) {
    Assets assets;
    std::vector<Image> images(3);
    for (Image& image : images)
        image = random.below(2) == 0 ? indexed_copy(assets, random_bitmap(random))
                                     : *assets.add_image(random_bitmap(random));
    return images;
}

DrawList list_using(const std::vector<Image>& images) {
    DrawList list;
    for (const Image& image : images) std::ignore = list.use(image);
    return list;
}

Size random_size(Random& random) {
    return {random.below(4) == 0 ? 64 * between(random, 1, 3) : between(random, 1, 200), between(random, 1, 200)};
}

/// Often clear or opaque, for which there are short cuts.
Color any_color(Random& random) {
    return std::array{Color{}, Color{}, black, white, any_bytes(random)}[random.below(5)];
}

void edit_a_part(Random& random, Image& image) {
    const auto [width, height] = image.size();
    const IntRect area = intersection(
        {between(random, -9, width), between(random, -9, height), between(random, 1, 90), between(random, 1, 90)},
        {0, 0, width, height});
    const std::span<Color> pixels = image.edit(area);
    const Color color = any_color(random);
    for (int y = area.y; y < area.y + area.height; ++y)
        std::fill_n(pixels.begin() + (y * width + area.x), area.width, color);
}

std::string compare_scene(std::span<CpuRenderer> renderers, Random& random, DrawList list,
                          const std::vector<std::uint64_t>& quad_seeds, Placing placing) {
    const Size size = random_size(random);
    for (const std::uint64_t seed : quad_seeds) {
        Random own{seed};
        if (own.below(30) == 0) list.add(Marker{.tag = own.below(~0U)});
        Quad quad = random_quad(own, list, size, placing);
        if (own.below(4) == 0)
            quad.material = list.use(random_material(own), std::chrono::milliseconds{random.below(99)});
        list.add(quad);
    }
    const auto clear = random.below(2) == 0 ? std::optional{any_bytes(random)} : std::nullopt;
    return compare_with_reference(renderers, list, NoisySurface{random, size}, clear);
}

void check_against_reference(int count, Placing placing, const CpuOptions& options = {.threads = 1}) {
    std::vector<CpuRenderer> renderers = each_target(options);
    check_scenes(count, [&](Random& random, const auto& quad_seeds) {
        return compare_scene(renderers, random, list_using(random_images(random)), quad_seeds, placing);
    });
}

TEST(EveryTarget, DrawsUnscaledQuadsAsTheReferenceDoes) {
    check_against_reference(200, Placing::unscaled);
}

TEST(EveryTarget, DrawsScaledQuadsAsTheReferenceDoes) {
    check_against_reference(200, Placing::upright);
}

TEST(EveryTarget, DrawsRotatedQuadsAsTheReferenceDoes) {
    check_against_reference(200, Placing::slanted);
}

TEST(EveryTarget, DrawsWildQuadsAsTheReferenceDoes) {
    check_against_reference(200, Placing::wild);
}

TEST(EveryTarget, DrawsTheSameOnSeveralThreads) {
    check_against_reference(50, Placing::mixed, {.threads = 2});
    check_against_reference(50, Placing::mixed, {.threads = 7});
}

TEST(EveryTarget, DrawsTheSameThroughAJobSystem) {
    const RunJobs backwards = [](int count, const std::function<void(int)>& job) {
        while (count-- > 0) job(count);
    };
    const RunJobs all_at_once = [](int count, const std::function<void(int)>& job) {
        std::vector<std::thread> threads;
        while (count-- > 0) threads.emplace_back(job, count);
        for (std::thread& thread : threads) thread.join();
    };
    check_against_reference(30, Placing::mixed, {.threads = 3, .run_jobs = backwards});
    check_against_reference(30, Placing::mixed, {.threads = 3, .run_jobs = all_at_once});
}

TEST(EveryTarget, FollowsEditsBetweenFramesAndWithinAList) {
    std::vector<CpuRenderer> renderers = each_target();
    check_scenes(30, [&](Random& random, const auto& quad_seeds) {
        std::vector<Image> images = random_images(random);
        std::string faults;
        for (int frame = 0; frame < 3; ++frame) {
            DrawList list = list_using(images);
            Image& edited = images[random.below(3)];
            const std::span<Color> pixels = edited.edit();
            std::ranges::rotate(pixels, pixels.begin() + random.below(static_cast<std::uint32_t>(pixels.size())));
            pixels.front() = any_bytes(random);
            std::ignore = list.use(edited);
            faults += compare_scene(renderers, random, list, quad_seeds, Placing::mixed);
        }
        return faults;
    });
}

TEST(EveryTarget, FollowsEditsOfParts) {
    std::vector<CpuRenderer> renderers = each_target();
    check_scenes(20, [&](Random& random, const auto& quad_seeds) {
        std::vector<Image> images = random_images(random);
        // So large that its sprites are copied apart.
        if (random.below(2) == 0) images[0] = *Assets{}.add_image(Bitmap{{400, 170}, any_color(random)});
        std::string faults;
        for (int frame = 0; frame < 4; ++frame) {
            DrawList list = list_using(images);
            for (int edits = between(random, 1, 4); edits > 0; --edits) edit_a_part(random, images[random.below(2)]);
            if (random.below(2) == 0) std::ignore = list.use(images[0]);
            faults += compare_scene(renderers, random, list, quad_seeds, Placing::mixed);
        }
        return faults;
    });
}

/// Each target may show the images and the targets before it, and some are drawn again in each frame.
void check_targets(int count, const CpuOptions& options) {
    std::vector<CpuRenderer> renderers = each_target(options);
    check_scenes(count, [&](Random& random, const auto& quad_seeds) {
        std::vector<Image> images = random_images(random);
        const auto first_target = std::ssize(images);
        for (int i = 0; i < 3; ++i) images.push_back(*Assets{}.add_target(random_size(random)));
        std::string faults;
        for (int frame = 0; frame < 3; ++frame) {
            for (auto target = images.begin() + first_target; target != images.end(); ++target) {
                if (random.below(4) == 0) continue;
                DrawList& pass = *target->redraw(any_color(random));
                pass = list_using({images.begin(), target});
                for (int quads = between(random, 0, 6); quads > 0; --quads) {
                    pass.add(random_quad(random, pass, target->size(), Placing::mixed));
                }
            }
            faults += compare_scene(renderers, random, list_using(images), quad_seeds, Placing::mixed);
        }
        return faults;
    });
}

TEST(EveryTarget, DrawsIntoImagesAsTheReferenceDoes) {
    check_targets(60, {.threads = 1});
    check_targets(20, {.threads = 3});
}

/// A quad that multiplies most of a surface by an enlarged picture, or by a colour.
Quad random_shade(Random& random, const DrawList& list, Size size) {
    Quad quad = random_quad(random, list, size, Placing::upright);
    const auto scale = [&] { return random.below(2) == 0 ? 4.0F : random.between(1.5F, 20); };
    quad.transform.across.x = scale();
    quad.transform.down.y = random.below(4) == 0 ? quad.transform.down.y : scale();
    if (random.below(4) != 0) {
        quad.transform.x = between(random, -8, 0);
        quad.transform.y = between(random, -8, 0);
    }
    if (random.below(4) != 0) quad.filter = Filter::linear;
    if (random.below(4) != 0) quad.tint = white;
    quad.blend = Blend::multiply;
    return quad;
}

TEST(EveryTarget, DrawsLightsAndMultipliesByThemAsTheReferenceDoes) {
    std::vector<CpuRenderer> renderers = each_target();
    check_scenes(150, [&](Random& random, const auto& quad_seeds) {
        std::vector<Image> images = random_images(random);
        Image light = *Assets{}.add_target({between(random, 1, 90), between(random, 1, 60)});
        DrawList& pass = *light.redraw(random.below(8) == 0 ? any_bytes(random) : Color::rgb(random.below(1U << 24U)));
        pass = list_using(images);
        for (int lights = between(random, 0, 8); lights > 0; --lights) {
            Quad quad = random_quad(random, pass, light.size(), Placing::upright);
            quad.transform.across.x *= 0.3F;
            quad.blend = Blend::additive;
            pass.add(quad);
        }
        DrawList list = list_using({light, images[0]});
        const Size size = random_size(random);
        for (const std::uint64_t seed : quad_seeds) {
            Random own{seed};
            list.add(own.below(4) == 0 ? random_shade(own, list, size)
                                       : random_quad(own, list, size, Placing::unscaled));
        }
        const auto clear = random.below(4) == 0 ? std::nullopt : std::optional{Color::rgb(random.below(1U << 24U))};
        return compare_with_reference(renderers, list, NoisySurface{random, size}, clear);
    });
}

#ifdef TIERLINE_WITH_PIXMAN

using PixmanImage = std::unique_ptr<pixman_image_t, decltype(&pixman_image_unref)>;

PixmanImage view_of(Bitmap& bitmap, PackedRect part) {
    auto* corner = reinterpret_cast<std::uint32_t*>(&bitmap.at(part.left, part.top));
    return {pixman_image_create_bits(PIXMAN_a8b8g8r8, part.width(), part.height(), corner, bitmap.size().width * 4),
            pixman_image_unref};
}

PixmanImage view_of(Bitmap& bitmap) {
    return view_of(bitmap, PackedRect::of({0, 0, bitmap.size().width, bitmap.size().height}));
}

/// Draws a quad that lies on whole pixels. Pixman tints it too, through a mask with an alpha for each channel.
void draw_with_pixman(const DrawList& list, const Quad& quad, Bitmap& target) {
    const Size size{quad.source.width(), quad.source.height()};
    Bitmap tinted{size, quad.tint};
    if (quad.texture != Quad::solid) {
        Bitmap atlas = list.textures()[quad.texture]->bitmap;
        Bitmap tint = tinted;
        const PixmanImage mask = view_of(tint);
        pixman_image_set_component_alpha(mask.get(), 1);
        pixman_image_composite32(PIXMAN_OP_SRC, view_of(atlas, quad.source).get(), mask.get(), view_of(tinted).get(), 0,
                                 0, 0, 0, 0, 0, size.width, size.height);
    }
    const auto x = static_cast<int>(quad.transform.x);
    const auto y = static_cast<int>(quad.transform.y);
    const IntRect area = intersection({x, y, size.width, size.height},
                                      {quad.clip.left, quad.clip.top, quad.clip.width(), quad.clip.height()});
    constexpr std::array operators{PIXMAN_OP_OVER, PIXMAN_OP_ADD, PIXMAN_OP_MULTIPLY, PIXMAN_OP_OUT_REVERSE};
    // Light takes the target as opaque, and then leaves its alpha as it was.
    const bool is_light = quad.blend == Blend::additive || quad.blend == Blend::multiply;
    const Bitmap before = target;
    for (Color& pixel : target.pixels()) pixel.a = is_light ? 255 : pixel.a;
    pixman_image_composite32(operators[static_cast<std::size_t>(quad.blend)], view_of(tinted).get(), nullptr,
                             view_of(target).get(), area.x - x, area.y - y, 0, 0, area.x, area.y, area.width,
                             area.height);
    for (std::size_t at = 0; is_light && at < target.pixels().size(); ++at)
        target.pixels()[at].a = before.pixels()[at].a;
}

TEST(Reference, BlendsAndTintsAsPixmanDoes) {
    check_scenes(100, [](Random& random, const auto& quad_seeds) {
        DrawList list = list_using(random_images(random));
        Bitmap ours = random_bitmap(random);
        Bitmap theirs = ours;
        for (const std::uint64_t seed : quad_seeds) {
            Random own{seed};
            Quad quad = random_quad(own, list, ours.size(), Placing::unscaled);
            quad.transform = {std::round(quad.transform.x), std::round(quad.transform.y)};
            list.add(quad);
            draw_with_pixman(list, quad, theirs);
        }
        render_reference(list, Surface::of(ours));
        return ours == theirs ? "" : "the pictures differ";
    });
}

int largest_difference(Color a, Color b) {
    return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b), std::abs(a.a - b.a)});
}

TEST(Reference, FiltersAsPixmanDoes) {
    check_scenes(100, [](Random& random, const auto&) -> std::string {
        Bitmap source = random_bitmap(random);
        Assets assets;
        DrawList list = list_using({*assets.add_image(source)});
        Bitmap ours{{48, 48}};
        Bitmap theirs = ours;
        Bitmap covered = ours;
        // Steps that pixman's fixed point and 7-bit weights hold exactly; no sample falls on an edge.
        const auto step = [&] { return between(random, -48, 48) / 32.0; };
        const pixman_f_transform inverse{
            {{step(), step(), step() + 1.0 / 128}, {step(), step(), step() + 1.0 / 128}, {0, 0, 1}}};
        pixman_f_transform forward{};
        if (pixman_f_transform_invert(&forward, &inverse) == 0) return {};
        const auto column = [&](int i) {
            return Vec2{static_cast<float>(forward.m[0][i]), static_cast<float>(forward.m[1][i])};
        };
        const bool linear = random.below(2) == 0;
        Quad quad{.transform = {forward.m[0][2], forward.m[1][2], column(0), column(1)},
                  .source = PackedRect::of({0, 0, source.size().width, source.size().height}),
                  .texture = 0,
                  .filter = linear ? Filter::linear : Filter::nearest};
        list.add(quad);
        render_reference(list, Surface::of(ours));

        pixman_transform_t fixed{};
        pixman_transform_from_pixman_f_transform(&fixed, &inverse);
        const auto sample = [&](Bitmap& from, pixman_filter_t filter, pixman_repeat_t repeat, Bitmap& to) {
            const PixmanImage image = view_of(from);
            pixman_image_set_transform(image.get(), &fixed);
            pixman_image_set_filter(image.get(), filter, nullptr, 0);
            pixman_image_set_repeat(image.get(), repeat);
            pixman_image_composite32(PIXMAN_OP_SRC, image.get(), nullptr, view_of(to).get(), 0, 0, 0, 0, 0, 0, 48, 48);
        };
        Bitmap shape{source.size(), white};
        sample(shape, PIXMAN_FILTER_NEAREST, PIXMAN_REPEAT_NONE, covered);
        sample(source, linear ? PIXMAN_FILTER_BILINEAR : PIXMAN_FILTER_NEAREST, PIXMAN_REPEAT_PAD, theirs);
        for (std::size_t i = 0; i < ours.pixels().size(); ++i) {
            // Pixman rounds down once, where we round to the nearest twice.
            const int difference = largest_difference(ours.pixels()[i], theirs.pixels()[i] * covered.pixels()[i]);
            if (difference > (linear ? 1 : 0))
                return "pixel " + std::to_string(i) + " is off by " + std::to_string(difference);
        }
        return {};
    });
}

#endif

}  // namespace
}  // namespace tierline::test
