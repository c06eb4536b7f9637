#include <tierline/material.hpp>

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/hash.hpp"
#include "core/math.hpp"
#include "core/refusal.hpp"
#include "draw/materials/material_data.hpp"

namespace tierline {

struct Shader::Text {
    std::string source, name;
};

namespace {

constexpr Status no_material = detail::invalid("this names no material; get one from `Material::make`");

Status check_matrix(const ColorMatrix& matrix) {
    const auto in_range = [](const ColorMatrix::Row& row) {
        return std::ranges::all_of(row, [](float weight) { return std::abs(weight) <= 15; });
    };
    return in_range(matrix.red) && in_range(matrix.green) && in_range(matrix.blue)
               ? Status{}
               : detail::invalid("`matrix` has a number that does not lie between -15 and 15");
}

Status check_parameters(const std::array<float, 8>& parameters) {
    return std::ranges::all_of(parameters, [](float value) { return detail::finite(value); })
               ? Status{}
               : detail::invalid("`parameters` has a number that is not finite");
}

void keep_palette(detail::MaterialData& data, const Palette& palette) {
    const Size size{static_cast<int>(palette.colors.size()), 1};
    if (data.palette_row.size() != size)
        data.palette_row = palette.colors.empty() ? Image{} : *Assets{}.add_image(Bitmap{size});
    if (data.palette_row && !std::ranges::equal(data.palette_row.texture().bitmap.pixels(), palette.colors))
        std::ranges::copy(palette.colors, data.palette_row.edit().begin());
    data.palette_hash = data.alpha_hash = detail::hash_with(1, static_cast<std::uint64_t>(palette.first));
    for (const Color color : palette.colors) {
        data.palette_hash = detail::hash_with(data.palette_hash, std::bit_cast<std::uint32_t>(color));
        data.alpha_hash = detail::hash_with(data.alpha_hash, color.a);
    }
}

const std::string& no_text() {
    static const std::string empty;
    return empty;
}

}  // namespace

Shader::Shader(std::string source, std::string name) {
    // Some editors start a file with a byte order mark, which GLSL does not allow.
    if (source.starts_with("\xEF\xBB\xBF")) source.erase(0, 3);
    text_ = std::make_shared<const Text>(Text{std::move(source), std::move(name)});
}

const std::string& Shader::source() const {
    return text_ ? text_->source : no_text();
}

const std::string& Shader::name() const {
    return text_ ? text_->name : no_text();
}

Result<Material> Material::make(MaterialStyle style) {
    Material material;
    material.data_ = new detail::MaterialData;
    if (const Status status = material.set(std::move(style)); !status) return Error{status.code(), status.message()};
    return material;
}

Material detail::MaterialAccess::frozen(const Material& material) {
    if (!material) return {};
    MaterialData& data = *material.data_;
    const std::scoped_lock lock{data.mutex};
    if (data.frozen_at != data.changes) data.frozen = *Material::make(data.style);
    data.frozen_at = data.changes;
    return data.frozen;
}

void Material::retain() const noexcept {
    data_->references.fetch_add(1, std::memory_order_relaxed);
}

void Material::release() noexcept {
    if (data_->references.fetch_sub(1, std::memory_order_acq_rel) == 1) delete data_;
}

const MaterialStyle& Material::style() const {
    static const MaterialStyle plain;
    return data_ != nullptr ? data_->style : plain;
}

Status Material::set(MaterialStyle style) {
    if (data_ == nullptr) return no_material;
    if (style.palette.first < 0 || std::ssize(style.palette.colors) > palette_size - style.palette.first)
        return detail::invalid("`palette` does not lie within the entries 0 to 255");
    for (const Status status : {check_matrix(style.matrix), check_parameters(style.parameters)}) {
        if (!status) return status;
    }
    keep_palette(*data_, style.palette);
    data_->style = std::move(style);
    return set_matrix(data_->style.matrix);
}

Status Material::set_matrix(const ColorMatrix& matrix) {
    const Status status = data_ != nullptr ? check_matrix(matrix) : no_material;
    if (!status) return status;
    data_->style.matrix = matrix;
    data_->matrix = detail::FixedMatrix::of(matrix);
    ++data_->changes;
    return {};
}

Status Material::set_parameters(const std::array<float, 8>& parameters) {
    const Status status = data_ != nullptr ? check_parameters(parameters) : no_material;
    if (!status) return status;
    data_->style.parameters = parameters;
    ++data_->changes;
    return {};
}

}  // namespace tierline
