#include "scene/scars/scar_memory.hpp"

#include <algorithm>
#include <bit>

#include "core/shrink_policy.hpp"

namespace tierline::detail {
namespace {

constexpr int patch_side = ScarPatch::side;
/// Along a page, with those of its rim.
constexpr int patches_a_side = ScarPages::side / patch_side + 2, patches_a_page = patches_a_side * patches_a_side;

/// One patch of one page.
struct PagePatch {
    ScarPages::Place place;
    int across = 0, down = 0;

    static PagePatch of(GroundKey key) {
        return {{static_cast<ScarPlane>(key.part / patches_a_page), key.row, key.column},
                key.part % patches_a_side,
                key.part % patches_a_page / patches_a_side};
    }
    static int index_at(int pixel) { return (pixel + patch_side - 1) / patch_side; }

    [[nodiscard]] GroundKey key() const {
        return {place.row, place.column,
                static_cast<int>(place.plane) * patches_a_page + down * patches_a_side + across};
    }
    /// Among the page's pixels.
    [[nodiscard]] int left() const { return (across - 1) * patch_side + 1; }
    [[nodiscard]] int top() const { return (down - 1) * patch_side + 1; }
    [[nodiscard]] bool is_rim() const {
        return std::min(across, down) == 0 || std::max(across, down) == patches_a_side - 1;
    }
    [[nodiscard]] Area area() const {
        return Area{0, 0, patch_side, patch_side}.moved_by({1.0 * place.x() + left(), 1.0 * place.y() + top()});
    }

    /// Calls `visit(in_page, in_patch)` with the two indices of each pixel that the page has.
    template <class Visit>
    void for_each_pixel(const Visit& visit) const {
        constexpr int side = ScarPages::side_with_rim;
        const IntRect part = intersection({left(), top(), patch_side, patch_side}, {0, 0, side, side});
        for (int y = part.y; y < part.y + part.height; ++y) {
            for (int x = part.x; x < part.x + part.width; ++x)
                visit(index_in_rows(x, y, side), index_in_rows(x - left(), y - top(), patch_side));
        }
    }
};

std::shared_ptr<const ScarMemory::Pixels> shared_pixels(const ScarMemory::Pixels& pixels) {
    return pixels != ScarMemory::Pixels{} ? std::make_shared<const ScarMemory::Pixels>(pixels) : nullptr;
}

}  // namespace

ScarPages::BeforeChange ScarMemory::watch() {
    return [this, is_noted = memory_.begin_change()](Place place, const Bitmap& page, IntRect part, bool only_clears) {
        if (is_noted && !part.empty()) note(place, page, part, only_clears);
    };
}

void ScarMemory::note(Place place, const Bitmap& page, IntRect part, bool only_clears) {
    for (int down = PagePatch::index_at(part.y); down <= PagePatch::index_at(part.y + part.height - 1); ++down) {
        for (int across = PagePatch::index_at(part.x); across <= PagePatch::index_at(part.x + part.width - 1);
             ++across) {
            const PagePatch patch{place, across, down};
            Pixels pixels{};
            patch.for_each_pixel([&](std::size_t in_page, std::size_t own) { pixels[own] = page.pixels()[in_page]; });
            if (only_clears && pixels == Pixels{}) continue;
            std::shared_ptr<const Pixels> shared;
            memory_.note(patch.key(), {patch.area()}, [&] { return shared ? shared : shared = shared_pixels(pixels); });
        }
    }
}

std::span<const std::pair<ScarMemory::Place, Image>> ScarMemory::pages_for(const View& view,
                                                                           const ScarPages::Units& area,
                                                                           const ScarPages& pages, Assets& assets) {
    shown_.clear();
    std::erase_if(painted_, [](auto& entry) { return entry.second.idle_draws > ShrinkPolicy::rounds; });
    for (auto& [key, painted] : painted_) ++painted.idle_draws;
    const auto [first, last] = ScarPages::places_of(area, {});
    std::span<const Memory::Earlier> patches =
        memory_.shown_in(view, {first.row, first.column}, {last.row, last.column});
    while (!patches.empty()) {
        const Place place = PagePatch::of(patches[0].key).place;
        const auto end = std::ranges::find_if(
            patches, [&](const Memory::Earlier& other) { return PagePatch::of(other.key).place != place; });
        shown_.emplace_back(place, paint(view.fog, {patches.begin(), end}, pages, assets));
        patches = {end, patches.end()};
    }
    std::ranges::sort(shown_, {}, &std::pair<Place, Image>::first);
    return shown_;
}

const Image& ScarMemory::paint(const Fog* fog, std::span<const Memory::Earlier> patches, const ScarPages& pages,
                               Assets& assets) {
    const Place place = PagePatch::of(patches[0].key).place;
    const Image* present = pages.find(place);
    std::uint64_t hash = 1;
    const auto mix_in = [&hash](std::uint64_t value) { hash = std::rotl((hash ^ value) * 0x9E3779B97F4A7C15U, 29); };
    mix_in(present != nullptr ? present->texture().id : 0);
    mix_in(present != nullptr ? present->texture().revision : 0);
    for (const Memory::Earlier& patch : patches) mix_in(patch.serial);

    Painted& painted = painted_[{std::bit_cast<std::uintptr_t>(fog), place}];
    painted.idle_draws = 0;
    if (painted.image && painted.hash == hash) return painted.image;
    if (!painted.image) painted.image = *assets.add_image(Bitmap{{ScarPages::side_with_rim, ScarPages::side_with_rim}});
    const std::span<Color> pixels = painted.image.edit();
    if (present != nullptr) {
        std::ranges::copy(present->texture().bitmap.pixels(), pixels.begin());
    } else {
        std::ranges::fill(pixels, Color{});
    }
    for (const Memory::Earlier& patch : patches) {
        const Pixels* earlier = patch.value->get();
        PagePatch::of(patch.key).for_each_pixel([&](std::size_t in_page, std::size_t own) {
            pixels[in_page] = earlier != nullptr ? (*earlier)[own] : Color{};
        });
    }
    painted.hash = hash;
    return painted.image;
}

std::vector<ScarPatch> ScarMemory::remembered(const Fog& fog) {
    std::vector<ScarPatch> all;
    memory_.for_each_remembered(fog, [&](GroundKey key, const std::shared_ptr<const Pixels>& pixels) {
        const PagePatch patch = PagePatch::of(key);
        if (patch.is_rim()) return;
        all.push_back({patch.place.x() + patch.left(), patch.place.y() + patch.top(),
                       patch.place.plane == ScarPlane::stains, pixels ? *pixels : Pixels{}});
    });
    return all;
}

void ScarMemory::set_remembered(const Fog& fog, std::span<const ScarPatch> patches) {
    memory_.forget(fog);
    for (const auto& [x, y, is_stain, pixels] : patches) {
        const std::shared_ptr<const Pixels> shared = shared_pixels(pixels);
        const auto [first, last] = ScarPages::places_of({x, y, x + patch_side, y + patch_side},
                                                        is_stain ? ScarPlane::stains : ScarPlane::colors);
        for (Place place = first; place.row <= last.row; ++place.row) {
            for (place.column = first.column; place.column <= last.column; ++place.column) {
                const PagePatch patch{place, PagePatch::index_at(x - place.x()), PagePatch::index_at(y - place.y())};
                memory_.remember(fog, patch.key(), {patch.area()}, shared);
            }
        }
    }
}

}  // namespace tierline::detail
