#include "scene/fog/fog_state.hpp"

#include <array>
#include <span>
#include <utility>

#include "core/math.hpp"
#include "draw/assets/edit_log.hpp"

namespace tierline::detail {
namespace {

/// Calls `visit(index)` for each cell that an area overlaps.
template <class Visit>
void for_each_cell_in(const FogState& fog, const Edges& area, const Visit& visit) {
    const Point low = fog.in_cells({area.left, area.top});
    const Point high = fog.in_cells({area.right, area.bottom});
    const int left = floor_to_int(low.x);
    const int top = floor_to_int(low.y);
    const int last_column = std::min(std::max(ceil_to_int(high.x) - 1, left), fog.cells.width - 1);
    const int last_row = std::min(std::max(ceil_to_int(high.y) - 1, top), fog.cells.height - 1);
    for (int row = std::max(top, 0); row <= last_row; ++row) {
        for (int column = std::max(left, 0); column <= last_column; ++column)
            visit(index_in_rows(column, row, fog.cells.width));
    }
}

/// A few areas around all that has changed, so that what lies between distant changes is not uploaded.
class ChangedAreas {
public:
    void add(IntRect part) {
        constexpr std::int64_t cost_of_an_upload = 2048;  // In pixels.
        const std::span known{areas_.data(), count_};
        const auto growth = [&](IntRect area) { return pixels_in(box_around(area, part)) - pixels_in(area); };
        const auto closest = std::ranges::min_element(known, {}, growth);
        if (count_ < areas_.size() && (known.empty() || growth(*closest) > cost_of_an_upload)) {
            areas_[count_++] = part;
        } else {
            *closest = box_around(*closest, part);
        }
    }
    [[nodiscard]] std::span<const IntRect> all() const { return {areas_.data(), count_}; }

private:
    std::array<IntRect, most_unseen_edits> areas_;
    std::size_t count_ = 0;
};

}  // namespace

Sight FogState::best_in(const Edges& area) const {
    Sight best = Sight::unseen;
    for_each_cell_in(*this, area, [&](std::size_t cell) { best = std::max(best, sight[cell]); });
    return best;
}

std::uint32_t FogState::take_stamp() {
    if (seen_at.empty()) seen_at.resize(sight.size());
    if (std::exchange(round_of_stamp, round) != round) ++last_stamp;
    return last_stamp;
}

bool FogState::has_seen(const Edges& area, std::uint32_t stamp) const {
    bool seen = false;
    for_each_cell_in(*this, area,
                     [&](std::size_t cell) { seen = seen || sight[cell] == Sight::visible || seen_at[cell] >= stamp; });
    return seen;
}

void FogState::note_loss(std::size_t first, std::size_t end) {
    const std::span some = std::span{sight}.subspan(first, end - first);
    if (std::ranges::find(some, Sight::visible) == some.end()) return;
    ++round;
    for (std::size_t cell = first; !seen_at.empty() && cell < end; ++cell)
        seen_at[cell] = sight[cell] == Sight::visible ? last_stamp : seen_at[cell];
}

const Image& FogState::shade() {
    const std::scoped_lock lock{mutex};
    if (!any_unpainted) return image;
    const std::array<Color, 3> colors{options.unseen, options.remembered, Color{}};
    const auto color_of = [&](Sight own) { return colors[static_cast<std::size_t>(own)]; };
    const auto width = static_cast<std::size_t>(cells.width);
    const auto cells_of = [&](std::size_t row) { return std::span{sight}.subspan(row * width, width); };
    // The picture has a border of one pixel.
    const auto start_of = [&](std::size_t row) { return (row + 1) * (width + 2) + 1; };

    ChangedAreas changed;
    for (std::size_t row = 0; row < unpainted.size(); ++row) {
        const std::span line = cells_of(row);
        const std::span painted = image.texture().bitmap.pixels().subspan(start_of(row), width);
        auto& [first, end] = unpainted[row];
        while (first < end && color_of(line[first]) == painted[first]) ++first;
        while (first < end && color_of(line[end - 1U]) == painted[end - 1U]) --end;
        if (first >= end) {
            unpainted[row] = {};
            continue;
        }
        // Two scouts may share a row, so it goes piece by piece.
        constexpr std::size_t piece = 64;
        for (std::size_t at = first; at < end;) {
            const std::size_t limit = std::min<std::size_t>(at + piece, end);
            std::size_t last = limit - 1;
            while (color_of(line[last]) == painted[last]) --last;
            changed.add({static_cast<int>(at) + 1, static_cast<int>(row) + 1, static_cast<int>(last + 1 - at), 1});
            for (at = limit; at < end && color_of(line[at]) == painted[at];) ++at;
        }
    }
    std::span<Color> edited;
    for (const IntRect area : changed.all()) edited = image.edit(area);
    for (std::size_t row = 0; !edited.empty() && row < unpainted.size(); ++row) {
        const auto [first, end] = std::exchange(unpainted[row], {});
        if (first >= end) continue;
        std::ranges::transform(cells_of(row).subspan(first, std::size_t{end} - first), &edited[start_of(row) + first],
                               color_of);
    }
    any_unpainted = false;
    return image;
}

}  // namespace tierline::detail
