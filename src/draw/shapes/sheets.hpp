#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <tierline/geometry.hpp>

namespace tierline::detail {

/// Room for the coverage of one draw's shapes: a byte a pixel, on shelves.
class Sheets {
public:
    static constexpr int width = 512, height = 256;
    static constexpr int tallest_block = 64;
    /// In one draw. As images, these take 256 MB.
    static constexpr std::size_t most = 512;

    struct Place {
        std::uint32_t sheet = 0;
        int x = 0, y = 0;
    };

    void clear();
    /// A block of zeros, at most `width` by `tallest_block`. Nothing if all sheets are full.
    [[nodiscard]] std::optional<Place> add_block(Size size);
    /// Its rows are `width` apart.
    [[nodiscard]] std::uint8_t* bytes_at(Place place) {
        return &sheets_[place.sheet][static_cast<std::size_t>(place.y) * width + static_cast<std::size_t>(place.x)];
    }

    [[nodiscard]] std::size_t count() const { return count_; }
    /// Whether a block was refused since `clear`.
    [[nodiscard]] bool ran_out() const { return ran_out_; }
    /// The rows that are in use.
    [[nodiscard]] std::span<const std::uint8_t> bytes(std::size_t sheet) const { return sheets_[sheet]; }
    void free_unused() { sheets_.resize(count_); }

private:
    /// A shelf's height is a multiple of this.
    static constexpr int shelf_step = 4;

    std::vector<std::vector<std::uint8_t>> sheets_;
    std::size_t count_ = 0;
    bool ran_out_ = false;
    /// For each height, where its next block goes.
    std::array<std::optional<Place>, tallest_block / shelf_step> shelves_;
};

}  // namespace tierline::detail
