#include "draw/copies/copy_pixels.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace tierline::detail {
namespace {

using ChannelSums = std::array<std::uint64_t, 4>;
/// A colour with 8 more bits in each channel.
using FineColor = std::array<std::uint16_t, 4>;

std::size_t as_count(int value) {
    return static_cast<std::size_t>(value);
}

std::span<const Color> source_row(const Bitmap& bitmap, PackedRect source, int y) {
    return {&bitmap.at(source.left, source.top + y), as_count(source.width())};
}

/// Calls `add(index, weight)` for each of `from` pixels that lies under pixel `at` of `to`. The weights sum to `from`.
template <class Add>
void for_each_weight(int at, int to, int from, const Add& add) {
    const int start = at * from;
    const int end = start + from;
    for (int index = start / to; index * to < end; ++index)
        add(index, static_cast<std::uint64_t>(std::min(end, (index + 1) * to) - std::max(start, index * to)));
}

void add_weighted(std::span<const std::byte> channels, std::uint16_t weight, std::uint32_t* sums) {
    for (const std::byte channel : channels) *sums++ += std::to_integer<std::uint32_t>(channel) * weight;
}

/// A box blur down the columns, beyond whose ends all is transparent. It goes row by row, so that it vectorises.
void blur_down(const std::vector<FineColor>& from, std::vector<FineColor>& to, std::size_t width, int wanted_reach) {
    const std::size_t height = from.size() / width;
    const std::size_t reach = std::min(as_count(wanted_reach), height);
    const float fraction = 1 / static_cast<float>(2 * reach + 1);
    std::vector<std::array<std::int32_t, 4>> sums(width);
    const auto count_row = [&](std::size_t y, int sign) {
        for (std::size_t x = 0; x < width; ++x) {
            for (std::size_t channel = 0; channel < 4; ++channel)
                sums[x][channel] += sign * from[y * width + x][channel];
        }
    };
    for (std::size_t y = 0; y < reach; ++y) count_row(y, 1);
    for (std::size_t y = 0; y < height; ++y) {
        if (y + reach < height) count_row(y + reach, 1);
        for (std::size_t x = 0; x < width; ++x) {
            for (std::size_t channel = 0; channel < 4; ++channel)
                to[y * width + x][channel] =
                    static_cast<std::uint16_t>(static_cast<float>(sums[x][channel]) * fraction);
        }
        if (y >= reach) count_row(y - reach, -1);
    }
}

/// Blurs down the columns and then swaps rows with columns. Two boxes make a tent, which is what the linear filter
/// makes of a smaller copy.
void blur_and_transpose(std::vector<FineColor>& colors, std::size_t width, int reach) {
    const std::size_t height = colors.size() / width;
    std::vector<FineColor> other(colors.size());
    blur_down(colors, other, width, reach);
    blur_down(other, colors, width, reach);
    for (std::size_t y = 0; y < height; ++y) {
        for (std::size_t x = 0; x < width; ++x) other[x * height + y] = colors[y * width + x];
    }
    colors.swap(other);
}

/// The frame's alphas, row by row, as a kind of stencil reads them.
std::vector<std::uint8_t> stencil_alphas(const Bitmap& bitmap, PackedRect source, Stencil kind) {
    std::vector<std::uint8_t> alphas;
    alphas.reserve(as_count(source.width()) * as_count(source.height()));
    for (int y = 0; y < source.height(); ++y) {
        for (const Color color : source_row(bitmap, source, y)) alphas.push_back(color.a);
    }
    const int most = std::max<int>(std::ranges::max(alphas), 1);
    for (std::uint8_t& alpha : alphas) {
        if (kind == Stencil::footprint && alpha != 0) alpha = 255;
        if (kind >= Stencil::body) alpha = static_cast<std::uint8_t>(std::max(2 * alpha - most, 0) * 255 / most);
    }
    return alphas;
}

/// Whether a pixel and its eight neighbours all show. It must not lie on an edge.
bool is_well_inside(const std::uint8_t* pixel, std::ptrdiff_t width) {
    return std::ranges::all_of(std::array{pixel - width, pixel, pixel + width},
                               [](const std::uint8_t* row) { return std::min({row[-1], row[0], row[1]}) != 0; });
}

}  // namespace

void paint_stencil(const Bitmap& bitmap, PackedRect source, Stencil kind, int widening, std::span<Color> to) {
    const std::vector<std::uint8_t> own = stencil_alphas(bitmap, source, kind);
    const auto own_row = [&](int y) { return &own[as_count(y) * as_count(source.width())]; };
    const std::size_t width = as_count(source.width() + 2 * widening);
    // A row has a spare pixel at each end, so that each of its own has two neighbours.
    std::vector<std::uint8_t> row(width + 2);
    std::vector<std::uint8_t> wider(width + 2);
    std::vector<std::uint8_t> alphas(to.size());
    const auto lay_on = [&](int y) {
        std::uint8_t* line = &alphas[as_count(y) * width];
        for (std::size_t x = 0; x < width; ++x) line[x] = std::max(line[x], row[x + 1]);
    };
    for (int y = 0; y < source.height(); ++y) {
        std::ranges::fill(row, std::uint8_t{0});
        std::copy_n(own_row(y), source.width(), row.begin() + widening + 1);
        // The disc's radius is half a pixel more than the widening, so a line of one pixel is closed at its corners.
        int spread = 0;
        for (int rise = widening; rise >= 0; --rise) {
            for (; (spread + 1) * (spread + 1) + rise * rise <= widening * (widening + 1); ++spread) {
                for (std::size_t x = 1; x <= width; ++x) wider[x] = std::max({row[x - 1], row[x], row[x + 1]});
                row.swap(wider);
            }
            lay_on(y + widening - rise);
            if (rise != 0) lay_on(y + widening + rise);
        }
    }
    for (int y = 1; kind == Stencil::ring && y + 1 < source.height(); ++y) {
        for (int x = 1; x + 1 < source.width(); ++x) {
            if (is_well_inside(own_row(y) + x, source.width()))
                alphas[as_count(y + widening) * width + as_count(x + widening)] = 0;
        }
    }
    std::ranges::transform(alphas, to.begin(), [](std::uint8_t alpha) { return Color{alpha, alpha, alpha, alpha}; });
}

bool has_opaque_body(const Bitmap& bitmap, PackedRect source) {
    const std::vector<std::uint8_t> body = stencil_alphas(bitmap, source, Stencil::body);
    for (int y = 1; y + 1 < source.height(); ++y) {
        const std::span<const Color> row = source_row(bitmap, source, y);
        for (int x = 1; x + 1 < source.width(); ++x) {
            const std::uint8_t* pixel = &body[as_count(y) * row.size() + as_count(x)];
            // A soft edge is not opaque either, but it fades: some neighbour is less than half as opaque.
            if (row[as_count(x)].a != 255 && is_well_inside(pixel, source.width())) return false;
        }
    }
    return true;
}

void shrink_frame(const Bitmap& bitmap, PackedRect source, Size size, std::span<Color> to) {
    const std::uint64_t whole = as_count(source.width()) * as_count(source.height());
    const int shift = std::has_single_bit(whole) ? std::countr_zero(whole) : -1;
    const auto average = [=](std::uint64_t sum) {
        return static_cast<std::uint8_t>(shift >= 0 ? (sum + whole / 2) >> shift : (sum + whole / 2) / whole);
    };
    struct Tap {
        std::uint32_t channel, weight;  ///< The first of a pixel's, in `column_sums`.
        bool is_last;
    };
    std::vector<Tap> taps;
    taps.reserve(as_count(source.width() + size.width));
    for (int x = 0; x < size.width; ++x) {
        for_each_weight(x, size.width, source.width(), [&](int column, std::uint64_t width) {
            taps.push_back({static_cast<std::uint32_t>(4 * column), static_cast<std::uint32_t>(width), false});
        });
        taps.back().is_last = true;
    }
    // Down the columns first, which vectorises.
    std::vector<std::uint32_t> column_sums(4 * as_count(source.width()));
    auto next = to.begin();
    for (int y = 0; y < size.height; ++y) {
        std::ranges::fill(column_sums, 0U);
        for_each_weight(y, size.height, source.height(), [&](int row, std::uint64_t height) {
            add_weighted(std::as_bytes(source_row(bitmap, source, row)), static_cast<std::uint16_t>(height),
                         column_sums.data());
        });
        ChannelSums sums{};
        for (const Tap& tap : taps) {
            for (std::size_t channel = 0; channel < sums.size(); ++channel)
                sums[channel] += std::uint64_t{column_sums[tap.channel + channel]} * tap.weight;
            if (!tap.is_last) continue;
            *next++ = {average(sums[0]), average(sums[1]), average(sums[2]), average(sums[3])};
            sums = {};
        }
    }
}

bool is_slab(const Bitmap& bitmap, PackedRect source) {
    std::int64_t shown = 0;
    std::int64_t spanned = 0;
    int left = source.width();
    int right = 0;
    for (int y = 0; y < source.height(); ++y) {
        int first = source.width();
        int end = 0;
        for (int x = 0; x < source.width(); ++x) {
            if (bitmap.at(source.left + x, source.top + y).a == 0) continue;
            ++shown;
            first = std::min(first, x);
            end = x + 1;
        }
        spanned += std::max(end - first, 0);
        left = std::min(left, first);
        right = std::max(right, end);
    }
    return (right - left) * 2 >= source.width() && shown * 4 >= spanned * 3;
}

void blur_colors(const Bitmap& bitmap, PackedRect source, Size reach, std::span<Color> to) {
    const std::size_t width = as_count(source.width());
    const std::size_t height = as_count(source.height());
    std::vector<FineColor> blurred(to.size());
    for (int y = 0; y < source.height(); ++y)
        std::ranges::copy(source_row(bitmap, source, y), &to[as_count(y) * width]);
    const auto fine = [](unsigned value) { return static_cast<std::uint16_t>(value << 8U); };
    std::ranges::transform(to, blurred.begin(), [&](Color color) {
        return FineColor{fine(color.r), fine(color.g), fine(color.b), fine(color.a)};
    });
    blur_and_transpose(blurred, width, reach.height);
    blur_and_transpose(blurred, height, reach.width);
    for (std::size_t at = 0; at < to.size(); ++at) {
        const FineColor& around = blurred[at];
        if (around[3] == 0 || to[at].a == 0) continue;
        const unsigned alpha = to[at].a;
        const auto channel = [&](unsigned value) {
            return static_cast<std::uint8_t>(std::min((value * alpha + around[3] / 2U) / around[3], 255U));
        };
        to[at] = {channel(around[0]), channel(around[1]), channel(around[2]), to[at].a};
    }
}

}  // namespace tierline::detail
