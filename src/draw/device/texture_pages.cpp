#include "draw/device/texture_pages.hpp"

#include <algorithm>
#include <functional>
#include <iterator>

#include "draw/assets/edit_log.hpp"
#include "draw/device/device.hpp"

namespace tierline::detail {
namespace {

constexpr int smallest_page_side = 256;
constexpr int frames_between_compactions = 16;
/// The linear filter reads two pixels each way.
constexpr Size white_size{2, 2};
constexpr std::array<Color, 4> white_pixels{white, white, white, white};

std::int64_t capacity_of(const SharedPage& page) {
    return pixels_in(whole_of(page.packer.page()));
}

}  // namespace

TexturePages::TexturePages(FrameData& frame, int max_side, bool uploads_parts)
    : frame_(frame), side_(lower_limit(max_side, largest_side)), uploads_parts_(uploads_parts) {}

void TexturePages::request(Spot& spot) {
    // Whatever is larger leaves little room to share.
    if (std::max(spot.area.width, spot.area.height) <= side_ && pixels_in(spot.area) * 4 <= std::int64_t{side_} * side_)
        requests_.push_back(&spot);
}

void TexturePages::place() {
    frames_to_compaction_ = std::max(frames_to_compaction_ - 1, 0);
    for (auto next = pages_.begin(); next != pages_.end();) {
        const auto page = next++;
        const bool can_shrink = page->packer.page().width > smallest_page_side;
        if (page->spots.empty() || (can_shrink && page->pixels_used * 16 < capacity_of(*page))) dissolve(page);
    }
    if (requests_.empty()) return;

    const auto has_free_pixels = [this](const SharedPage& page) {
        return (page.pixels_used + pixels_in(requests_.back()->area)) * 8 <= capacity_of(page) * 7;
    };
    const auto sort = [this] {
        std::ranges::stable_sort(requests_, std::greater{}, [](const Spot* spot) { return spot->area.height; });
    };
    sort();
    if (!pages_.empty()) fill(pages_.front());
    // A second page splits batches, so the first is worth compacting, but not in every frame.
    if (!requests_.empty() && !pages_.empty() && frames_to_compaction_ == 0 && has_free_pixels(pages_.front())) {
        frames_to_compaction_ = frames_between_compactions;
        for (SharedPage& page : pages_) compact(page);
        sort();
    }
    for (SharedPage& page : pages_) fill(page);
    if (requests_.empty()) return;

    for (auto next = pages_.begin(); next != pages_.end();) {
        const auto page = next++;
        if (page->packer.page().height < side_ || page->pixels_used * 3 < capacity_of(*page)) dissolve(page);
    }
    sort();
    std::vector<Spot*> later;
    if (!size_for_requests()) {
        const auto in_targets = std::ranges::stable_partition(requests_, std::logical_not{}, &Spot::only_in_target);
        later.assign(in_targets.begin(), in_targets.end());
        requests_.erase(in_targets.begin(), in_targets.end());
    }
    add_pages();
    requests_ = std::move(later);
    add_pages();
}

void TexturePages::add_pages() {
    while (!requests_.empty()) {
        SharedPage& page =
            pages_.emplace_back(SharedPage{ShelfPacker{size_for_requests().value_or(Size{side_, side_})}});
        fill(page);
        page.white = page.packer.take(white_size);
        page.as_first_filled = page.packer;
        for (Spot* spot : page.spots) spot->came_later = false;
    }
}

void TexturePages::fill(SharedPage& page) {
    std::erase_if(requests_, [&](Spot* spot) { return put(*spot, page); });
}

bool TexturePages::put(Spot& spot, SharedPage& page) {
    const Size size{spot.area.width, spot.area.height};
    const auto waste = [&](IntRect room) {
        return room.width >= size.width && room.height >= size.height ? pixels_in(room) - pixels_in(spot.area)
                                                                      : INT64_MAX;
    };
    const auto vacant = std::ranges::min_element(page.vacant, {}, waste);
    const std::int64_t least_waste = vacant != page.vacant.end() ? waste(*vacant) : INT64_MAX;
    std::optional<IntRect> room = least_waste > pixels_in(spot.area) ? page.packer.take(size) : std::nullopt;
    if (!room && least_waste != INT64_MAX) {
        room = std::exchange(*vacant, page.vacant.back());
        page.vacant.pop_back();
    }
    if (!room) return false;
    spot = {&page, page.spots.size(), {room->x, room->y, size.width, size.height}, *room, spot.only_in_target, true};
    page.spots.push_back(&spot);
    page.pixels_used += pixels_in(spot.area);
    return true;
}

void TexturePages::compact(SharedPage& page) {
    for (std::size_t index = page.spots.size(); index-- > 0;) {
        Spot& spot = *page.spots[index];
        if (!spot.came_later) continue;
        const bool only_in_target = spot.only_in_target;
        release(spot);
        spot.only_in_target = only_in_target;
        requests_.push_back(&spot);
    }
    page.vacant.clear();
    page.packer = page.as_first_filled;
}

void TexturePages::dissolve(std::list<SharedPage>::iterator page) {
    requests_.insert(requests_.end(), page->spots.begin(), page->spots.end());
    for (TextureId& texture : page->textures) frame_.destroy(texture);
    pages_.erase(page);
}

std::optional<Size> TexturePages::size_for_requests() const {
    std::int64_t pixels = 0;
    for (const Spot* spot : requests_) pixels += pixels_in(spot->area);
    const int first = std::min(smallest_page_side, side_);
    Size size{first, first};
    while (true) {
        ShelfPacker trial{size};
        const auto fits = [&](const Spot* spot) {
            return trial.take({spot->area.width, spot->area.height}).has_value();
        };
        if (pixels * 5 <= pixels_in(whole_of(size)) * 4 && std::ranges::all_of(requests_, fits)) return size;
        if (size.height == side_) return std::nullopt;
        int& side = size.width == size.height ? size.width : size.height;
        side = std::min(side * 2, side_);
    }
}

void TexturePages::release(Spot& spot) {
    for (TextureId& texture : spot.own) frame_.destroy(texture);
    if (SharedPage* page = spot.page) {
        page->spots[spot.index] = page->spots.back();
        page->spots[spot.index]->index = spot.index;
        page->spots.pop_back();
        page->vacant.push_back(spot.room);
        page->pixels_used -= pixels_in(spot.area);
    }
    spot = {.area = {0, 0, spot.area.width, spot.area.height}};
}

TextureId TexturePages::texture_of(Spot& spot, Filter filter) {
    TextureId& texture = (spot.page != nullptr ? spot.page->textures : spot.own)[filter_index(filter)];
    if (texture == 0) {
        const Size size = spot.page != nullptr ? spot.page->packer.page() : Size{spot.area.width, spot.area.height};
        texture = frame_.create({.size = size, .filter = filter});
    }
    return texture;
}

void TexturePages::upload(Spot& spot, Filter filter, Upload part) {
    part.texture = texture_of(spot, filter);
    part.area.x += spot.area.x;
    part.area.y += spot.area.y;
    if (spot.page != nullptr) {
        upload(*spot.page, filter, part);
    } else {
        frame_.uploads.push_back(part);
    }
}

void TexturePages::upload(SharedPage& page, Filter filter, Upload part) {
    if (uploads_parts_) {
        frame_.uploads.push_back(part);
        return;
    }
    if (page.pixels.pixels().empty()) page.pixels = Bitmap{page.packer.page()};
    copy_upload(part, &page.pixels.at(part.area.x, part.area.y), page.pixels.size().width);
    page.is_changed[filter_index(filter)] = true;
}

std::optional<Vec2> TexturePages::white_of(SharedPage& page, Filter filter) {
    if (!page.white) return std::nullopt;
    if (!std::exchange(page.has_white[filter_index(filter)], true))
        upload(page, filter, {page.textures[filter_index(filter)], *page.white, white_pixels.data(), white_size.width});
    const Size size = page.packer.page();
    return Vec2{static_cast<float>(page.white->x + 1) / static_cast<float>(size.width),
                static_cast<float>(page.white->y + 1) / static_cast<float>(size.height)};
}

void TexturePages::finish() {
    for (SharedPage& page : pages_) {
        for (std::size_t filter = 0; filter < page.textures.size(); ++filter) {
            if (!std::exchange(page.is_changed[filter], false)) continue;
            const Size size = page.pixels.size();
            frame_.uploads.push_back({page.textures[filter], whole_of(size), page.pixels.pixels().data(), size.width});
        }
    }
}

}  // namespace tierline::detail
