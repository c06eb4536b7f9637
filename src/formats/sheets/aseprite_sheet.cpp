// An .aseprite file as a sheet.

#include <chrono>
#include <numeric>

#include "formats/map/plane.hpp"
#include "formats/sheets/sheet_builder.hpp"

namespace tierline::detail {
namespace {

Result<void> add_aseprite_frame(SheetBuilder& builder, const AsepriteFile& file, AsepriteCels& cels,
                                std::size_t number) {
    const AsepriteFile::Frame& stored = file.frames[number];
    FrameDraft frame{std::to_string(number), std::chrono::milliseconds{stored.milliseconds}, to_vec2(file.size)};
    for (const auto& [layer, cel] : stored.cels) {
        if (cel.user_data.empty()) continue;
        if (Result<void> spent = builder.load.data.spend(std::ssize(cel.user_data)); !spent) return spent;
        frame.marks.emplace_back(cel.user_data);
    }
    if (Result<void> applied = builder.apply_slices(frame, file.slices, static_cast<int>(number)); !applied)
        return applied;
    if (Result<void> painted = builder.paint_layers(frame, file.layers, cels.of_frame(number), file.size); !painted)
        return painted;
    return builder.add_frame(std::move(frame)).error();
}

}  // namespace

Result<void> read_aseprite_sheet(SheetBuilder& builder, const std::string& path, std::string_view bytes) {
    Result<AsepriteFile> file = parse_aseprite(bytes);
    if (!file) return file.error();
    if (Result<void> chosen = builder.choose(file->layers); !chosen) return chosen;
    if (!file->has_square_pixels) builder.load.warn(path + ": its pixels are not square, but are drawn so");
    const ColorKey& key = builder.options().transparent;
    if (key.index && file->depth != AsepriteFile::Depth::indexed) return lacks_palette(*key.index);
    AsepriteCels cels{*file, builder.team_entries(), key};
    if (builder.options().team_palette.count > 0 && cels.marked_colors().empty())
        return lacks_palette(builder.team_entries().first);
    builder.add_team_keys(cels.marked_colors());

    std::vector<std::size_t> numbers(file->frames.size());
    std::iota(numbers.begin(), numbers.end(), std::size_t{0});
    for (const std::size_t number : numbers) {
        if (Result<void> planned = builder.plan_layers(file->layers, cels.of_frame(number), file->size); !planned)
            return planned;
    }
    for (const std::size_t number : numbers) {
        if (const Result<void> added = add_aseprite_frame(builder, *file, cels, number); !added)
            return located("frame " + std::to_string(number), added.error());
    }
    for (const AsepriteTag& tag : file->tags) {
        if (tag.from > tag.to || tag.to >= std::ssize(numbers)) {
            builder.load.warn(path + ": " + tag_out_of_range(tag, numbers.size()));
            continue;
        }
        const std::span<const std::size_t> own{numbers.begin() + tag.from, numbers.begin() + tag.to + 1};
        if (const Result<void> added = builder.add_tag(tag, std::string{tag.name}, own); !added)
            return located("the tag " + quote(tag.name), added.error());
    }
    return {};
}

std::string tag_out_of_range(const AsepriteTag& tag, std::size_t frame_count) {
    return "the tag " + quote(tag.name) + " is left out: it runs from frame " + std::to_string(tag.from) + " to " +
           std::to_string(tag.to) + ", and the sheet has " + std::to_string(frame_count);
}

}  // namespace tierline::detail
