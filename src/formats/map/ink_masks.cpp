#include "formats/map/ink_masks.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace tierline::detail {
namespace {

/// Stretches the frame to the mask. One whose pixels are not known is all ink.
void add_ink(InkMask& mask, const Frame& frame) {
    if (frame.source.empty()) return;
    const Bitmap& pixels = frame.image.texture().bitmap;
    const bool is_known =
        !pixels.pixels().empty() && frame.source.width <= mask.size.width && frame.source.height <= mask.size.height;
    auto cell = mask.inked.begin();
    for (int y = 0; y < mask.size.height; ++y) {
        const int row = frame.source.y + (2 * y + 1) * frame.source.height / (2 * mask.size.height);
        for (int x = 0; x < mask.size.width; ++x, ++cell) {
            const int column = frame.source.x + (2 * x + 1) * frame.source.width / (2 * mask.size.width);
            if (!is_known || pixels.at(column, row) != Color{}) *cell = 1;
        }
    }
}

}  // namespace

const InkMask& InkMasks::of(const Clip& clip) {
    const auto [entry, is_new] = masks_.try_emplace(&clip.frame(0));
    InkMask& mask = entry->second;
    if (!is_new) return mask;
    mask.size = {std::max(clip.frame(0).source.width, 1), std::max(clip.frame(0).source.height, 1)};
    const std::int64_t area = std::int64_t{mask.size.width} * mask.size.height;
    // Past this, all of it counts as ink.
    const bool is_affordable = area * static_cast<std::int64_t>(clip.frame_count()) <= pixels_left_;
    if (!is_affordable) mask.size = {1, 1};
    mask.inked.resize(is_affordable ? static_cast<std::size_t>(area) : 1, is_affordable ? 0 : 1);
    for (std::size_t index = 0; is_affordable && index < clip.frame_count(); ++index) {
        add_ink(mask, clip.frame(index));
        pixels_left_ -= area;
    }
    const Vec2 pixel{1 / static_cast<float>(mask.size.width), 1 / static_cast<float>(mask.size.height)};
    auto cell = mask.inked.begin();
    for (int y = 0; y < mask.size.height; ++y) {
        for (int x = 0; x < mask.size.width; ++x) {
            const Vec2 corner{static_cast<float>(x) * pixel.x - 0.5F, static_cast<float>(y) * pixel.y - 0.5F};
            if (*cell++ != 0) mask.bounds.add(Edges{corner.x, corner.y, corner.x + pixel.x, corner.y + pixel.y});
        }
    }
    return mask;
}

PlacedInk::PlacedInk(const InkMask& mask, const Transform& picture, float slack)
    : mask_(&mask), picture_(picture), slack_(slack), bounds_(edges_of(mask.bounds)) {}

Edges PlacedInk::edges_of(const Edges& shares) const {
    Edges edges;
    if (shares.empty()) return edges;
    const Vec2 centre{static_cast<float>(picture_.x), static_cast<float>(picture_.y)};
    for (const float across : {shares.left, shares.right}) {
        for (const float down : {shares.top, shares.bottom})
            edges.add(centre + picture_.across * across + picture_.down * down);
    }
    return {edges.left - slack_, edges.top - slack_, edges.right + slack_, edges.bottom + slack_};
}

bool PlacedInk::has_ink_at(double x, double y) const {
    const auto [centre_x, centre_y, across, down] = picture_;
    const double scale = 1 / (double{across.x} * down.y - double{across.y} * down.x);
    const double column = (((x - centre_x) * down.y - (y - centre_y) * down.x) * scale + 0.5) * mask_->size.width;
    const double row = (((y - centre_y) * across.x - (x - centre_x) * across.y) * scale + 0.5) * mask_->size.height;
    // On the line between two of its pixels, a renderer may take either.
    const auto pixels_near = [this](double place, int count, Vec2 side) {
        const double doubt = 1.0 / 32 + (slack_ > 0 ? double{slack_} * count / length(side) : 0);
        return std::pair{std::max(floor_to_int(place - doubt), 0), std::min(floor_to_int(place + doubt), count - 1)};
    };
    const auto [top, bottom] = pixels_near(row, mask_->size.height, down);
    const auto [left, right] = pixels_near(column, mask_->size.width, across);
    // A picture that is shrunk this far is not worth searching.
    constexpr int most_searched = 8;
    if (right - left > most_searched || bottom - top > most_searched) return left <= right && top <= bottom;
    for (int v = top; v <= bottom; ++v) {
        for (int u = left; u <= right; ++u) {
            if (mask_->inked[static_cast<std::size_t>(std::int64_t{v} * mask_->size.width + u)] != 0) return true;
        }
    }
    return false;
}

std::span<const std::uint8_t> PlacedInk::row(int y, int left, int right) const {
    const auto [width, height] = mask_->size;
    const double first = left - (picture_.x - width / 2.0);
    const double down = y - (picture_.y - height / 2.0);
    const bool is_plain = slack_ == 0 && picture_.across == Vec2{static_cast<float>(width), 0} &&
                          picture_.down == Vec2{0, static_cast<float>(height)} && first == std::floor(first) &&
                          down == std::floor(down);
    if (!is_plain || first < 0 || first + (right - left) > width || down < 0 || down >= height) return {};
    return std::span{mask_->inked}.subspan(static_cast<std::size_t>(down * width + first),
                                           static_cast<std::size_t>(right - left));
}

bool PlacedInk::overlaps(const PlacedInk& other, std::int64_t& work) const {
    if (!bounds_.overlaps(other.bounds_)) return false;
    const int left = floor_to_int(std::max(bounds_.left, other.bounds_.left));
    const int top = floor_to_int(std::max(bounds_.top, other.bounds_.top));
    const int right = ceil_to_int(std::min(bounds_.right, other.bounds_.right));
    const int bottom = ceil_to_int(std::min(bounds_.bottom, other.bounds_.bottom));
    constexpr double most_tried = 1 << 20U;
    if ((1.0 * right - left) * (1.0 * bottom - top) > most_tried) return true;
    for (int y = top; y < bottom; ++y) {
        const std::span<const std::uint8_t> own = row(y, left, right);
        if (const auto others = other.row(y, left, right); !own.empty() && !others.empty()) {
            constexpr int pixels_a_step = 16;
            work += 1 + (right - left) / pixels_a_step;
            int shared = 0;
            for (std::size_t x = 0; x < own.size(); ++x) shared |= own[x] & others[x];
            if (shared != 0) return true;
            continue;
        }
        work += right - left;
        for (int x = left; x < right; ++x) {
            if (has_ink_at(x + 0.5, y + 0.5) && other.has_ink_at(x + 0.5, y + 0.5)) return true;
        }
    }
    return false;
}

}  // namespace tierline::detail
