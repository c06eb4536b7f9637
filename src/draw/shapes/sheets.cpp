#include "draw/shapes/sheets.hpp"

namespace tierline::detail {

void Sheets::clear() {
    count_ = 0;
    ran_out_ = false;
    shelves_ = {};
}

std::optional<Sheets::Place> Sheets::add_block(Size size) {
    constexpr std::size_t sheet_bytes = std::size_t{width} * height;
    const auto height_class = static_cast<std::size_t>((size.height - 1) / shelf_step);
    std::optional<Place>& shelf = shelves_[height_class];
    if (!shelf || shelf->x + size.width > width) {
        const std::size_t shelf_bytes = (height_class + 1) * shelf_step * width;
        if (count_ == 0 || sheets_[count_ - 1].size() + shelf_bytes > sheet_bytes) {
            if (count_ == most) {
                ran_out_ = true;
                return std::nullopt;
            }
            if (count_ == sheets_.size()) sheets_.emplace_back();
            sheets_[count_].reserve(sheet_bytes);
            sheets_[count_++].clear();
        }
        std::vector<std::uint8_t>& sheet = sheets_[count_ - 1];
        shelf = Place{static_cast<std::uint32_t>(count_ - 1), 0, static_cast<int>(sheet.size() / width)};
        sheet.resize(sheet.size() + shelf_bytes);
    }
    const Place place = *shelf;
    shelf->x += size.width;
    return place;
}

}  // namespace tierline::detail
