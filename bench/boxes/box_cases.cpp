// Box order against the cheapest thing that a game might do instead: std::sort of the boxes' centres.

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include <tierline/box_order.hpp>
#include <tierline/random.hpp>

#include "report.hpp"

namespace bench::boxes {
namespace {

using tierline::Box;
using tierline::Random;
using tierline::Rect;
using tierline::Vec3;

struct Layout {
    std::vector<Box> boxes;
    std::vector<Rect> pictures;

    void add(Vec3 at, Vec3 size) { boxes.push_back({at, at + size}); }
    /// Gives each box art that overhangs it a little.
    void add_pictures() {
        constexpr float margin = 0.2F;
        pictures.clear();
        for (const Box& box : boxes) {
            const Vec3 size = box.max - box.min;
            pictures.push_back({box.min.x - box.max.y - margin, box.min.x + box.min.y - 2 * box.max.z - margin,
                                size.x + size.y + 2 * margin, size.x + size.y + 2 * (size.z + margin)});
        }
    }
};

/// A lot of 12 by 12: a house, two long walls, a bridge over the street, and people.
void add_lot(Layout& town, Vec3 corner, Random& random) {
    town.add(corner + Vec3{1, 1, 0}, {random.between(2, 6), random.between(2, 6), random.between(2, 7)});
    town.add(corner + Vec3{0, 7.5F, 0}, {7, 0.5F, 1.5F});
    town.add(corner + Vec3{7.5F, 0, 0}, {0.5F, 7, 1.5F});
    town.add(corner + Vec3{7, 2, 2}, {6, 2, 0.3F});
    town.add(corner + Vec3{random.between(7, 12), 2.5F, 2.3F}, {0.6F, 0.6F, 1.2F});
    for (int i = 0; i < 15; ++i) {
        const float along = random.between(0, 11.4F);
        const float across = random.between(8, 11.4F);
        town.add(corner + (i % 2 == 0 ? Vec3{along, across, 0} : Vec3{across, along, 0}), {0.6F, 0.6F, 1.2F});
    }
}

Layout town(int count) {
    Random random{1};
    Layout layout;
    const int lots = count / 20;
    const auto side = static_cast<int>(std::sqrt(lots));
    for (int lot = 0; lot < lots; ++lot) {
        const auto [row, column] = std::div(lot, side);
        add_lot(layout, Vec3{static_cast<float>(column), static_cast<float>(row), 0} * 12, random);
    }
    for (std::uint32_t i = 1; i < layout.boxes.size(); ++i)
        std::swap(layout.boxes[i], layout.boxes[random.below(i + 1)]);
    return layout;
}

/// Two armies' worth of units, shoulder to shoulder and often closer, under a shower of sparks.
Layout battle(int units, int sparks) {
    Random random{2};
    Layout layout;
    const float side = std::sqrt(static_cast<float>(units));
    for (int i = 0; i < units; ++i) layout.add({random.between(0, side), random.between(0, side), 0}, {0.7F, 0.7F, 1});
    for (int i = 0; i < sparks; ++i) {
        layout.add({random.between(0, side), random.between(0, side), random.between(0, 3)}, {});
    }
    layout.add_pictures();
    return layout;
}

/// A battle among long walls, which the units crowd against and now and then lean into.
Layout siege(int units, int sparks) {
    Layout layout = battle(units, sparks);
    const auto lots = static_cast<int>(std::sqrt(units)) / 16;
    for (int lot = 0; lot < lots * lots; ++lot) {
        const auto [row, column] = std::div(lot, lots);
        const Vec3 at = Vec3{static_cast<float>(column), static_cast<float>(row), 0} * 16;
        const Vec3 size = (row + column) % 2 == 0 ? Vec3{12, 1, 2} : Vec3{1, 12, 2};
        std::erase_if(layout.boxes, [&](const Box& box) {
            const Vec3 from = (box.min + box.max) * 0.5F - at;
            return from.x > -0.3F && from.x < size.x + 0.3F && from.y > -0.3F && from.y < size.y + 0.3F;
        });
        layout.add(at, size);
    }
    layout.add_pictures();
    return layout;
}

/// Boxes of one size, each at a random offset of up to `spread`.
Layout pile(int count, Vec3 size, Vec3 spread) {
    Random random{3};
    Layout layout;
    for (int i = 0; i < count; ++i) {
        layout.add({random.between(0, spread.x), random.between(0, spread.y), random.between(0, spread.z)}, size);
    }
    return layout;
}

/// Boxes of all shapes on one spot, through each other and in countless cycles.
Layout tangle(int count) {
    Random random{4};
    Layout layout;
    const auto point = [&] { return Vec3{random.between(0, 4), random.between(0, 4), random.between(0, 4)}; };
    for (int i = 0; i < count; ++i) {
        const Vec3 at = point();
        layout.add(at, point());
    }
    return layout;
}

struct Ours {
    Layout layout;
    tierline::BoxSorter sorter{};
    std::size_t slices = 0;

    void sort() { slices = sorter.sort(layout.boxes, layout.pictures).size(); }
};

void race_centres(Report& report, const std::string& name, Layout layout) {
    Ours ours{std::move(layout)};
    const std::vector<Box>& boxes = ours.layout.boxes;
    std::vector<std::pair<float, std::uint32_t>> centres(boxes.size());
    const auto sort_centres = [&] {
        for (std::uint32_t i = 0; i < boxes.size(); ++i) {
            const Vec3 twice = boxes[i].min + boxes[i].max;
            centres[i] = {twice.x + twice.y + twice.z, i};
        }
        std::ranges::sort(centres, {}, &std::pair<float, std::uint32_t>::first);
    };
    report.race(name, {"ours", [&ours] { ours.sort(); }}, {{"std::sort", sort_centres}}, 30);
    report.note(
        name, fmt::format("{:.3f} slices a box", static_cast<double>(ours.slices) / static_cast<double>(boxes.size())));
}

/// Ten sorts of `count` boxes against one of ten times as many, so that both are equally exposed to interruptions.
/// A ratio of 1 is linear, and 10 quadratic.
void race_growth(Report& report, const std::string& name, Layout (*make)(int), int count, int rounds) {
    if (!report.wants(name)) return;
    Ours few{make(count)};
    Ours many{make(10 * count)};
    const auto ten_sorts = [&few] {
        for (int i = 0; i < 10; ++i) few.sort();
    };
    report.race(name, {"ours", ten_sorts}, {{fmt::format("{} at once", 10 * count), [&many] { many.sort(); }}}, rounds);
}

void run(Report& report) {
    if (report.wants("boxes-town")) race_centres(report, "boxes-town", town(10'000));
    if (report.wants("boxes-crowd")) race_centres(report, "boxes-crowd", battle(10'000, 0));
    if (report.wants("boxes-sparks")) race_centres(report, "boxes-sparks", battle(10'000, 5'000));
    if (report.wants("boxes-siege")) race_centres(report, "boxes-siege", siege(10'000, 5'000));
    race_growth(report, "boxes-town-growth", town, 10'000, 20);
    race_growth(report, "boxes-pile-growth", [](int n) { return pile(n, {1, 1, 1}, {0.5F, 0.5F, 0}); }, 10'000, 5);
    race_growth(report, "boxes-heap-growth", [](int n) { return pile(n, {1, 1, 1}, {3, 3, 3}); }, 1'000, 3);
    race_growth(report, "boxes-plates-growth", [](int n) { return pile(n, {1, 1, 0}, {0.5F, 0.5F, 0.1F}); }, 10'000, 3);
    race_growth(report, "boxes-tangle-growth", tangle, 1'000, 2);
}

const Suite suite{20, run};

}  // namespace
}  // namespace bench::boxes
