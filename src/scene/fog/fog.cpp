#include <tierline/fog.hpp>

#include <algorithm>
#include <array>
#include <mutex>
#include <utility>

#include "core/refusal.hpp"
#include "draw/assets/edit_log.hpp"
#include "scene/fog/fog_access.hpp"

namespace tierline {

using detail::FogAccess;

namespace {

constexpr unsigned block_side = 4;
/// The blocks that are known at one time are a square with this side, which repeats over the fog.
constexpr unsigned known_side = 32;

}  // namespace

/// The picture of the cells. It is painted when a draw first needs it, so that many reveals make one revision.
struct Fog::Shade {
    std::mutex painting;  ///< The first of several draws paints, and the others wait.
    Image image;
    std::vector<Stretch> unpainted;
    bool any_unpainted = false;
};

Fog::Fog() : shade_(std::make_unique<Shade>()) {}
Fog::Fog(Fog&&) noexcept = default;
Fog& Fog::operator=(Fog&&) noexcept = default;
Fog::~Fog() = default;

const Image& FogAccess::shade(const Fog& fog) {
    auto& [painting, image, unpainted, any_unpainted] = *fog.shade_;
    const std::scoped_lock lock{painting};
    if (!any_unpainted) return image;
    const std::array<Color, 3> colors{fog.options_.unseen, fog.options_.remembered, Color{}};
    const auto color_of = [&](Sight sight) { return colors[static_cast<std::size_t>(sight)]; };
    const auto width = static_cast<std::size_t>(fog.cells_.width);
    const auto cells_of = [&](std::size_t row) { return std::span{fog.sight_}.subspan(row * width, width); };
    // The picture has a border of one pixel.
    const auto start_of = [&](std::size_t row) { return (row + 1) * (width + 2) + 1; };

    IntRect changed;
    for (std::size_t row = 0; row < unpainted.size(); ++row) {
        const std::span cells = cells_of(row);
        const std::span painted = image.texture().bitmap.pixels().subspan(start_of(row), width);
        auto& [first, end] = unpainted[row];
        while (first < end && color_of(cells[first]) == painted[first]) ++first;
        while (first < end && color_of(cells[end - 1U]) == painted[end - 1U]) --end;
        if (first >= end) {
            unpainted[row] = {};
            continue;
        }
        const IntRect part{first + 1, static_cast<int>(row) + 1, end - first, 1};
        changed = changed.empty() ? part : detail::box_around(changed, part);
    }
    const std::span<Color> edited = changed.empty() ? std::span<Color>{} : image.edit(changed);
    for (std::size_t row = 0; !edited.empty() && row < unpainted.size(); ++row) {
        const auto [first, end] = std::exchange(unpainted[row], {});
        if (first >= end) continue;
        std::ranges::transform(cells_of(row).subspan(first, std::size_t{end} - first), &edited[start_of(row) + first],
                               color_of);
    }
    any_unpainted = false;
    return image;
}

Result<Fog> Fog::make(Assets& assets, const FogOptions& options) {
    const bool has_area = detail::finite(options.area) && options.area.width > 0 && options.area.height > 0 &&
                          detail::finite(options.cell_size) && options.cell_size > 0;
    if (!has_area) return Error{Code::invalid, "fog needs an area and a cell size that are finite and above zero"};
    Fog fog;
    fog.options_ = options;
    fog.cells_ = {detail::ceil_to_int(double{options.area.width} / options.cell_size),
                  detail::ceil_to_int(double{options.area.height} / options.cell_size)};
    if (std::max(fog.cells_.width, fog.cells_.height) > 4096) {
        return Error{Code::limit, "the fog is past 4096 cells a side: make its cells larger"};
    }
    fog.sight_.resize(static_cast<std::size_t>(fog.cells_.width) * static_cast<std::size_t>(fog.cells_.height));
    fog.in_sight_.resize(static_cast<std::size_t>(fog.cells_.height));
    fog.known_.resize(std::size_t{known_side} * known_side);
    fog.shade_->unpainted = fog.in_sight_;
    Result<Image> shade = assets.add_image(Bitmap{{fog.cells_.width + 2, fog.cells_.height + 2}, options.unseen});
    if (!shade) return shade.error();
    fog.shade_->image = *std::move(shade);
    return fog;
}

Status Fog::reveal(Vec3 centre, float radius) {
    if (!detail::finite(centre)) return detail::invalid("`centre` is not finite");
    if (!(radius >= 0)) return detail::invalid("`radius` is negative or NaN");
    const auto [x, y] = FogAccess::in_cells(*this, centre);
    const double reach = double{radius} / options_.cell_size;
    // An army's circles overlap, so most of them are visible already.
    if (is_known_visible(x, y, reach)) return {};
    const int last_row = std::min(detail::floor_to_int(y + reach - 0.5), cells_.height - 1);
    for (int row = std::max(detail::ceil_to_int(y - reach - 0.5), 0); row <= last_row; ++row) {
        const double off = row + 0.5 - y;
        const double half = std::sqrt(std::max(reach * reach - off * off, 0.0));
        const int first = std::max(detail::ceil_to_int(x - half - 0.5), 0);
        const int last = std::min(detail::floor_to_int(x + half - 0.5), cells_.width - 1);
        if (first <= last) fill(row, first, last + 1, Sight::visible);
    }
    return {};
}

bool Fog::is_known_visible(double x, double y, double reach) {
    if (!(x >= 0 && y >= 0 && x < cells_.width && y < cells_.height && reach < 4096)) return false;
    const unsigned column = static_cast<unsigned>(x) / block_side;
    const unsigned row = static_cast<unsigned>(y) / block_side;
    InSight& known = known_[row % known_side * known_side + column % known_side];
    const std::uint32_t block = row << 16U | column;
    if (known.round == round_ && known.block == block && reach <= known.margin) return true;

    const int margin = detail::ceil_to_int(reach);
    const int side = int{block_side} + 2 * margin;
    const IntRect around = intersection(
        {static_cast<int>(column * block_side) - margin, static_cast<int>(row * block_side) - margin, side, side},
        {0, 0, cells_.width, cells_.height});
    for (int line = around.y; line < around.y + around.height; ++line) {
        const Sight* first = &sight_[static_cast<std::size_t>(line * cells_.width + around.x)];
        if (std::any_of(first, first + around.width, [](Sight sight) { return sight != Sight::visible; })) return false;
    }
    known = {round_, block, static_cast<float>(margin)};
    return true;
}

void Fog::fill(int row, int first, int end, Sight sight) {
    if (sight != Sight::visible) ++round_;
    std::fill_n(sight_.begin() + std::ptrdiff_t{row} * cells_.width + first, end - first, sight);
    const Stretch cells{static_cast<std::uint16_t>(first), static_cast<std::uint16_t>(end)};
    if (sight == Sight::visible) in_sight_[static_cast<std::size_t>(row)].add(cells);
    shade_->unpainted[static_cast<std::size_t>(row)].add(cells);
    shade_->any_unpainted = true;
}

void Fog::Stretch::add(Stretch other) {
    first = std::min(first, other.first);
    end = std::max(end, other.end);
}

void Fog::dim() {
    ++round_;
    for (std::size_t row = 0; row < in_sight_.size(); ++row) {
        const Stretch cells = std::exchange(in_sight_[row], {});
        Sight* start = &sight_[row * static_cast<std::size_t>(cells_.width)];
        for (std::size_t at = cells.first; at < cells.end; ++at) start[at] = std::min(start[at], Sight::remembered);
        shade_->unpainted[row].add(cells);
        shade_->any_unpainted = true;
    }
}

void Fog::set(Vec3 point, Sight sight) {
    const std::optional<std::size_t> index = FogAccess::index_at(*this, point);
    if (!index) return;
    const int column = static_cast<int>(*index) % cells_.width;
    fill(static_cast<int>(*index) / cells_.width, column, column + 1, std::min(sight, Sight::visible));
}

Status Fog::set_sights(std::span<const Sight> grid) {
    if (grid.size() != sight_.size()) return detail::invalid("`grid` does not have one value for each cell");
    if (std::ranges::max(grid) > Sight::visible) return detail::invalid("`grid` holds a value that is no Sight");
    if (grid.data() != sight_.data()) std::ranges::copy(grid, sight_.begin());
    note_all_changed();
    return {};
}

Status Fog::share(const Fog& ally) {
    if (ally.options_.area != options_.area || ally.options_.cell_size != options_.cell_size)
        return detail::invalid("`ally` has another area or cell size");
    std::ranges::transform(sight_, ally.sight_, sight_.begin(), [](Sight a, Sight b) { return std::max(a, b); });
    note_all_changed();
    return {};
}

void Fog::note_all_changed() {
    ++round_;
    const Stretch whole_row{0, static_cast<std::uint16_t>(cells_.width)};
    std::ranges::fill(in_sight_, whole_row);
    std::ranges::fill(shade_->unpainted, whole_row);
    shade_->any_unpainted = true;
}

Sight Fog::at(Vec3 point) const {
    const auto index = FogAccess::index_at(*this, point);
    return index ? sight_[*index] : Sight::unseen;
}

}  // namespace tierline
