#include "formats/sheets/sheet_source.hpp"

#include <algorithm>

#include "draw/assets/clip_data.hpp"
#include "draw/assets/crop.hpp"
#include "draw/assets/image_data.hpp"
#include "formats/map/plane.hpp"

namespace tierline::detail {

Result<Sheet> SheetSource::load(Assets& assets, std::string path, SheetOptions options, Reader reader) {
    const auto source = std::make_shared<SheetSource>();
    source->path_ = std::move(path);
    source->options_ = std::move(options);
    source->reader_ = std::move(reader);
    if (const Result<void> read = source->read(assets); !read) return read.error();
    return source->shared_sheet();
}

Result<bool> SheetSource::reload(Assets& assets, Sheet& sheet) {
    if (!files_.have_changed(options_.read)) return false;
    if (const Result<void> read_again = read(assets); !read_again) return read_again.error();
    frames_by_name_.clear();
    for (const SheetFrame& frame : sheet_.frames) frames_by_name_.emplace(frame.name, &frame);
    // The old clips that only the sheet holds go with it.
    sheet = shared_sheet();
    for (const Error& error : remake_clips()) sheet.warnings.push_back(error.message + "; a clip keeps its old art");
    ++AssetsAccess::data(assets).reloads;
    return true;
}

Result<void> SheetSource::read(Assets& assets) {
    FileHashes files;
    SheetOptions noting = options_;
    noting.read = files.noting(options_.read);
    SheetBuilder builder{noting};
    Result<void> status = check_options(options_);
    if (status) status = reader_(builder);
    if (status && !builder.load.failed()) status = check_whole(builder, files);
    std::string open_ended_text = std::move(builder.open_ended_text);
    Result<Sheet> sheet = status ? std::move(builder).finish(assets) : status.error();
    if (!sheet) return sheet.error().message.starts_with(path_) ? sheet.error() : located(path_, sheet.error());
    files_ = std::move(files);
    doubted_files_ = {};
    open_ended_text_ = std::move(open_ended_text);
    remember_pictures();
    adopt(*std::move(sheet));
    return {};
}

Result<void> SheetSource::check_whole(const SheetBuilder& builder, const FileHashes& files) {
    const std::string_view text = builder.open_ended_text;
    if (text.empty() || open_ended_text_.empty()) return {};
    if (!text.ends_with('\n') && !text.ends_with('\r'))
        return Error{Code::bad_data, "the last line has no end, so the file may be half written"};
    const std::string_view before = trimmed(open_ended_text_);
    const bool lost_last_lines = trimmed(text).size() < before.size() && before.starts_with(trimmed(text));
    const bool lost_last_frames =
        builder.frames.size() < sheet_.frames.size() &&
        std::ranges::equal(builder.frames, std::span{sheet_.frames}.first(builder.frames.size()), {}, &FrameDraft::name,
                           &SheetFrame::name);
    // An artist may have deleted them. A file that has stopped changing is no longer being written.
    if ((!lost_last_lines && !lost_last_frames) || std::exchange(doubted_files_, files) == files) return {};
    return Error{Code::bad_data,
                 "it ends earlier than before, so it may be half written; the next reload takes it if "
                 "it is then unchanged"};
}

void SheetSource::remember_pictures() {
    std::erase_if(old_images_, [](const auto& image) { return image.second.identity.expired(); });
    for (const SheetFrame& named : sheet_.frames) {
        for (const auto part : frame_parts) {
            const auto& [image, area, pivot, scale] = named.*part;
            if (area.empty()) continue;
            ImageAccess::note_replaced(image);
            OldImage& old = old_images_[image.texture().identity.get()];
            old.identity = image.texture().identity;
            old.pictures.try_emplace({area.y, area.x}, OldPicture{named.name, part, area, pivot});
        }
    }
}

void SheetSource::adopt(Sheet sheet) {
    sheet.path = path_;
    for (std::size_t index = 0; index < sheet.clips.size(); ++index) {
        SheetClip& named = sheet.clips[index];
        named.clip = following(named.clip, [index, name = named.name](const Sheet& now) -> Result<Clip> {
            if (index < now.clips.size() && now.clips[index].name == name) return now.clips[index].clip;
            const auto found = std::ranges::find(now.clips, name, &SheetClip::name);
            if (found != now.clips.end()) return found->clip;
            return Error{Code::not_found, now.path + ": the sheet no longer has the clip " + quote(name)};
        });
    }
    for (const SheetFrame& named : sheet.frames) {
        for (const auto part : frame_parts) {
            if ((named.*part).image) ImageAccess::set_source((named.*part).image, weak_from_this());
        }
    }
    sheet_ = std::move(sheet);
}

Clip SheetSource::following(const Clip& clip, Finder find) {
    ClipData data = *ClipAccess::data(clip);
    // Only a source that is alive asks for this.
    data.recipe = {[this, find = std::move(find)] { return find(sheet_); }, {weak_from_this()}};
    return ClipAccess::make(std::move(data));
}

Frame SheetSource::current(const Frame& frame) const {
    const auto image = old_images_.find(frame.image.texture().identity.get());
    if (image == old_images_.end() || image->second.identity.expired()) return frame;
    const OldPicture* old = image->second.around(frame.source);
    const auto named = old != nullptr ? frames_by_name_.find(old->name) : frames_by_name_.end();
    if (named == frames_by_name_.end()) return frame;
    // The game may have taken a part, such as a slice, moved the pivot, or changed the scale.
    const Vec2 corner = to_vec2({frame.source.x - old->source.x, frame.source.y - old->source.y}) - old->pivot;
    Frame fresh = named->second->*old->part;
    if (frame.source != old->source) {
        const Vec2 size = to_vec2({frame.source.width, frame.source.height});
        fresh = cropped(fresh, {corner.x, corner.y, size.x, size.y});
    }
    return {fresh.image, fresh.source, fresh.pivot + (corner + frame.pivot), frame.scale};
}

const SheetSource::OldPicture* SheetSource::OldImage::around(IntRect area) const {
    for (auto later = pictures.upper_bound({area.y, area.x}); later != pictures.begin();) {
        const OldPicture& picture = (--later)->second;
        if (intersection(picture.source, area) == area) return &picture;
    }
    return nullptr;
}

Sheet SheetSource::shared_sheet() {
    Sheet sheet = sheet_;
    sheet.source = shared_from_this();
    return sheet;
}

}  // namespace tierline::detail
