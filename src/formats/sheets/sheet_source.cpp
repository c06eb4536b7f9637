#include "formats/sheets/sheet_source.hpp"

#include <algorithm>
#include <array>

#include "draw/assets/clip_data.hpp"
#include "draw/assets/image_data.hpp"

namespace tierline::detail {
namespace {

constexpr std::array frame_parts{&SheetFrame::frame, &SheetFrame::team_mask, &SheetFrame::shadow};

std::size_t hash_of_file(const Result<std::string>& bytes) {
    return bytes ? std::hash<std::string>{}(*bytes) : 0;
}

Result<void> check_options(const SheetOptions& options) {
    constexpr int palette_size = 256;
    const auto [first, count] = options.team_palette;
    if (options.pivot && !finite(*options.pivot)) return Error{Code::invalid, "the pivot is not finite"};
    if (first < 0 || count < 0 || count > palette_size - first)
        return Error{Code::invalid, "the team's palette entries must lie from 0 to 255"};
    return Allowance{palette_size, "team colours"}.spend(std::ssize(options.team_colors));
}

}  // namespace

Result<Sheet> SheetSource::load(Assets& assets, std::string path, SheetOptions options, Reader reader) {
    const auto source = std::make_shared<SheetSource>();
    source->path_ = std::move(path);
    source->options_ = std::move(options);
    source->reader_ = std::move(reader);
    if (const Result<void> read = source->read(assets, false); !read) return read.error();
    return source->shared_sheet();
}

Result<bool> SheetSource::reload(Assets& assets, Sheet& sheet) {
    if (!files_have_changed()) return false;
    if (const Result<void> read_again = read(assets, true); !read_again) return read_again.error();
    frames_by_name_.clear();
    for (const SheetFrame& frame : sheet_.frames) frames_by_name_.emplace(frame.name, &frame);
    // The old clips that only the sheet holds go with it.
    sheet = shared_sheet();
    for (const Error& error : remake_clips()) sheet.warnings.push_back(error.message + "; a clip keeps its old art");
    ++AssetsAccess::data(assets).reloads;
    return true;
}

Result<void> SheetSource::read(Assets& assets, bool must_be_whole) {
    FileHashes files;
    SheetOptions noting = options_;
    if (options_.read) {
        noting.read = [&](const std::string& path) {
            Result<std::string> bytes = options_.read(path);
            files[path] = hash_of_file(bytes);
            return bytes;
        };
    }
    SheetBuilder builder{noting};
    Result<void> status = check_options(options_);
    if (status) status = reader_(builder);
    if (status && must_be_whole && builder.may_be_cut_off)
        status = Error{Code::bad_data, "the last line has no end, so the file may be half written"};
    Result<Sheet> sheet = status ? std::move(builder).finish(assets) : status.error();
    if (!sheet) return sheet.error().message.starts_with(path_) ? sheet.error() : located(path_, sheet.error());
    files_ = std::move(files);
    remember_pictures();
    adopt(*std::move(sheet));
    return {};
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
            old.pictures.try_emplace({area.x, area.y}, OldPicture{named.name, part, {area.width, area.height}, pivot});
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
    const auto picture = image->second.pictures.find({frame.source.x, frame.source.y});
    if (picture == image->second.pictures.end()) return frame;
    const auto& [name, part, size, pivot] = picture->second;
    const auto named = frames_by_name_.find(name);
    if (named == frames_by_name_.end() || size != Size{frame.source.width, frame.source.height}) return frame;
    // The game may have moved the pivot, or changed the scale.
    const Frame& fresh = named->second->*part;
    return {fresh.image, fresh.source, fresh.pivot + (frame.pivot - pivot), frame.scale};
}

bool SheetSource::files_have_changed() const {
    return std::ranges::any_of(
        files_, [this](const auto& file) { return hash_of_file(options_.read(file.first)) != file.second; });
}

Sheet SheetSource::shared_sheet() {
    Sheet sheet = sheet_;
    sheet.source = shared_from_this();
    return sheet;
}

}  // namespace tierline::detail
