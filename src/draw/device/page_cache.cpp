#include "draw/device/page_cache.hpp"

#include <utility>

#include "draw/assets/edit_log.hpp"

namespace tierline::detail {
namespace {

PageCache::Layout one_page(Size size) {
    return {{size.width, size.width}, {size.height, size.height}};
}

}  // namespace

PageCache::PageCache(TextureDevice& device, PassDrawer& passes, int max_side)
    : device_(device), passes_(passes), max_side_(max_side > 0 ? max_side : max_image_side) {}

void PageCache::begin() {
    walker_.begin([this](const Copy& copy) { destroy(copy); });
    lowered_.begin();
}

const ReadyList<PageCache::Copy>& PageCache::prepare(const DrawList& list) {
    return ready_ = walker_.prepare(list, *this);
}

bool PageCache::draws_pass(const Texture& target, Copy& copy) {
    const bool is_new = copy.target == 0 && copy.slots.empty();
    if (is_new && std::max(target.size.width, target.size.height) <= max_side_) {
        copy.layout = one_page(target.size);
        copy.target = passes_.create_target(target.size);
    }
    return copy.target != 0;
}

Status PageCache::draw_pass(const Texture& target, Copy& copy, const ReadyList<Copy>& ready) {
    ready_ = ready;
    const std::optional<Status> drawn = passes_.draw_pass(copy.target, target.size, *target.pass);
    if (!drawn) {
        passes_.destroy_target(std::exchange(copy.target, 0));
        return update(target, copy, std::nullopt);
    }
    Status status = *drawn;
    note_failure(status, ready.status);
    return status;
}

Status PageCache::update(const Texture& texture, Copy& copy, std::optional<std::uint64_t> /*held*/) {
    if (!texture.pass && texture.bitmap.pixels().empty()) {
        copy.layout = one_page(texture.size);
    } else if (copy.slots.empty()) {
        const auto axis = [&](int side) { return PageAxis{side, side <= max_side_ ? side : max_side_ - 2}; };
        copy.layout = {axis(texture.size.width), axis(texture.size.height)};
        copy.slots.resize(static_cast<std::size_t>(copy.layout.columns.count() * copy.layout.rows.count()) * 2);
    }
    // Each page is uploaded when it first shows.
    return texture.pass ? lowered_.prepare(texture).second : Status{};
}

Page PageCache::page(std::uint32_t texture, int column, int row, Filter filter) {
    Copy& copy = *ready_.copies[texture];
    const auto& [columns, rows] = copy.layout;
    const IntRect area{columns.first_stored(column), rows.first_stored(row), columns.stored(column), rows.stored(row)};
    const Texture& image = *ready_.list->textures()[texture];
    if (copy.slots.empty()) return {image.pass ? copy.target : image.native, area};

    const int number = row == 0 ? column : row * columns.count() + column;
    Slot& slot = copy.slots[static_cast<std::size_t>(number) * 2 + (filter == Filter::nearest ? 0 : 1)];
    if (slot.revision != image.revision) {
        if (slot.texture == 0) slot.texture = device_.create({area.width, area.height}, filter);
        if (slot.texture != 0) upload(slot, image, area);
    }
    return {slot.texture, area};
}

void PageCache::upload(Slot& slot, const Texture& texture, IntRect area) {
    const Bitmap& bitmap = texture.pass ? lowered_.prepare(texture).first->texture().bitmap : texture.bitmap;
    bool needs_all = false;
    for_each_change(texture, std::exchange(slot.revision, std::nullopt), [&](IntRect change) {
        const IntRect part = intersection(change, area);
        if (needs_all || part.empty()) return;
        const IntRect on_page{part.x - area.x, part.y - area.y, part.width, part.height};
        needs_all = part == area || !device_.update_part(slot.texture, on_page, pixels_of(bitmap, part));
    });
    if (needs_all) device_.update(slot.texture, {area.width, area.height}, pixels_of(bitmap, area));
    slot.revision = texture.revision;
}

const Color* PageCache::pixels_of(const Bitmap& bitmap, IntRect area) {
    if (area.width == bitmap.size().width) return &bitmap.at(area.x, area.y);
    page_pixels_.clear();
    for (int y = area.y; y < area.y + area.height; ++y) {
        const Color* row = &bitmap.at(area.x, y);
        page_pixels_.insert(page_pixels_.end(), row, row + area.width);
    }
    return page_pixels_.data();
}

void PageCache::destroy(const Copy& copy) {
    if (copy.target != 0) passes_.destroy_target(copy.target);
    for (const Slot& slot : copy.slots) {
        if (slot.texture != 0) device_.destroy(slot.texture);
    }
}

void PageCache::destroy_all() {
    walker_.clear([this](const Copy& copy) { destroy(copy); });
}

void PageCache::abandon() {
    walker_.clear([](const Copy&) {});
}

}  // namespace tierline::detail
