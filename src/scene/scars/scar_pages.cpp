#include "scene/scars/scar_pages.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "core/memory.hpp"
#include "draw/assets/image_data.hpp"
#include "draw/list/quad_maker.hpp"
#include "draw/reference/raster.hpp"
#include "scene/scars/scar_pixels.hpp"

namespace tierline::detail {
namespace {

Area area_of_scar(const Quad& quad) {
    const Vec2 size{static_cast<float>(quad.source.width()), static_cast<float>(quad.source.height())};
    const auto& [x, y, across, down] = quad.transform;
    return extent_of(size, {across, down}).moved_by({x, y});
}

bool is_blank_page(std::span<const Color> pixels) {
    return std::ranges::all_of(pixels, [](Color color) { return color == Color{}; });
}

void free_spare_revisions(const Image& image) {
    // No image's data is made as a constant.
    const_cast<ImageData*>(ImageAccess::data(image))->spares = {};  // NOLINT(cppcoreguidelines-pro-type-const-cast)
}

}  // namespace

ScarPages::Units ScarPages::Units::of(const Area& area) {
    const auto edge = [](double at) { return std::clamp(first_pixel_from(at), -(1 << 29U), 1 << 29U); };
    return {edge(area.left), edge(area.top), edge(area.right), edge(area.bottom)};
}

IntRect ScarPages::Place::part_in(const Units& area) const {
    return intersection({area.left - x(), area.top - y(), area.right - area.left, area.bottom - area.top},
                        {0, 0, side_with_rim, side_with_rim});
}

std::array<ScarPages::Place, 2> ScarPages::places_of(const Units& area, ScarPlane plane) {
    const auto page_at = [](double unit) { return floor_to_int(unit / side); };
    return {Place{plane, page_at(area.top - 1), page_at(area.left - 1)},
            Place{plane, page_at(area.bottom), page_at(area.right)}};
}

const Image* ScarPages::find(Place place) const {
    const auto found = pages_.find(place);
    return found != pages_.end() ? &found->second : nullptr;
}

void ScarPages::for_each_page(const Units& area, ScarPlane plane,
                              const std::function<void(Place, const Image&)>& visit) const {
    if (area.empty()) return;
    const auto [first, last] = places_of(area, plane);
    for (auto at = pages_.lower_bound(first); at != pages_.end() && at->first <= last;) {
        const Place place = at->first;
        if (place.column < first.column || place.column > last.column) {
            at = pages_.lower_bound({plane, place.row + (place.column > last.column ? 1 : 0), first.column});
        } else {
            visit(place, at++->second);
        }
    }
}

std::span<Color> ScarPages::edit(Place place, IntRect part) {
    Image& page = pages_.find(place)->second;
    if (ImageAccess::data(page)->is_held() && std::ranges::count(busy_, std::optional{place}) == 0) {
        const std::optional<Place> idle = std::exchange(busy_[next_busy_++ % busy_.size()], place);
        if (const Image* other = idle ? find(*idle) : nullptr) free_spare_revisions(*other);
    }
    return page.edit(part);
}

void ScarPages::list_pages(const DrawList& scar, const Units& units) {
    const auto has = [&](Blend blend) { return std::ranges::count(scar.quads(), blend, &Quad::blend) != 0; };
    opened_.clear();
    for (const ScarPlane plane : {ScarPlane::stains, ScarPlane::colors}) {
        const bool adds =
            plane == ScarPlane::stains ? has(Blend::multiply) : has(Blend::normal) || has(Blend::additive);
        if (!adds && plane == ScarPlane::stains && !has(Blend::erase)) continue;
        const auto [first, last] = places_of(units, plane);
        for (Place place = first; place.row <= last.row; ++place.row) {
            for (place.column = first.column; place.column <= last.column; ++place.column) {
                const bool is_new = !pages_.contains(place);
                if (adds || !is_new) opened_.push_back({place, is_new, !adds});
            }
        }
    }
}

Status ScarPages::paint(const DrawList& scar, Assets& assets, const BeforeChange& before) {
    if (scar.quads().empty()) return {};
    constexpr double most = ScarLayer::max_distance;
    Area all = Area::nothing();
    for (const Quad& quad : scar.quads()) {
        const Area own = area_of_scar(quad);
        if (!Area{-most, -most, most, most}.contains(own))
            return {Code::limit, "the scar lies past `max_distance` from its layer"};
        all = all.joined(own);
    }
    if (std::max(all.right - all.left, all.bottom - all.top) > ScarLayer::max_scar_side)
        return {Code::limit, "the scar is larger than `max_scar_side`"};
    // A little wider, since the reach is worked out in floats.
    const Units units = Units::of(all.widened(0x1p-10));
    if (units.empty()) return {};
    list_pages(scar, units);
    if (pages_.size() + static_cast<std::size_t>(std::ranges::count(opened_, true, &Opened::is_new)) > most_pages_)
        return {Code::limit, "the scar needs pages past its layer's `max_bytes`"};

    // Should memory run out part way, the new pages must not stay.
    OnExit undo{[this] {
        for (const Opened& page : opened_) {
            if (page.is_new) pages_.erase(page.place);
        }
    }};
    for (auto& [place, is_new, only_clears, pixels] : opened_) {
        if (is_new) pages_.emplace(place, *assets.add_image(Bitmap{{side_with_rim, side_with_rim}}));
        before(place, find(place)->texture().bitmap, place.part_in(units), only_clears);
        pixels = edit(place, place.part_in(units));
    }
    undo.dismiss();
    for (const Opened& page : opened_) {
        for (Quad quad : scar.quads()) {
            quad.transform.x -= page.place.x();
            quad.transform.y -= page.place.y();
            quad.clip = PackedRect::of(page.place.part_in(units));
            paint_scar(quad, scar, page.place.plane, page.pixels, side_with_rim);
        }
    }
    return {};
}

void ScarPages::wipe(const Area& area, const BeforeChange& before) {
    const Units units = Units::of(area);
    opened_.clear();
    for (const ScarPlane plane : {ScarPlane::stains, ScarPlane::colors}) {
        for_each_page(units, plane, [&](Place place, const Image& page) {
            const IntRect part = place.part_in(units);
            before(place, page.texture().bitmap, part, true);
            const bool is_all = part.width == side_with_rim && part.height == side_with_rim;
            opened_.push_back({.place = place, .pixels = is_all ? std::span<Color>{} : edit(place, part)});
        });
    }
    for (const Opened& page : opened_) {
        const IntRect part = page.pixels.empty() ? IntRect{} : page.place.part_in(units);
        for (int y = part.y; y < part.y + part.height; ++y)
            std::fill_n(page.pixels.begin() + (y * side_with_rim + part.x), part.width, Color{});
        if (is_blank_page(page.pixels)) pages_.erase(page.place);
    }
}

}  // namespace tierline::detail
