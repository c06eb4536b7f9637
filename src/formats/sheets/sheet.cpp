#include <tierline/formats/sheet.hpp>

#include <algorithm>
#include <utility>

#include "formats/document/file_kind.hpp"
#include "formats/sheets/sheet_source.hpp"

namespace tierline {
namespace {

using detail::SheetBuilder;
using detail::SheetSource;

/// The clip `name`, or else one made of its facings; `not_found` if there is neither.
Result<Clip> clip_or_facings(const Sheet& sheet, const std::string& name, Facings facings, FacingOrder order) {
    const auto find = [&](const std::string& wanted) {
        return std::ranges::find(sheet.clips, wanted, &SheetClip::name);
    };
    if (const auto plain = find(name); plain != sheet.clips.end()) return plain->clip;
    std::vector<Clip> clips;
    for (auto next = find(name + "/0"); next != sheet.clips.end();
         next = find(name + "/" + std::to_string(clips.size()))) {
        clips.push_back(next->clip);
    }
    if (clips.empty()) return Error{Code::not_found, "the sheet has no such clip"};
    return Clip::facing(clips, facings, order);
}

Error in_sheet(const Sheet& sheet, std::string_view name, const Error& error) {
    Error named = detail::located(detail::quote(name), error);
    if (sheet.path.empty()) return named;
    return detail::located(sheet.path, named);
}

Result<void> read_any_sheet(SheetBuilder& builder, const std::string& path) {
    using detail::FileKind;
    Result<std::string> bytes = builder.load.read(path);
    if (!bytes) return bytes.error();
    const FileKind kind = detail::kind_of_file(*bytes);
    if (kind == FileKind::aseprite) return detail::read_aseprite_sheet(builder, path, *bytes);
    if (kind == FileKind::gdx_atlas) {
        detail::read_gdx_atlas(builder, path, *std::move(bytes));
    } else if (kind == FileKind::other) {
        detail::read_json_sheet(builder, builder.load.open(path, *std::move(bytes)));
    } else {
        return Error{Code::wrong_type, "this is a font, not a sheet"};
    }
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

Result<Frame> Sheet::frame(std::string_view name) const {
    const auto found = std::ranges::find(frames, name, &SheetFrame::name);
    if (found == frames.end())
        return in_sheet(
            *this, name,
            {Code::not_found, "the sheet has no such frame; it has " + detail::some_names(frames, &SheetFrame::name)});
    return found->frame;
}

Result<Clip> Sheet::clip(std::string_view name, Facings facings, FacingOrder order) const {
    Result<Clip> clip = clip_or_facings(*this, std::string{name}, facings, order);
    if (clip.error().code == Code::not_found)
        return in_sheet(
            *this, name,
            {Code::not_found, "the sheet has no such clip; it has " + detail::some_names(clips, &SheetClip::name)});
    if (!clip) return in_sheet(*this, name, clip.error());
    for (const auto& [suffix, with] : {std::pair{".team", &Clip::with_team_mask}, {".shadow", &Clip::with_shadow}}) {
        const std::string extra_name = std::string{name} + suffix;
        const Result<Clip> extra = clip_or_facings(*this, extra_name, facings, order);
        if (extra.error().code == Code::not_found) continue;
        clip = extra ? (*clip.*with)(*extra) : extra;
        if (!clip) return in_sheet(*this, extra_name, clip.error());
    }
    if (!source || !*clip || std::ranges::find(clips, *clip, &SheetClip::clip) != clips.end()) return clip;
    // New art may have other facings, or a mask.
    return source->following(
        *clip, [own = std::string{name}, facings, order](const Sheet& now) { return now.clip(own, facings, order); });
}

Result<Clip> Sheet::sequence(std::size_t first, std::size_t count, Play play) const {
    if (first > frames.size() || count > frames.size() - first) {
        return Error{Code::invalid, "the sheet has only " + std::to_string(frames.size()) + " frames"};
    }
    std::vector<const SheetFrame*> steps;
    for (const SheetFrame& step : std::span{frames}.subspan(first, count)) steps.push_back(&step);
    Result<Clip> clip = detail::clip_of(steps, play);
    if (!clip || !source) return clip;
    return source->following(*clip, [first, count, play, is_all = count == frames.size()](const Sheet& now) {
        return now.sequence(first, is_all ? now.frames.size() : count, play);
    });
}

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

Result<bool> reload_sheet(Assets& assets, Sheet& sheet) {
    if (!sheet.source) return Error{Code::invalid, "the sheet was not loaded from files"};
    // A reload assigns to the sheet, which may be the source's only owner.
    const std::shared_ptr<SheetSource> source = sheet.source;
    return source->reload(assets, sheet);
}

}  // namespace tierline
