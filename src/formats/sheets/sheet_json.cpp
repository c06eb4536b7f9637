// Aseprite's JSON grew out of TexturePacker's, so one reader takes both.

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include <tierline/formats/sheet.hpp>

#include "formats/images/atlas_builder.hpp"

namespace tierline {
namespace detail {
namespace {

constexpr Range pixel_count{0, max_image_side};

/// The pivots that Aseprite's slices give, each from its frame on. Unset: the slice is absent from there on.
using SlicePivots = std::map<std::size_t, std::optional<Vec2>>;

/// Takes the slice named "pivot", or else the first that has one.
SlicePivots read_slice_pivots(Node meta) {
    std::vector<Node> slices = meta.list("slices");
    const auto named = std::ranges::find(slices, "pivot", [](Node slice) { return slice.text("name"); });
    if (named != slices.end()) std::rotate(slices.begin(), named, named + 1);
    for (const Node slice : slices) {
        SlicePivots pivots;
        bool any = false;
        for (const Node key : slice.list("keys")) {
            std::optional<Vec2>& pivot = pivots[static_cast<std::size_t>(key.integer("frame", any_count, 0))];
            if (!key["pivot"]) continue;
            pivot = key["bounds"].vec2("x", "y") + key["pivot"].vec2("x", "y");
            any = true;
        }
        if (any) return pivots;
    }
    return {};
}

/// From the top-left corner of the stored picture.
Vec2 read_pivot(Node frame, Vec2 stored, std::optional<Vec2> slice_pivot) {
    const Node trim = frame["spriteSourceSize"];
    const Vec2 untrimmed = frame["sourceSize"].vec2("w", "h", stored);
    const Vec2 share = (frame["pivot"] ? frame["pivot"] : frame["anchor"]).vec2("x", "y", {0.5F, 0.5F});
    const Vec2 pivot = slice_pivot.value_or(Vec2{untrimmed.x * share.x, untrimmed.y * share.y});
    // Aseprite's inner padding is part of the frame, but not of the trimmed size.
    const Vec2 padding = (stored - trim.vec2("w", "h", stored)) * 0.5F;
    return pivot - trim.vec2("x", "y") + (padding.x > 0 && padding.x == padding.y ? padding : Vec2{});
}

class SheetReader {
public:
    explicit SheetReader(const SheetOptions& options) : load_(options.read), frame_duration_(options.frame_duration) {}

    Result<Sheet> read(Assets& assets, const std::string& path) {
        read_files(path);
        for (const Node file : files_) read_animations(file);
        if (load_.failed()) return load_.error();

        const Result<std::vector<Frame>> packed = std::move(atlas_).build(assets);
        if (!packed) return packed.error();
        for (std::size_t index = 0; index < pictures_.size(); ++index) {
            sheet_.frames[index].frame.image = (*packed)[pictures_[index]].image;
            sheet_.frames[index].frame.source = (*packed)[pictures_[index]].source;
        }
        for (const ClipDraft& draft : clips_) {
            std::vector<ClipFrame> steps;
            steps.reserve(draft.frames.size());
            for (const std::size_t at : draft.frames)
                steps.push_back({sheet_.frames[at].frame, sheet_.frames[at].duration});
            sheet_.clips.push_back({draft.name, draft.node.take(Clip::make(steps, draft.play))});
        }
        if (load_.failed()) return load_.error();
        sheet_.warnings = load_.take_warnings();
        return std::move(sheet_);
    }

private:
    struct ClipDraft {
        Node node;
        std::string name;
        std::vector<std::size_t> frames{};
        Play play = Play::loop;
    };

    /// The files of a multi-pack all name each other.
    void read_files(const std::string& path) {
        std::set<std::string> seen{resolve_path("", path)};
        files_.push_back(load_.open(path));
        for (std::size_t index = 0; index < files_.size() && !load_.failed(); ++index) {
            const Node root = files_[index];
            if (root.is_xml() || (!root["frames"] && !root["textures"])) {
                root.fail("not a sheet of Aseprite or TexturePacker: it has no \"frames\"", Code::wrong_type);
                return;
            }
            if (root["frames"]) read_page(root, root["meta"]);
            for (const Node texture : root.list("textures")) read_page(texture, texture);
            for (const Node related : root["meta"]["related_multi_packs"].children()) {
                const std::string other = resolve_path(root.file(), related.text());
                if (!load_.failed() && seen.insert(other).second) files_.push_back(load_.open(other));
            }
        }
    }

    /// Aseprite writes the image's path as it was typed, which need not be from the JSON file. So an image that is
    /// not there is sought beside the file. One that is not named has the file's own name.
    Result<SourceImage> open_image(Node page, Node meta) {
        if (meta.text("image").empty()) {
            return atlas_.open(load_, std::string{page.file().substr(0, page.file().rfind('.'))} + ".png");
        }
        Result<SourceImage> named = atlas_.open(load_, meta, "image");
        if (named.error().code != Code::not_found) return named;
        const std::string_view name = meta.text("image");
        Result<SourceImage> beside =
            atlas_.open(load_, resolve_path(page.file(), name.substr(name.find_last_of("/\\") + 1)));
        return beside.error().code == Code::not_found ? named : beside;
    }

    void read_page(Node page, Node meta) {
        const std::vector<Node> frames = page.list("frames");
        if (load_.failed() || !page.accept(frame_count_.spend(std::ssize(frames)))) return;
        const SourceImage image = (meta["image"] ? meta["image"] : page).take(open_image(page, meta));
        const double scale = meta.number("scale", 1);
        if (scale < 1e-6) meta["scale"].fail("the scale must be above zero");
        const SlicePivots pivots = read_slice_pivots(meta);

        const std::size_t first = sheet_.frames.size();
        for (const Node frame : frames) {
            if (load_.failed()) return;
            const auto later = pivots.upper_bound(sheet_.frames.size() - first);
            read_frame(frame, image, later == pivots.begin() ? std::nullopt : std::prev(later)->second);
            sheet_.frames.back().frame.scale = static_cast<float>(1 / scale);
        }
        for (const Node tag : meta.list("frameTags")) {
            if (!load_.failed()) read_tag(tag, first, std::ssize(frames));
        }
    }

    void read_frame(Node frame, SourceImage image, std::optional<Vec2> slice_pivot) {
        const std::string_view name = frame.text("filename", frame.name());
        const Node area = frame.require("frame");
        Cut cut{.image = image,
                .area = {area.integer("x", pixel_count), area.integer("y", pixel_count), area.integer("w", pixel_count),
                         area.integer("h", pixel_count)},
                .turned = frame.flag("rotated")};
        const Vec2 stored{static_cast<float>(cut.area.width), static_cast<float>(cut.area.height)};
        if (cut.turned) std::swap(cut.area.width, cut.area.height);
        if (!cut.area.empty() && intersection(cut.area, image.whole()) != cut.area) {
            area.fail("the frame " + quote(name) + " lies outside its image of " + std::to_string(image.size.width) +
                      "x" + std::to_string(image.size.height));
        }
        const double milliseconds = frame.number("duration");
        if (milliseconds < 0) frame["duration"].fail("a duration cannot be negative");

        by_name_.emplace(name, sheet_.frames.size());
        pictures_.push_back(frame.take(atlas_.add(cut)));
        sheet_.frames.push_back({std::string{name}, Frame{.pivot = read_pivot(frame, stored, slice_pivot)},
                                 frame["duration"] ? from_seconds(milliseconds / 1000) : frame_duration_});
    }

    void read_tag(Node tag, std::size_t first_frame, std::int64_t frame_count) {
        ClipDraft clip{tag, std::string{tag.text("name")}};
        const std::int64_t from = tag.integer("from", any_int);
        const std::int64_t to = tag.integer("to", any_int);
        if (from < 0 || from > to || to >= frame_count) {
            tag.warn("the tag " + quote(clip.name) + " is left out: it runs from frame " + std::to_string(from) +
                     " to " + std::to_string(to) + ", and the sheet has " + std::to_string(frame_count));
            return;
        }
        const std::string_view direction = tag.text("direction", "forward");
        const bool bounces = direction == "pingpong" || direction == "pingpong_reverse";
        const bool backwards = direction == "reverse" || direction == "pingpong_reverse";
        if (!bounces && !backwards && direction != "forward") {
            tag.warn("the direction " + quote(direction) + " is unknown, and is played forward");
        }
        const std::int64_t repeats = tag.integer("repeat", any_count, 0);
        clip.play = bounces ? Play::ping_pong : Play::loop;
        if (repeats > 0) clip.play = Play::once;

        // Each way of a ping-pong counts as one repeat, and the frame at a turn shows once.
        const std::int64_t last = to - from;
        const std::int64_t passes = std::max<std::int64_t>(repeats, 1);
        const bool turns = bounces && last > 0;
        const std::int64_t steps = turns ? passes * last + 1 : passes * (last + 1);
        if (!tag.accept(step_count_.spend(steps))) return;
        for (std::int64_t step = 0; step < steps; ++step) {
            const std::int64_t along = turns ? last - std::abs(step % (2 * last) - last) : step % (last + 1);
            clip.frames.push_back(first_frame + static_cast<std::size_t>(backwards ? to - along : from + along));
        }
        clips_.push_back(std::move(clip));
    }

    void read_animations(Node root) {
        for (const Node animation : root["animations"].children()) {
            const std::vector<Node> names = animation.children();
            if (load_.failed() || !animation.accept(step_count_.spend(std::ssize(names)))) return;
            if (!animation_names_.insert(animation.name()).second) continue;
            ClipDraft clip{animation, std::string{animation.name()}};
            for (const Node name : names) {
                if (const auto found = by_name_.find(name.text()); found != by_name_.end()) {
                    clip.frames.push_back(found->second);
                } else {
                    name.warn("the animation " + quote(clip.name) + " names " + quote(name.text()) +
                              ", which is not a frame of the sheet");
                }
            }
            if (names.empty()) animation.warn("the animation " + quote(clip.name) + " names no frames");
            if (!clip.frames.empty()) clips_.push_back(std::move(clip));
        }
    }

    Load load_;
    Duration frame_duration_;
    AtlasBuilder atlas_;
    Sheet sheet_;
    std::vector<Node> files_;
    std::vector<std::size_t> pictures_;
    std::vector<ClipDraft> clips_;
    std::map<std::string_view, std::size_t> by_name_;
    std::set<std::string_view> animation_names_;
    Allowance frame_count_{max_sheet_frames, "frames"};
    Allowance step_count_{max_sheet_frames, "frames in clips"};
};

}  // namespace
}  // namespace detail

Result<Sheet> load_sheet(Assets& assets, const std::string& path, const SheetOptions& options) {
    Result<Sheet> sheet = detail::SheetReader{options}.read(assets, path);
    if (sheet) sheet->path = path;
    return sheet;
}

}  // namespace tierline
