#include "scene/scars/scar_pages.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "core/memory.hpp"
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

std::array<ScarPages::Place, 2> ScarPages::places_of(const Units& area) {
    const auto page_at = [](double unit) { return floor_to_int(unit / side); };
    return {Place{page_at(area.top - 1), page_at(area.left - 1)}, Place{page_at(area.bottom), page_at(area.right)}};
}

template <class Map, class Visit>
void ScarPages::for_each_in(Map& pages, const Units& area, const Visit& visit) {
    if (area.empty()) return;
    const auto [first, last] = places_of(area);
    for (auto at = pages.lower_bound(first); at != pages.end() && at->first.row <= last.row;) {
        const Place place = at->first;
        if (place.column < first.column || place.column > last.column) {
            at = pages.lower_bound({place.row + (place.column > last.column ? 1 : 0), first.column});
        } else {
            visit(place, at++->second);
        }
    }
}

ScarPages::Page& ScarPages::touch(Place place, Assets& assets) {
    if (const auto found = pages_.find(place); found != pages_.end()) {
        by_age_.splice(by_age_.end(), by_age_, found->second.age);
        return found->second;
    }
    std::list<Place> age{place};
    const Image image = *assets.add_image(Bitmap{{side_with_rim, side_with_rim}});
    const Page blank{{image, {1, 1, side, side}}, {image, {0, 0, side_with_rim, side_with_rim}}, age.begin()};
    Page& page = pages_.emplace(place, blank).first->second;
    by_age_.splice(by_age_.end(), age);
    return page;
}

std::span<Color> ScarPages::edit(Place place, Page& page, IntRect part) {
    if (ImageAccess::data(page.frame.image)->is_held() && std::ranges::count(busy_, std::optional{place}) == 0) {
        if (const std::optional<Place> idle = std::exchange(busy_[next_busy_++ % busy_.size()], place)) {
            if (const auto found = pages_.find(*idle); found != pages_.end())
                free_spare_revisions(found->second.frame.image);
        }
    }
    return page.frame.image.edit(part);
}

void ScarPages::drop(Place place) {
    const auto found = pages_.find(place);
    by_age_.erase(found->second.age);
    pages_.erase(found);
}

void ScarPages::drop_blank_down_to(std::size_t count) {
    for (auto kept = by_age_.end(); pages_.size() > count;) {
        const Place place = *std::prev(kept);
        if (is_blank_page(pages_.find(place)->second.frame.image.texture().bitmap.pixels())) {
            drop(place);
        } else {
            --kept;
        }
    }
}

Status ScarPages::paint(const DrawList& scar, Assets& assets) {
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
    const auto [first, last] = places_of(units);
    const int count = (last.row - first.row + 1) * (last.column - first.column + 1);
    if (std::cmp_greater(count, most_pages_)) return {Code::limit, "the scar needs more than its layer's `max_bytes`"};

    opened_.clear();
    make_room(opened_, static_cast<std::size_t>(count));
    // Should memory run out part way, the new pages must not stay.
    OnExit undo{[this, before = pages_.size()] { drop_blank_down_to(before); }};
    const bool only_erases =
        std::ranges::all_of(scar.quads(), [](const Quad& quad) { return quad.blend == Blend::erase; });
    for (Place place = first; place.row <= last.row; ++place.row) {
        for (place.column = first.column; place.column <= last.column; ++place.column) {
            if (only_erases && !pages_.contains(place)) continue;
            opened_.push_back({place, edit(place, touch(place, assets), place.part_in(units))});
        }
    }
    undo.dismiss();

    for (const auto& [place, pixels] : opened_) {
        for (Quad quad : scar.quads()) {
            quad.transform.x -= place.x();
            quad.transform.y -= place.y();
            quad.clip = PackedRect::of(place.part_in(units));
            paint_scar(quad, scar.textures()[quad.texture]->bitmap, pixels, side_with_rim);
        }
    }
    while (pages_.size() > most_pages_) drop(by_age_.front());
    return {};
}

void ScarPages::wipe(const Area& area) {
    const Units units = Units::of(area);
    opened_.clear();
    for_each_in(pages_, units, [&](Place place, Page& page) {
        const IntRect part = place.part_in(units);
        const bool is_all = part.width == side_with_rim && part.height == side_with_rim;
        opened_.push_back({place, is_all ? std::span<Color>{} : edit(place, page, part)});
    });
    for (const auto& [place, pixels] : opened_) {
        const IntRect part = pixels.empty() ? IntRect{} : place.part_in(units);
        for (int y = part.y; y < part.y + part.height; ++y)
            std::fill_n(pixels.begin() + (y * side_with_rim + part.x), part.width, Color{});
        if (is_blank_page(pixels)) drop(place);
    }
}

void ScarPages::wipe_all() {
    pages_.clear();
    by_age_.clear();
}

void ScarPages::draw(Canvas& canvas) const {
    const View& view = canvas.view();
    // Under the mipmap filter, a page that is drawn small has a copy of its own, which cannot have the rim.
    const bool reads_rim =
        view.filter == Filter::linear || (view.filter == Filter::mipmap && view.zoom >= FrameCopies::least_scale);
    const Area needed = Area::of(Edges::of(canvas.needed_area())).widened(2);
    for_each_in(pages_, Units::of(needed), [&](Place place, const Page& page) {
        if (reads_rim) {
            canvas.place(page.rimmed, {1.0 * place.x(), 1.0 * place.y()}, white, Blend::normal, linear_inside_rim);
        } else {
            canvas.place(page.frame, {place.x() + 1.0, place.y() + 1.0});
        }
    });
}

}  // namespace tierline::detail
