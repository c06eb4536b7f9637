#include "scene/frame/list_writer.hpp"

#include <algorithm>
#include <utility>

namespace tierline::detail {
namespace {

Slice slice_of(std::uint32_t index) {
    return {index};
}
Slice slice_of(const Slice& slice) {
    return slice;
}

}  // namespace

ListWriter::ListWriter(const Stage& stage, OverlayWriter& overlays)
    : stage_(stage), overlays_(overlays), list_(stage.maker().list()), start_(ListAccess::size(list_)) {}

void ListWriter::write(const LayerItems& items, std::span<const std::uint32_t> order) {
    // In a sorted layer over the background, the first thing that moves would end that at a new place in each frame.
    if (ListAccess::size(list_) == background_ && (items.sort() == Sort::by_creation || background_ == 0)) {
        const auto moving =
            std::ranges::find_if(order, [&](std::uint32_t index) { return !items.items()[index].has(is_static); });
        notes_static_ = false;
        order = order.subspan(write_plain(items, std::span{order.begin(), moving}));
        background_ = list_.markers().empty() ? ListAccess::size(list_) : list_.markers()[0].quads_before;
        const Viewing& viewing = stage_.viewing();
        if (background_ != 0)
            ListAccess::set_background(
                list_, {background_, viewing.camera.origin.x, viewing.camera.origin.y, viewing.view->zoom});
        notes_static_ = background_ != 0;
    }
    write_items(items, order);
}

void ListWriter::write(const LayerItems& items, std::span<const Slice> order) {
    write_items(items, order);
}

template <class Step>
void ListWriter::write_items(const LayerItems& items, std::span<const Step> order) {
    for (order = order.subspan(write_plain(items, order)); !order.empty();) {
        const Slice slice = slice_of(order[0]);
        const Item& item = items.items()[slice.index];
        const Slice next = slice_of(order[std::min<std::size_t>(1, order.size() - 1)]);
        const bool goes_on = order.size() > 1 && items.items()[next.index].is_one_object_with(item) &&
                             next.left == slice.left && next.right == slice.right &&
                             is_retouched(items.entries(next.index));
        const std::size_t first = ListAccess::size(list_);
        overlays_.write(items, slice, goes_on);
        if (notes_static_ && item.has(is_static) && !item.has(over_shade) && !is_retouched(items.entries(slice.index)))
            note_static(first, ListAccess::size(list_));
        order = order.subspan(1 + write_plain(items, order.subspan(1)));
    }
}

template <class Step>
std::size_t ListWriter::write_plain(const LayerItems& items, std::span<const Step> order) {
    if (overlays_.needs_all()) return 0;
    InstanceList& instances = ListAccess::instances(list_);
    const std::vector<Quad>& plain = ListAccess::quads(list_);
    const unsigned needed = overlays_.needed_flags();
    const unsigned noted = notes_static_ ? unsigned{is_static} : 0U;
    const bool has_retouches = !stage_.retouches().empty();

    Instance* next = nullptr;  // Until there is an instance to add.
    std::size_t committed = ListAccess::size(list_);
    std::size_t size = committed;
    const auto commit = [&] {
        if (next != nullptr) instances.commit(std::exchange(next, nullptr), size - committed);
    };
    const LayerItems::Reader layer = items.reader();
    const Step* step = order.data();
    for (const Step* end = step + order.size(); step != end; ++step) {
        const Slice slice = slice_of(*step);
        const std::uint64_t tag = layer.items[slice.index].tag;
        const std::span<const Entry> entries = layer.entries_of(slice.index);
        if ((tag & needed) != 0 || !slice.is_whole() || (has_retouches && is_retouched(entries))) [[unlikely]]
            break;
        const std::size_t first = size;
        for (const Entry& entry : entries) {
            if (entry.is_sprite != 0) [[likely]] {
                if (next == nullptr) [[unlikely]]
                    next = instances.reserve(items.entry_count(), plain.size());
                size += entry.sprite.frame.quad_count();
                *next++ = entry.sprite;
                continue;
            }
            commit();
            write(entry.run);
            size = committed = ListAccess::size(list_);
        }
        if ((tag & noted) != 0) note_static(first, size);
    }
    commit();
    return static_cast<std::size_t>(step - order.data());
}

TIERLINE_NOINLINE bool ListWriter::is_retouched(std::span<const Entry> entries) const {
    return std::ranges::any_of(entries, [this](const Entry& entry) { return stage_.retouches().touch(entry.slot); });
}

TIERLINE_NOINLINE void ListWriter::write(const QuadRun& run) {
    std::uint32_t next = run.first_quad;
    const auto add_up_to = [&](std::uint32_t end) {
        if (next != end)
            ListAccess::instances(list_).add_staged(std::exchange(next, end), end, ListAccess::quads(list_).size());
    };
    for (const Marker& marker : stage_.markers().subspan(run.first_marker, run.end_marker - run.first_marker)) {
        add_up_to(static_cast<std::uint32_t>(marker.quads_before));
        list_.add(marker);
    }
    add_up_to(run.end_quad);
}

TIERLINE_NOINLINE void ListWriter::note_static(std::size_t first_quad, std::size_t end_quad) {
    std::vector<std::uint32_t>& noted = ListAccess::static_quads(list_);
    for (std::size_t quad = first_quad; quad < end_quad; ++quad) noted.push_back(static_cast<std::uint32_t>(quad));
}

}  // namespace tierline::detail
