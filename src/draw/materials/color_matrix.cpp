#include <tierline/material.hpp>

#include "core/math.hpp"
#include "draw/materials/fixed_matrix.hpp"

namespace tierline {
namespace {

constexpr std::array matrix_rows{&ColorMatrix::red, &ColorMatrix::green, &ColorMatrix::blue};

}  // namespace

detail::FixedMatrix detail::FixedMatrix::of(const ColorMatrix& matrix) {
    FixedMatrix fixed;
    std::size_t next = 0;
    for (const auto row : matrix_rows) {
        for (const float weight : matrix.*row) {
            const int rounded = floor_to_int(double{weight} * one + 0.5);
            fixed.weights[next++] = static_cast<std::int16_t>(std::clamp(rounded, -INT16_MAX, INT16_MAX));
        }
    }
    return fixed;
}

ColorMatrix ColorMatrix::saturation(float amount) {
    // The luma weights of Rec. 709, rounded so that they sum to exactly 1.
    constexpr Row luma{435 / 2048.F, 1465 / 2048.F, 148 / 2048.F, 0};
    ColorMatrix matrix;
    for (const auto row : matrix_rows) {
        for (std::size_t column = 0; column < luma.size(); ++column)
            (matrix.*row)[column] = luma[column] + ((matrix.*row)[column] - luma[column]) * amount;
    }
    return matrix;
}

ColorMatrix ColorMatrix::sepia() {
    // The weights of CSS's sepia filter.
    return {{0.393F, 0.769F, 0.189F, 0}, {0.349F, 0.686F, 0.168F, 0}, {0.272F, 0.534F, 0.131F, 0}};
}

ColorMatrix ColorMatrix::scale(float r, float g, float b) {
    return {{r, 0, 0, 0}, {0, g, 0, 0}, {0, 0, b, 0}};
}

Color ColorMatrix::apply(Color color) const {
    return detail::FixedMatrix::of(*this).apply(color);
}

ColorMatrix operator*(const ColorMatrix& second, const ColorMatrix& first) {
    ColorMatrix both;
    for (const auto row : matrix_rows) {
        const auto [r, g, b, offset] = second.*row;
        for (std::size_t column = 0; column < 4; ++column)
            (both.*row)[column] = r * first.red[column] + g * first.green[column] + b * first.blue[column];
        (both.*row)[3] += offset;
    }
    return both;
}

ColorMatrix mix(const ColorMatrix& from, const ColorMatrix& to, float fraction) {
    ColorMatrix between;
    for (const auto row : matrix_rows) {
        for (std::size_t column = 0; column < 4; ++column)
            (between.*row)[column] = mix((from.*row)[column], (to.*row)[column], detail::clamp_fraction(fraction));
    }
    return between;
}

}  // namespace tierline
