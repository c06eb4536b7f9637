#include <tierline/fog.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/math.hpp"
#include "core/refusal.hpp"
#include "draw/assets/image_data.hpp"
#include "scene/fog/fog_state.hpp"

namespace tierline {

using detail::FogState;

namespace {

constexpr unsigned block_side = 4;
/// The blocks that are known at one time are a square with this side, which repeats over the fog.
constexpr unsigned known_side = 32;

/// Whether it can tell quickly that all cells within `reach` cells of a point, which is in cells, are visible.
bool is_known_visible(FogState& fog, double x, double y, double reach) {
    const bool is_inside = x >= 0 && y >= 0 && x < fog.cells.width && y < fog.cells.height && reach < 4096;
    if (!is_inside) return false;
    const unsigned column = static_cast<unsigned>(x) / block_side;
    const unsigned row = static_cast<unsigned>(y) / block_side;
    FogState::InSight& known = fog.known[row % known_side * known_side + column % known_side];
    const std::uint32_t block = row << 16U | column;
    if (known.round == fog.round && known.block == block && reach <= known.margin) return true;
    const int margin = detail::ceil_to_int(reach);
    const int side = int{block_side} + 2 * margin;
    const IntRect around = intersection(
        {static_cast<int>(column * block_side) - margin, static_cast<int>(row * block_side) - margin, side, side},
        {0, 0, fog.cells.width, fog.cells.height});
    for (int line = around.y; line < around.y + around.height; ++line) {
        const Sight* first = &fog.sight[detail::index_in_rows(around.x, line, fog.cells.width)];
        if (std::any_of(first, first + around.width, [](Sight sight) { return sight != Sight::visible; })) return false;
    }
    known = {fog.round, block, static_cast<float>(margin)};
    return true;
}

void fill_cells(FogState& fog, int row, int first, int end, Sight sight) {
    std::fill_n(fog.sight.begin() + std::ptrdiff_t{row} * fog.cells.width + first, end - first, sight);
    const FogState::Stretch cells{static_cast<std::uint16_t>(first), static_cast<std::uint16_t>(end)};
    if (sight == Sight::visible) fog.in_sight[static_cast<std::size_t>(row)].add(cells);
    fog.unpainted[static_cast<std::size_t>(row)].add(cells);
    fog.any_unpainted = true;
}

void note_all_changed(FogState& fog) {
    const FogState::Stretch whole_row{0, static_cast<std::uint16_t>(fog.cells.width)};
    std::ranges::fill(fog.in_sight, whole_row);
    std::ranges::fill(fog.unpainted, whole_row);
    fog.any_unpainted = true;
}

}  // namespace

Fog::Fog() : state_(std::make_shared<FogState>()) {}
Fog::Fog(Fog&&) noexcept = default;
Fog& Fog::operator=(Fog&&) noexcept = default;
Fog::~Fog() = default;

Result<Fog> Fog::make(Assets& assets, const FogOptions& options) {
    const bool has_area = detail::finite(options.area) && options.area.width > 0 && options.area.height > 0 &&
                          detail::finite(options.cell_size) && options.cell_size > 0;
    if (!has_area) return Error{Code::invalid, "fog needs an area and a cell size that are finite and above zero"};
    Fog made;
    FogState& fog = *made.state_;
    fog.options = options;
    fog.cells = {detail::ceil_to_int(double{options.area.width} / options.cell_size),
                 detail::ceil_to_int(double{options.area.height} / options.cell_size)};
    if (std::max(fog.cells.width, fog.cells.height) > 4096) {
        return Error{Code::limit, "the fog is past 4096 cells a side: make its cells larger"};
    }
    fog.sight.resize(static_cast<std::size_t>(fog.cells.width) * static_cast<std::size_t>(fog.cells.height));
    fog.in_sight.resize(static_cast<std::size_t>(fog.cells.height));
    fog.known.resize(std::size_t{known_side} * known_side);
    fog.unpainted = fog.in_sight;
    Result<Image> shade = assets.add_image(Bitmap{{fog.cells.width + 2, fog.cells.height + 2}, options.unseen});
    if (!shade) return shade.error();
    fog.image = *std::move(shade);

    detail::AssetsData& store = detail::AssetsAccess::data(assets);
    const std::scoped_lock lock{store.mutex};
    std::erase_if(store.fogs, [](const std::weak_ptr<void>& other) { return other.expired(); });
    store.fogs.emplace_back(made.state_);
    ++store.fogs_made;
    return made;
}

Status Fog::reveal(Vec3 centre, float radius) {
    if (!detail::finite(centre)) return detail::invalid("`centre` is not finite");
    if (!(radius >= 0)) return detail::invalid("`radius` is negative or NaN");
    FogState& fog = *state_;
    const auto [x, y] = fog.in_cells(on_ground(centre));
    const double reach = double{radius} / fog.options.cell_size;
    // An army's circles overlap, so most of them are visible already.
    if (is_known_visible(fog, x, y, reach)) return {};
    const std::scoped_lock lock{fog.mutex};
    const int last_row = std::min(detail::floor_to_int(y + reach - 0.5), fog.cells.height - 1);
    for (int row = std::max(detail::ceil_to_int(y - reach - 0.5), 0); row <= last_row; ++row) {
        const double off = row + 0.5 - y;
        const double half = std::sqrt(std::max(reach * reach - off * off, 0.0));
        const int first = std::max(detail::ceil_to_int(x - half - 0.5), 0);
        const int last = std::min(detail::floor_to_int(x + half - 0.5), fog.cells.width - 1);
        if (first <= last) fill_cells(fog, row, first, last + 1, Sight::visible);
    }
    return {};
}

void Fog::dim() {
    FogState& fog = *state_;
    const std::scoped_lock lock{fog.mutex};
    for (std::size_t row = 0; row < fog.in_sight.size(); ++row) {
        const FogState::Stretch cells = std::exchange(fog.in_sight[row], {});
        if (cells.first >= cells.end) continue;
        const std::size_t start = row * static_cast<std::size_t>(fog.cells.width);
        fog.note_loss(start + cells.first, start + cells.end);
        for (Sight& sight : std::span{fog.sight}.subspan(start + cells.first, std::size_t{cells.end} - cells.first))
            sight = std::min(sight, Sight::remembered);
        fog.unpainted[row].add(cells);
        fog.any_unpainted = true;
    }
}

void Fog::set(Vec3 point, Sight sight) {
    FogState& fog = *state_;
    const std::optional<std::size_t> index = fog.index_at(point);
    if (!index || fog.sight[*index] == std::min(sight, Sight::visible)) return;
    const std::scoped_lock lock{fog.mutex};
    fog.note_loss(*index, *index + 1);
    const int column = static_cast<int>(*index) % fog.cells.width;
    fill_cells(fog, static_cast<int>(*index) / fog.cells.width, column, column + 1, std::min(sight, Sight::visible));
}

Status Fog::set_sights(std::span<const Sight> grid) {
    FogState& fog = *state_;
    if (grid.size() != fog.sight.size()) return detail::invalid("`grid` does not have one value for each cell");
    if (std::ranges::max(grid) > Sight::visible) return detail::invalid("`grid` holds a value that is no Sight");
    const std::scoped_lock lock{fog.mutex};
    fog.note_loss(0, grid.size());
    if (grid.data() != fog.sight.data()) std::ranges::copy(grid, fog.sight.begin());
    note_all_changed(fog);
    return {};
}

Status Fog::share(const Fog& ally) {
    FogState& fog = *state_;
    const FogState& other = *ally.state_;
    if (other.options.area != fog.options.area || other.options.cell_size != fog.options.cell_size)
        return detail::invalid("`ally` has another area or cell size");
    const std::scoped_lock lock{fog.mutex};
    std::ranges::transform(fog.sight, other.sight, fog.sight.begin(), [](Sight a, Sight b) { return std::max(a, b); });
    note_all_changed(fog);
    return {};
}

Sight Fog::at(Vec3 point) const {
    const std::optional<std::size_t> index = state_->index_at(point);
    return index ? state_->sight[*index] : Sight::unseen;
}

Size Fog::cells() const {
    return state_->cells;
}

std::span<const Sight> Fog::sights() const {
    return state_->sight;
}

}  // namespace tierline
