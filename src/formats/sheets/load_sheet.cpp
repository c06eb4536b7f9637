#include <algorithm>
#include <utility>

#include <tierline/formats/sheet.hpp>

#include "formats/document/file_kind.hpp"
#include "formats/sheets/sheet_source.hpp"

namespace tierline {
namespace {

using detail::SheetBuilder;
using detail::SheetSource;

Result<void> read_image_sheet(SheetBuilder& builder, std::string_view bytes) {
    detail::DecodeOptions options{.key = builder.options().transparent, .all_frames = true, .keeps_entries = true};
    Result<detail::DecodedImage> image = detail::decode_image(bytes, options);
    if (!image) return image.error();
    options.marked = builder.team_entries();
    options.keeps_entries = false;
    Result<detail::DecodedImage> marked =
        options.marked.empty() ? detail::DecodedImage{} : detail::decode_image(bytes, options);
    if (!marked) return marked.error();
    builder.add_team_keys(marked->marked_colors);
    marked->frames.resize(image->frames.size());
    Result<void> status;
    for (std::size_t index = 0; status && index < image->frames.size(); ++index)
        status = builder.add_decoded_frame(std::move(image->frames[index]), marked->frames[index].pixels);
    return status;
}

Result<void> read_any_sheet(SheetBuilder& builder, const std::string& path) {
    using detail::FileKind;
    Result<std::string> bytes = builder.load.read(path);
    if (!bytes) return bytes.error();
    const FileKind kind = detail::kind_of_file(*bytes);
    if (kind == FileKind::aseprite) return detail::read_aseprite_sheet(builder, path, *bytes);
    if (kind == FileKind::gdx_atlas) {
        detail::read_gdx_atlas(builder, path, *std::move(bytes));
        return {};
    }
    if (kind != FileKind::other) return Error{Code::wrong_type, "this is a font, not a sheet"};
    if (detail::is_image(*bytes)) return read_image_sheet(builder, *bytes);
    const detail::Node root = builder.load.open(path, *std::move(bytes));
    (root.name() == "TextureAtlas" ? detail::read_starling_sheet : detail::read_json_sheet)(builder, root);
    return {};
}

Result<void> read_grid_sheet(SheetBuilder& builder, const std::string& path, const SheetGrid& grid) {
    const auto [width, height] = grid.frame_size;
    if (std::min(width, height) <= 0 || std::min(grid.margin, grid.spacing) < 0 ||
        std::max({width, height, grid.margin, grid.spacing}) > max_image_side) {
        return Error{Code::invalid, "the grid's frame size, margin or spacing is out of range"};
    }
    const Result<detail::SourceImage> image = builder.atlas.open(builder.load, path);
    if (!image) return image.error();
    const detail::CutGrid cuts{*image, grid.frame_size, grid.margin, grid.spacing};
    if (cuts.count() == 0) return Error{Code::invalid, "the image is smaller than one frame"};
    Result<void> status = detail::Allowance{max_sheet_frames, "frames"}.spend(cuts.count());
    for (int index = 0; status && index < cuts.count(); ++index)
        status = builder.add_plain_frame(std::to_string(index), cuts[index]);
    return status;
}

Result<void> read_loose_sheet(SheetBuilder& builder, std::span<const std::string> paths) {
    if (Result<void> fits = detail::Allowance{max_sheet_frames, "frames"}.spend(std::ssize(paths)); !fits) return fits;
    for (const std::string& path : paths) {
        const Result<detail::SourceImage> image = builder.atlas.open(builder.load, path);
        if (!image) return image.error();
        const Result<void> added = builder.add_plain_frame(path, {*image, image->whole()});
        if (!added) return added.error().message.starts_with(path) ? added : detail::located(path, added.error());
    }
    return {};
}

}  // namespace

Result<Sheet> load_sheet(Assets& assets, const std::string& path, const SheetOptions& options) {
    return SheetSource::load(assets, path, options,
                             [path](SheetBuilder& builder) { return read_any_sheet(builder, path); });
}

Result<Sheet> load_grid_sheet(Assets& assets, const std::string& image_path, const SheetGrid& grid,
                              const SheetOptions& options) {
    return SheetSource::load(assets, image_path, options, [image_path, grid](SheetBuilder& builder) {
        return read_grid_sheet(builder, image_path, grid);
    });
}

Result<Sheet> load_loose_sheet(Assets& assets, std::span<const std::string> image_paths, const SheetOptions& options) {
    return SheetSource::load(assets, "", options,
                             [paths = std::vector(image_paths.begin(), image_paths.end())](SheetBuilder& builder) {
                                 return read_loose_sheet(builder, paths);
                             });
}

Result<Sheet> pack_sheet(Assets& assets, std::span<const Bitmap> pictures, const SheetOptions& options) {
    if (options.transparent.index || options.team_palette.count > 0)
        return Error{Code::invalid, "decoded pictures have no palette; name colours in place of entries"};
    SheetBuilder builder{options};
    Result<void> status = detail::check_options(options);
    for (std::size_t index = 0; status && index < pictures.size(); ++index) {
        Bitmap picture = pictures[index];
        detail::apply_color_key(picture.pixels(), options.transparent);
        status = builder.add_decoded_frame({std::move(picture)}, {});
    }
    if (!status) return status.error();
    return std::move(builder).finish(assets);
}

Result<bool> reload_sheet(Assets& assets, Sheet& sheet) {
    if (!sheet.source) return Error{Code::invalid, "the sheet was not loaded from files"};
    // A reload assigns to the sheet, which may be the source's only owner.
    const std::shared_ptr<SheetSource> source = sheet.source;
    return source->reload(assets, sheet);
}

}  // namespace tierline
