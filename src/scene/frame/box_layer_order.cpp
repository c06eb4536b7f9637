#include "scene/frame/box_layer_order.hpp"

#include <algorithm>
#include <cmath>

#include "draw/reference/raster.hpp"

namespace tierline::detail {

std::size_t BoxLayerOrder::sort(const LayerItems& items, std::span<const std::uint32_t> by_age, const Viewing& viewing,
                                const Area& well_inside, std::vector<Slice>& slices) {
    list_objects(items, by_age, viewing, well_inside);
    if (!std::ranges::all_of(objects_, &Object::shows)) drop_loose_objects();

    const auto column = [&](float x) {
        if (std::isinf(x)) return static_cast<std::int16_t>(x < 0 ? 0 : max_image_side);
        const int pixel = first_pixel_from(viewing.camera.to_pixel({x, 0}).x);
        return static_cast<std::int16_t>(std::clamp(pixel, 0, max_image_side));
    };
    const std::span<const BoxSlice> sorted = orderer_.sort(boxes_, pictures_);
    for (const auto& [box, left, right] : sorted) {
        const Object& object = objects_[box];
        for (const std::uint32_t index : by_age.subspan(object.first, object.end - object.first)) {
            if (items.entries(index).empty()) continue;
            slices.push_back({index, column(left), column(right), std::isinf(left)});
        }
    }
    return sorted.size() - boxes_.size();
}

void BoxLayerOrder::join_tied_pictures(LayerItems& items, std::span<const std::uint32_t> by_age) {
    orderer_.for_each_component([&](std::span<const std::uint32_t> component) {
        const auto for_each_member = [&](const auto& visit) {
            for (const std::uint32_t object : component) {
                for (std::uint32_t at = objects_[object].first; at < objects_[object].end; ++at) visit(by_age[at]);
            }
        };
        Edges all;
        for_each_member([&](std::uint32_t index) { all.add(items.box_data(index).picture); });
        for_each_member([&](std::uint32_t index) { items.box_data(index).picture = all; });
    });
}

void BoxLayerOrder::list_objects(const LayerItems& items, std::span<const std::uint32_t> by_age, const Viewing& viewing,
                                 const Area& well_inside) {
    objects_.clear();
    boxes_.clear();
    pictures_.clear();
    make_room(objects_, by_age.size());
    make_room(boxes_, by_age.size());
    make_room(pictures_, by_age.size());
    const Point origin = viewing.camera.origin;
    const Point scale{1 / viewing.camera.zoom, 1 / (viewing.camera.zoom * viewing.projection.k())};
    for (std::uint32_t at = 0; at < by_age.size();) {
        const std::uint32_t first = by_age[at];
        Object object{at, at, false, true};
        Edges pixels;
        for (; at < by_age.size() && items.items()[by_age[at]].is_one_object_with(items.items()[first]); ++at) {
            const std::uint32_t member = by_age[at];
            pixels.add(items.box_data(member).picture);
            object.shows = object.shows || !items.entries(member).empty();
            object.may_tie = object.may_tie && items.items()[member].has(is_static);
        }
        object.end = at;
        object.may_tie = object.may_tie && !well_inside.contains(Area::of(pixels));
        objects_.push_back(object);
        boxes_.push_back(items.box_data(first).box);
        pictures_.push_back({static_cast<float>((pixels.left - origin.x) * scale.x),
                             static_cast<float>((pixels.top - origin.y) * scale.y),
                             static_cast<float>((pixels.right - pixels.left) * scale.x),
                             static_cast<float>((pixels.bottom - pixels.top) * scale.y)});
    }
}

void BoxLayerOrder::drop_loose_objects() {
    tying_.clear();
    tying_boxes_.clear();
    tying_pictures_.clear();
    for (std::uint32_t index = 0; index < objects_.size(); ++index) {
        if (!objects_[index].may_tie) continue;
        tying_.push_back(index);
        tying_boxes_.push_back(boxes_[index]);
        tying_pictures_.push_back(pictures_[index]);
    }
    orderer_.find_components(tying_boxes_, tying_pictures_);
    orderer_.for_each_component([this](std::span<const std::uint32_t> component) {
        const bool shows =
            std::ranges::any_of(component, [this](std::uint32_t member) { return objects_[tying_[member]].shows; });
        for (const std::uint32_t member : component) objects_[tying_[member]].shows = shows;
    });

    std::size_t kept = 0;
    for (std::size_t index = 0; index < objects_.size(); ++index) {
        if (!objects_[index].shows) continue;
        objects_[kept] = objects_[index];
        boxes_[kept] = boxes_[index];
        pictures_[kept++] = pictures_[index];
    }
    objects_.resize(kept);
    boxes_.resize(kept);
    pictures_.resize(kept);
}

}  // namespace tierline::detail
