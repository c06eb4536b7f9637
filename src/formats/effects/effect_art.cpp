#include "formats/effects/effect_art.hpp"

#include <mutex>

#include <tierline/formats/effect_file.hpp>

#include "draw/assets/image_data.hpp"

namespace tierline::detail {

/// A value of `sheet`: a file's name, or an object that has that and some options.
struct EffectArt::Request {
    explicit Request(Node sheet) {
        if (sheet.kind() != NodeKind::object) {
            if (sheet.kind() != NodeKind::text || sheet.text().empty()) sheet.fail(R"("sheet" must name a file)");
            key = path = resolve_path(sheet.file(), sheet.text());
            return;
        }
        Fields fields{sheet, "a sheet"};
        if (fields.require("file") && fields.text("file").empty()) sheet.fail(R"("file" must name a file)");
        key = path = sheet.path("file");
        const Vec2 size = fields.pair("frame_size", {1, max_image_side}, {});
        grid = {{static_cast<int>(size.x), static_cast<int>(size.y)},
                fields.integer("margin", {0, max_image_side}, 0),
                fields.integer("spacing", {0, max_image_side}, 0)};
        if (fields.find("frame_duration")) options.frame_duration = fields.seconds("frame_duration", {});
        if (fields.find("pivot")) options.pivot = fields.pair("pivot", {-16, 16}, {});
        facings = fields.flag("mirrored") ? Facings::mirrored : Facings::full;
        fields.finish();
        for (const std::string_view option : {"frame_size", "margin", "spacing", "frame_duration", "pivot"}) {
            for (const std::string_view item : items_of(sheet[option])) key.append(1, '\0').append(item);
        }
    }

    std::string path;
    std::string key;  ///< It is equal for requests that give the same sheet.
    SheetGrid grid;
    SheetOptions options;
    Facings facings = Facings::full;
};

void EffectArt::check(Node sheet) {
    if (sheet) static_cast<void>(Request{sheet});
}

const Sheet* EffectArt::open(Node place, const Request& request) {
    if (const auto known = sheets_.find(request.key); known != sheets_.end()) return &known->second->sheet;
    if (!place.accept(Allowance{max_effect_sheets, "sheets"}.spend(std::ssize(sheets_) + 1))) return nullptr;
    AssetsData& store = AssetsAccess::data(assets_);
    std::shared_ptr<const SharedSheet> shared;
    {
        const std::scoped_lock lock{store.mutex};
        std::erase_if(store.shared_sheets, [](const auto& entry) { return entry.second.expired(); });
        if (const auto known = store.shared_sheets.find(request.key); known != store.shared_sheets.end())
            shared = std::static_pointer_cast<const SharedSheet>(known->second.lock());
    }
    // Another reader may serve other bytes under the same path.
    if (!shared || shared->files.have_changed(read_)) {
        const auto fresh = std::make_shared<SharedSheet>();
        SheetOptions options = request.options;
        options.read = fresh->files.noting(read_);
        fresh->sheet = place.take(request.grid.frame_size == Size{}
                                      ? load_sheet(assets_, request.path, options)
                                      : load_grid_sheet(assets_, request.path, request.grid, options));
        if (load_.failed()) return nullptr;
        // It refers to this load's reader.
        fresh->sheet.source.reset();
        const std::scoped_lock lock{store.mutex};
        store.shared_sheets[request.key] = shared = fresh;
    }
    return &(sheets_[request.key] = shared)->sheet;
}

Clip EffectArt::clip_of(Fields& part, Node file_sheet) {
    const std::string_view name = part.text("clip");
    const Node named =
        part.find("sheet") || !file_sheet ? part.require("sheet", "in the part, or once for the file") : file_sheet;
    if (load_.failed()) return {};
    const Request request{named};
    const Sheet* sheet = load_.failed() ? nullptr : open(named, request);
    if (sheet == nullptr) return {};
    if (!name.empty()) {
        const Result<Clip> clip = sheet->clip(name, request.facings);
        const Result<Frame> still = sheet->frame(name);
        if (clip.error().code != Code::not_found || !still) return part.find("clip").take(clip);
        return *still;
    }
    if (sheet->clips.empty()) return named.take(sheet->sequence(0, sheet->frames.size()));
    if (sheet->clips.size() == 1) return sheet->clips[0].clip;
    part.require("clip", "the sheet has " + some_names(sheet->clips, &SheetClip::name));
    return {};
}

}  // namespace tierline::detail
