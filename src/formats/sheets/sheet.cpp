#include <tierline/formats/sheet.hpp>

#include <algorithm>
#include <utility>

#include "formats/images/atlas_builder.hpp"

namespace tierline {
namespace {

/// The clip `name`, or else one made of its facings; `not_found` if there is neither.
Result<Clip> clip_or_facings(const Sheet& sheet, const std::string& name, Facings facings) {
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
    return Clip::facing(clips, facings);
}

Error in_sheet(const Sheet& sheet, std::string_view name, const Error& error) {
    Error named = detail::located(detail::quote(name), error);
    if (sheet.path.empty()) return named;
    return detail::located(sheet.path, named);
}

/// Packs the pictures, and gives a frame for each pair of a name and a picture's number.
Result<Sheet> plain_sheet(Assets& assets, detail::AtlasBuilder atlas,
                          const std::vector<std::pair<std::string, std::size_t>>& named, Duration duration) {
    const Result<std::vector<Frame>> frames = std::move(atlas).build(assets);
    if (!frames) return frames.error();
    Sheet sheet;
    for (const auto& [name, picture] : named) sheet.frames.push_back({name, (*frames)[picture], duration});
    return sheet;
}

}  // namespace

Result<Frame> Sheet::frame(std::string_view name) const {
    const auto found = std::ranges::find(frames, name, &SheetFrame::name);
    if (found == frames.end()) return in_sheet(*this, name, {Code::not_found, "the sheet has no such frame"});
    return found->frame;
}

Result<Clip> Sheet::clip(std::string_view name, Facings facings) const {
    Result<Clip> clip = clip_or_facings(*this, std::string{name}, facings);
    if (!clip) return in_sheet(*this, name, clip.error());
    for (const auto& [suffix, with] : {std::pair{".team", &Clip::with_team_mask}, {".shadow", &Clip::with_shadow}}) {
        const std::string extra_name = std::string{name} + suffix;
        const Result<Clip> extra = clip_or_facings(*this, extra_name, facings);
        if (extra.error().code == Code::not_found) continue;
        clip = extra ? (*clip.*with)(*extra) : extra;
        if (!clip) return in_sheet(*this, extra_name, clip.error());
    }
    return clip;
}

Result<Clip> Sheet::sequence(std::size_t first, std::size_t count, Play play) const {
    if (first > frames.size() || count > frames.size() - first) {
        return Error{Code::invalid, "the sheet has only " + std::to_string(frames.size()) + " frames"};
    }
    std::vector<ClipFrame> steps;
    for (const SheetFrame& step : std::span{frames}.subspan(first, count)) steps.push_back({step.frame, step.duration});
    return Clip::make(steps, play);
}

Result<Sheet> load_grid_sheet(Assets& assets, const std::string& image_path, const SheetGrid& grid,
                              const SheetOptions& options) {
    const auto [width, height] = grid.frame_size;
    if (std::min(width, height) <= 0 || std::min(grid.margin, grid.spacing) < 0 ||
        std::max({width, height, grid.margin, grid.spacing}) > max_image_side) {
        return Error{Code::invalid, image_path + ": the grid's frame size, margin or spacing is out of range"};
    }
    detail::Load load{options.read};
    detail::AtlasBuilder atlas;
    const Result<detail::SourceImage> image = atlas.open(load, image_path);
    if (!image) return image.error();
    const detail::CutGrid cuts{*image, grid.frame_size, grid.margin, grid.spacing};
    if (cuts.count() == 0) return Error{Code::invalid, image_path + ": the image is smaller than one frame"};
    if (const Result<void> fits = detail::Allowance{max_sheet_frames, "frames"}.spend(cuts.count()); !fits) {
        return detail::located(image_path, fits.error());
    }
    std::vector<std::pair<std::string, std::size_t>> named;
    for (int index = 0; index < cuts.count(); ++index) {
        const Result<std::size_t> picture = atlas.add(cuts[index]);
        if (!picture) return detail::located(image_path, picture.error());
        named.emplace_back(std::to_string(index), *picture);
    }
    Result<Sheet> sheet = plain_sheet(assets, std::move(atlas), named, options.frame_duration);
    if (sheet) sheet->path = image_path;
    return sheet;
}

Result<Sheet> load_loose_sheet(Assets& assets, std::span<const std::string> image_paths, const SheetOptions& options) {
    if (const Result<void> fits = detail::Allowance{max_sheet_frames, "frames"}.spend(std::ssize(image_paths)); !fits) {
        return fits.error();
    }
    detail::Load load{options.read};
    detail::AtlasBuilder atlas;
    std::vector<std::pair<std::string, std::size_t>> named;
    for (const std::string& path : image_paths) {
        const Result<detail::SourceImage> image = atlas.open(load, path);
        if (!image) return image.error();
        const Result<std::size_t> picture = atlas.add(detail::Cut{*image, image->whole()});
        if (!picture) return detail::located(path, picture.error());
        named.emplace_back(path, *picture);
    }
    return plain_sheet(assets, std::move(atlas), named, options.frame_duration);
}

}  // namespace tierline
