// Ranges, materials and plain quads. The sprites are in instance_writer_sprites.cpp.

#include "draw/device/instance_writer.hpp"

#include <bit>
#include <optional>
#include <utility>

#include "draw/device/device.hpp"

namespace tierline::detail {
namespace {

constexpr std::int64_t source_pixel = std::int64_t{1} << 32U;

std::uint32_t halves(int low, int high) {
    return (static_cast<std::uint32_t>(low) & 0xFFFFU) | static_cast<std::uint32_t>(high) << 16U;
}

PreparedInstance quad_instance(PackedRect pixels, Color tint, TextureId texture, IntRect source,
                               std::uint32_t mapping) {
    return {halves(pixels.left, pixels.top),
            halves(pixels.right, pixels.bottom),
            word_of(tint),
            halves(source.x, source.y),
            texture << 4U,
            halves(source.width, source.height),
            mapping};
}

float in_pixels(std::int64_t fixed) {
    return static_cast<float>(fixed) * 0x1p-32F;
}

/// A float cannot hold the reference renderer's nudge, which settles the nearest filter's ties. A start in the middle
/// of a source pixel has none if the steps are whole; other steps get a larger nudge.
float start_of(const Gradient& gradient, Filter filter) {
    if (filter != Filter::nearest) return in_pixels(gradient.start);
    if (gradient.per_column % source_pixel == 0 && gradient.per_row % source_pixel == 0)
        return static_cast<float>(gradient.start >> 32U) + 0.5F;
    return in_pixels(gradient.start + (gradient.per_column + gradient.per_row) / 1024);
}

/// As `rasterize`, but an unscaled quad takes no division: its samples are put on the centres of the source's pixels.
std::optional<Raster> quick_raster(const Quad& quad, PackedRect area) {
    int x = 0;
    int y = 0;
    if (!is_block(quad, x, y)) return rasterize(quad, area);
    const PackedRect bounds = clip_pixels(x, y, x + quad.source.width(), y + quad.source.height(), quad.clip, area);
    if (is_empty(bounds)) return std::nullopt;
    const auto centre = [](int pixel) { return pixel * source_pixel + source_pixel / 2; };
    return Raster{bounds, {centre(bounds.left - x), source_pixel, 0}, {centre(bounds.top - y), 0, source_pixel}};
}

bool is_pixel_for_pixel(const Raster& raster, Filter filter) {
    const auto& [bounds, u, v] = raster;
    const auto on_centre = [](const Gradient& side) { return side.start % source_pixel == source_pixel / 2; };
    return u.per_column == source_pixel && u.per_row == 0 && v.per_column == 0 && v.per_row == source_pixel &&
           (filter == Filter::nearest || (on_centre(u) && on_centre(v)));
}

/// The first and the last tile along one side that some pixels can show.
std::pair<int, int> tiles_shown(const Gradient& gradient, PackedRect pixels, int first, int size,
                                const TileAxis& axis) {
    const std::int64_t across = gradient.per_column * pixels.width();
    const std::int64_t down = gradient.per_row * pixels.height();
    const auto tile = [&](std::int64_t place) {
        return axis.tile_of(first + static_cast<int>(std::clamp<std::int64_t>(place >> 32U, 0, size - 1)));
    };
    constexpr std::int64_t zero = 0;
    return {tile(gradient.start + std::min(across, zero) + std::min(down, zero) - source_pixel),
            tile(gradient.start + std::max(across, zero) + std::max(down, zero) + source_pixel)};
}

/// From where to where along one side of its source a quad shows a tile. An upright quad fills its pixels, so
/// rounding gets no say in which of them it covers.
std::pair<int, int> part_kept(int tile, int first, int size, const TileAxis& axis, bool upright) {
    const int slack = upright ? max_image_side : 0;
    const int from = tile * axis.step - first;
    return {from > 0 ? from : -slack, from + axis.step < size ? from + axis.step : size + slack};
}

}  // namespace

void InstanceWriter::begin() {
    count_ = 0;
    frame_tables_.begin();
    table_.clear();
    table_.add({texel(0.5, 0.5, 0, 0), texel(1, 0, 0, 1)});
}

void InstanceWriter::begin_list(const KnownList& known, Size target) {
    known_ = known;
    sprites_ = ListAccess::instances_of(*known.list);
    area_ = PackedRect::of({0, 0, target.width, target.height});
    const auto start_again = [](auto& records, std::size_t count) {
        records.clear();
        make_room(records, count + count / 4);
        records.resize(count);
    };
    start_again(materials_, ListAccess::materials_of(*known.list).size());
    start_again(styles_, sprites_ != nullptr ? sprites_->styles.size() : 0);
    start_again(clips_, sprites_ != nullptr ? sprites_->clips.size() * 2 : 0);
}

void InstanceWriter::finish() {
    if (count_ == 0) return;
    std::ranges::rotate(table_copies_, table_copies_.begin() + 1);
    table_.upload(frame_, table_copies_[0], 0);
    frame_.frame.tables = {table_copies_[0].texture, frame_tables_.finish(frame_)};
    frame_.frame.instances = {instances_.data(), count_};
}

void InstanceWriter::require(const TextureSet& textures, BlendFactors blend, const MaterialRecord& material) {
    const Shader* shader = material.listed != nullptr && material.listed->shader ? &material.listed->shader : nullptr;
    DrawRange* range = frame_.open_range();
    TextureSet bound;
    if (range != nullptr) bound.ids = range->textures;
    const bool fits = range != nullptr && range->blend == blend &&
                      (shader == nullptr || !range->program.shader || range->program.shader == *shader) &&
                      bound.add(textures) && bound.add(material.second_image);
    if (!fits) {
        range = &frame_.ranges.emplace_back(DrawRange{.first = count_, .vertex_count = 4, .blend = blend});
        bound = textures;
        bound.add(material.second_image);
    }
    range->textures = bound.ids;
    if (material.listed != nullptr) range->program.kind = Program::Kind::materials;
    if (shader != nullptr && !range->program.shader) range->program.shader = *shader;
}

void InstanceWriter::push(const PreparedInstance& instance) {
    scratch(instances_, count_ + 1)[count_] = instance;
    ++count_;
    ++frame_.ranges.back().count;
}

const InstanceWriter::MaterialRecord& InstanceWriter::material(std::uint32_t number) {
    static constexpr MaterialRecord none{0, 0, nullptr};
    const ListedMaterial* listed = ListAccess::material(*known_.list, number);
    if (listed == nullptr) return none;
    MaterialRecord& record = materials_[MaterialTable::index_of(number)];
    if (record.listed != nullptr) return record;

    const auto textures = known_.list->textures();
    std::span<const Color> colors;
    if (listed->palette != no_index) colors = textures[listed->palette]->bitmap.pixels();
    Located second;
    Size second_size;
    if (listed->second_image < textures.size() && known_.copies[listed->second_image] != nullptr) {
        if (known_.copies[listed->second_image]->tiling.is_whole()) {
            second = copies_.locate(known_, listed->second_image, Filter::linear);
        } else {
            frame_.note({Code::unsupported, "a material's `second_image` is larger than the device's textures"});
        }
        if (second.texture != 0) second_size = textures[listed->second_image]->size;
    }
    const auto row = [&](std::size_t channel) {
        Texel weights;
        for (std::size_t at = 0; at < 4; ++at)
            weights[at] = static_cast<float>(listed->matrix.weights[channel * 4 + at]) / FixedMatrix::one;
        return weights;
    };
    const auto parameters = std::bit_cast<std::array<Texel, 2>>(listed->parameters);
    const auto [origin, zoom] = listed->camera;
    record = {table_.add({texel(listed->first, colors.size(), !listed->matrix.is_identity(), bool{listed->shader}),
                          row(0), row(1), row(2), parameters[0], parameters[1],
                          texel(listed->time, zoom, origin.x, origin.y), texel(second.texture, second.x, second.y, 0),
                          texel(second_size.width, second_size.height, listed->picture_size.width,
                                listed->picture_size.height)}),
              second.texture, listed};
    for (std::size_t place = 0; place < colors.size(); ++place) {
        const Color color = colors[(place + static_cast<std::size_t>(listed->shift)) % colors.size()];
        table_.add({texel(color.r, color.g, color.b, color.a)});
    }
    return record;
}

void InstanceWriter::add(std::span<const Quad> quads) {
    const auto raster_of = [this](const Quad& quad) {
        return fill_of(quad, *known_.list) != Fill::nothing ? quick_raster(quad, area_) : std::nullopt;
    };
    const auto may_start_range = [](const Quad& quad) { return quad.blend > Blend::additive; };
    // Sorting costs more than a few draw calls do.
    if (std::ranges::count_if(quads, may_start_range) < 8) {
        for (const Quad& quad : quads) {
            if (const auto raster = raster_of(quad)) add(quad, *raster);
        }
        return;
    }
    sorter_.begin({area_.right, area_.bottom});
    for (std::uint32_t index = 0; index < quads.size(); ++index) {
        if (const auto raster = raster_of(quads[index]))
            sorter_.add(index, raster->bounds, {.blend = blending_of(quads[index]).factors});
    }
    sorter_.for_each_batch([&](const BatchState&, std::span<const std::uint32_t> members) {
        for (const std::uint32_t index : members) add(quads[index], *raster_of(quads[index]));
    });
}

void InstanceWriter::add(const Quad& quad, const Raster& raster) {
    if (quad.texture == Quad::solid || known_.copies[quad.texture]->tiling.is_whole()) {
        add_tile(quad, raster, 0, 0);
        return;
    }
    const auto& [columns, rows] = known_.copies[quad.texture]->tiling;
    const PackedRect source = quad.source;
    const auto [left, right] = tiles_shown(raster.u, raster.bounds, source.left, source.width(), columns);
    const auto [top, bottom] = tiles_shown(raster.v, raster.bounds, source.top, source.height(), rows);
    for (int row = top; row <= bottom; ++row) {
        for (int column = left; column <= right; ++column) add_tile(quad, raster, column, row);
    }
}

void InstanceWriter::add_tile(const Quad& quad, const Raster& raster, int column, int row) {
    const bool is_solid = quad.texture == Quad::solid;
    const Located colors =
        is_solid ? Located{} : copies_.locate(known_, quad.texture, Filter::linear, Plane::colors, column, row);
    if (!is_solid && colors.texture == 0) return;
    const MaterialRecord& own = material(quad.material);
    const MaterialUse use = use_of(quad.material);
    Located entries;
    if (!is_solid && own.listed != nullptr && own.listed->palette != no_index && use == MaterialUse::art)
        entries = copies_.locate(known_, quad.texture, Filter::linear, Plane::entries, column, row);
    const auto [blend, tint] = blending_of(quad);
    require({{colors.texture, entries.texture}}, blend, own);

    const auto& [pixels, u, v] = raster;
    const Filter filter = filter_of(quad);
    const bool upright = is_upright(quad.transform);
    const Tiling tiling = is_solid ? Tiling::of({max_image_side, max_image_side}) : known_.copies[quad.texture]->tiling;
    const bool is_long = !tiling.is_whole() || entries.texture != 0;
    IntRect source{quad.source.left + colors.x, quad.source.top + colors.y, quad.source.width(), quad.source.height()};
    if (!is_long && own.listed == nullptr && upright && (is_solid || is_pixel_for_pixel(raster, filter))) {
        source = {source.x + static_cast<int>(u.start >> 32U), source.y + static_cast<int>(v.start >> 32U),
                  pixels.width(), pixels.height()};
        push(quad_instance(pixels, tint, colors.texture, source, block_mapping));
        return;
    }
    const unsigned flags = static_cast<unsigned>(filter) | static_cast<unsigned>(use) << MappingFlag::use_shift |
                           (upright ? 0 : MappingFlag::is_slanted) | (is_long ? MappingFlag::is_long : 0);
    const std::uint32_t mapping =
        table_.add({texel(start_of(u, filter), start_of(v, filter), flags, own.address),
                    {in_pixels(u.per_column), in_pixels(v.per_column), in_pixels(u.per_row), in_pixels(v.per_row)}});
    if (is_long) {
        const auto [left, right] = part_kept(column, quad.source.left, source.width, tiling.columns, upright);
        const auto [top, bottom] = part_kept(row, quad.source.top, source.height, tiling.rows, upright);
        table_.add({texel(left, top, right, bottom),
                    texel(entries.texture, entries.x + quad.source.left, entries.y + quad.source.top, 0)});
    }
    push(quad_instance(pixels, tint, colors.texture, source, mapping));
}

void InstanceWriter::replace(PackedRect pixels, Color tint, TextureId texture, int x, int y) {
    require({{texture}}, {BlendFactor::one, BlendFactor::zero, BlendFactor::one, BlendFactor::zero}, material(0));
    push(quad_instance(pixels, tint, texture, {x, y, pixels.width(), pixels.height()}, block_mapping));
}

}  // namespace tierline::detail
