#include "formats/sheets/aseprite_export.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "core/math.hpp"
#include "formats/sheets/export_names.hpp"
#include "formats/sheets/frame_name.hpp"

namespace tierline::detail {
namespace {

AsepriteTag read_exported_tag(Node node) {
    const std::string_view direction = node.text("direction", "forward");
    const AsepriteTag tag{.name = node.text("name"),
                          .from = node.integer("from", any_int),
                          .to = node.integer("to", any_int),
                          .backwards = direction == "reverse" || direction == "pingpong_reverse",
                          .bounces = direction == "pingpong" || direction == "pingpong_reverse",
                          .repeats = node.integer("repeat", any_count, 0),
                          .user_data = node["data"].text()};
    if (!tag.bounces && !tag.backwards && direction != "forward") {
        node.warn("the direction " + quote(direction) + " is unknown, and is played forward");
    }
    return tag;
}

Rect read_exported_rect(Node node) {
    const Vec2 corner = node.vec2("x", "y");
    const Vec2 size = node.vec2("w", "h");
    return {corner.x, corner.y, size.x, size.y};
}

AsepriteSlice read_exported_slice(Node node) {
    AsepriteSlice slice{node.text("name")};
    for (const Node key : node.list("keys")) {
        AsepriteSlice::Key& own = slice.keys[key.integer("frame", any_count, 0)];
        own.bounds = read_exported_rect(key["bounds"]);
        if (key["center"]) own.centre = read_exported_rect(key["center"]);
        if (key["pivot"]) own.pivot = key["pivot"].vec2("x", "y");
        slice.has_pivot = slice.has_pivot || own.pivot;
    }
    return slice;
}

class AsepriteExport {
public:
    AsepriteExport(SheetBuilder& builder, Node meta, std::span<const JsonFrame> frames)
        : builder_(builder),
          meta_(meta),
          frames_(frames),
          tag_nodes_(meta.list("frameTags")),
          layer_nodes_(meta.list("layers")) {
        for (const Node node : tag_nodes_) tags_.push_back(read_exported_tag(node));
        layout_ = read_layout();
        for (const std::string& warning : layout_.warnings) meta.warn(warning);
    }

    void read() {
        read_layers();
        read_slices();
        read_marks();
        for (std::size_t index = 0; index < frames_.size() && !builder_.load.failed(); ++index) {
            const ExportedFrame& frame = layout_.frames[index];
            if (!annotate(builder_.frames[frames_[index].draft], frame.sprite, frame.number)) return;
            moments_[{frame.sprite, frame.number, frame.tag}].frames.push_back(index);
        }
        NameSet names;
        const auto is_twin = [&](const AsepriteTag& tag) { return !names.insert(tag.name).second; };
        const bool needs_titles = layout_.titles.size() > 1 && std::ranges::any_of(tags_, is_twin);
        for (std::size_t tag = 0; tag < tags_.size() && !builder_.load.failed(); ++tag) {
            if (!layout_.possible_sprites.contains(tag)) add_tag(tag, layout_.sprite_of_tag[tag], "");
        }
        for (std::size_t tag = 0; tag < tags_.size(); ++tag) {
            std::span<const std::size_t> sprites{&layout_.sprite_of_tag[tag], needs_titles ? 1U : 0U};
            if (layout_.possible_sprites.contains(tag)) sprites = layout_.possible_sprites.at(tag);
            for (const std::size_t sprite : sprites) {
                if (!builder_.load.failed()) add_tag(tag, sprite, layout_.titles[sprite] + "/");
            }
        }
    }

private:
    /// One frame of one sprite: a frame of the sheet, or one for each layer.
    struct Moment {
        std::vector<std::size_t> frames;
        std::optional<std::size_t> draft;
    };
    /// A sprite, a number, and the tag that the frames are named for.
    using MomentKey = std::tuple<std::size_t, int, std::optional<std::size_t>>;

    [[nodiscard]] ExportLayout read_layout() const {
        std::vector<std::string_view> names(frames_.size());
        std::ranges::transform(frames_, names.begin(), &JsonFrame::name);
        const std::string_view app = meta_["app"].text();
        const bool is_aseprite = app.find("aseprite") != std::string_view::npos ||
                                 app.find("ibre") != std::string_view::npos ||
                                 std::ranges::any_of(names, has_aseprite_extension);
        if (!is_aseprite || names.empty()) return plain_export(frames_.size(), tags_.size());
        std::vector<std::string_view> layers;
        layers.reserve(layer_nodes_.size());
        for (const Node node : layer_nodes_) layers.push_back(node["name"].text());
        return read_export_names(names, tags_, layers);
    }

    std::size_t add_layer(std::string_view name, ArtLayer layer = {}) {
        layer.name = name;
        layer.order = static_cast<int>(layers_.size());
        layers_by_name_[name].push_back(layers_.size());
        layers_.push_back(std::move(layer));
        return layers_.size() - 1;
    }

    /// A layer's opacity is already in its pixels.
    void read_layers() {
        if (std::ranges::all_of(layout_.frames, [](const ExportedFrame& frame) { return frame.layer.empty(); })) return;
        std::map<std::string_view, std::size_t> groups;
        for (const Node node : layer_nodes_) {
            const std::string_view mode = node.text("blendMode", "normal");
            ArtLayer layer{.blend = layer_blend_named(mode).value_or(LayerBlend::normal)};
            if (!layer_blend_named(mode)) node.warn("the blend mode " + quote(mode) + " is drawn as normal");
            if (const auto group = groups.find(node.text("group")); group != groups.end()) layer.group = group->second;
            const std::size_t index = add_layer(node["name"].text(), std::move(layer));
            if (!node["blendMode"]) groups[node["name"].text()] = index;
        }
        for (const ExportedFrame& frame : layout_.frames) {
            const std::vector<std::size_t>& alike = layers_by_name_[frame.layer];
            layer_of_frame_.push_back(frame.layer_repeat < alike.size() ? alike[frame.layer_repeat]
                                                                        : add_layer(frame.layer));
        }
        static_cast<void>(meta_.accept(builder_.choose(layers_)));
    }

    /// Slices are listed sprite after sprite. Where not each has one of a name, the first serves all.
    void read_slices() {
        std::vector<AsepriteSlice> all;
        std::map<std::string_view, std::size_t> counts;
        for (const Node node : meta_.list("slices")) ++counts[all.emplace_back(read_exported_slice(node)).name];
        const std::size_t sprites = layout_.titles.size();
        const bool are_own =
            sprites > 1 && std::ranges::all_of(counts, [&](const auto& named) { return named.second == sprites; });
        if (sprites > 1 && !are_own)
            meta_["slices"].warn("the file does not say which sprite has which slice, so each gets all");
        slices_.resize(are_own ? sprites : 1);
        for (AsepriteSlice& slice : all)
            slices_[are_own ? sprites - counts[slice.name]-- : 0].push_back(std::move(slice));
    }

    void read_marks() {
        for (const Node layer : layer_nodes_) {
            for (const Node cel : layer.list("cels")) {
                const int frame = cel.integer("frame", any_count, 0);
                z_indices_[{layer["name"].text(), frame}] = cel.integer("zIndex", {-32768, 32767}, 0);
                if (cel["data"].text().empty()) continue;
                if (layout_.titles.size() > 1)
                    cel.warn("the file does not say which sprite has this cel, so its user data is no mark");
                if (layout_.titles.size() == 1) marks_[frame].push_back(cel["data"].text());
            }
        }
    }

    bool annotate(FrameDraft& draft, std::size_t sprite, int number) {
        for (const std::string_view mark : marks_[number]) {
            if (!meta_.accept(builder_.load.data.spend(std::int64_t{sizeof(std::string)} + std::ssize(mark))))
                return false;
            draft.marks.emplace_back(mark);
        }
        return meta_.accept(builder_.apply_slices(draft, slices_[sprite % slices_.size()], number));
    }

    /// Those that are named for the tag, or else any.
    Moment* find_moment(std::size_t tag, std::size_t sprite, int number) {
        auto found = moments_.find({sprite, number, tag});
        if (found == moments_.end()) found = moments_.lower_bound({sprite, number, std::nullopt});
        return found != moments_.end() && std::get<0>(found->first) == sprite && std::get<1>(found->first) == number
                   ? &found->second
                   : nullptr;
    }

    std::size_t draft_of(Moment& moment) {
        const std::size_t first = frames_[moment.frames[0]].draft;
        if (layers_.empty() || moment.draft) return moment.draft.value_or(first);
        std::vector<ArtCel> cels;
        for (const std::size_t index : moment.frames) {
            ArtCel& cel =
                cels.emplace_back(builder_.cel_of(frames_[index].cut, layer_of_frame_[index], frames_[index].corner));
            cel.z_index = z_indices_[{layout_.frames[index].layer, layout_.frames[index].number}];
        }
        FrameDraft whole = builder_.frames[first];
        whole.body = whole.team = {};
        whole.is_listed = false;
        const Size canvas{ceil_to_int(whole.size.x), ceil_to_int(whole.size.y)};
        if (meta_.accept(builder_.plan_layers(layers_, cels, canvas)) &&
            meta_.accept(builder_.paint_layers(whole, layers_, cels, canvas)))
            moment.draft = meta_.take(builder_.add_frame(std::move(whole)));
        return moment.draft.value_or(first);
    }

    /// For a frame that was left out as empty. The file does not say how long that was.
    std::size_t add_blank(std::size_t sprite, int number, std::size_t like) {
        const FrameDraft& model = builder_.frames[like];
        FrameDraft blank{.duration = model.duration, .size = model.size, .scale = model.scale, .is_listed = false};
        return annotate(blank, sprite, number) ? meta_.take(builder_.add_frame(std::move(blank))) : like;
    }

    void add_tag(std::size_t index, std::size_t sprite, const std::string& prefix) {
        const AsepriteTag& tag = tags_[index];
        const Node node = tag_nodes_[index];
        const auto warn = [&](const std::string& cause) {
            if (prefix.empty()) node.warn(cause);
        };
        if (tag.from < 0 || tag.from > tag.to || (!layout_.follows_names && tag.to >= std::ssize(frames_))) {
            warn(tag_out_of_range(tag, frames_.size()));
            return;
        }
        const auto first = moments_.lower_bound({sprite, tag.from, std::nullopt});
        if (first == moments_.upper_bound({sprite, tag.to, tags_.size()})) {
            warn("the tag " + quote(tag.name) +
                 " is left out: none of its frames was exported. If only a range of frames "
                 "was, the other tags may be wrong too, since Aseprite then numbers that range from 0");
            return;
        }
        if (!node.accept(Allowance{max_sheet_frames, "frames in clips"}.spend(tag.to - tag.from + 1))) return;
        std::vector<std::size_t> own;
        int missing = 0;
        for (int number = tag.from; number <= tag.to && !builder_.load.failed(); ++number) {
            Moment* moment = find_moment(index, sprite, number);
            missing += moment == nullptr ? 1 : 0;
            const std::size_t like = own.empty() ? frames_[first->second.frames[0]].draft : own.back();
            own.push_back(moment != nullptr ? draft_of(*moment) : add_blank(sprite, number, like));
        }
        if (missing > 0) {
            warn("the tag " + quote(tag.name) + " lacks " + std::to_string(missing) +
                 " of its frames; each shows nothing, for as long as its neighbour");
        }
        if (!builder_.load.failed())
            static_cast<void>(node.accept(builder_.add_tag(tag, prefix + std::string{tag.name}, own)));
    }

    SheetBuilder& builder_;
    Node meta_;
    std::span<const JsonFrame> frames_;
    std::vector<Node> tag_nodes_, layer_nodes_;
    std::vector<AsepriteTag> tags_;
    ExportLayout layout_;
    std::vector<std::vector<AsepriteSlice>> slices_;  ///< Of each sprite, or else of all.
    std::map<int, std::vector<std::string_view>> marks_;
    std::map<MomentKey, Moment> moments_;

    // Of an export that is split by layer.
    std::vector<ArtLayer> layers_;
    std::map<std::string_view, std::vector<std::size_t>> layers_by_name_;
    std::vector<std::size_t> layer_of_frame_;
    std::map<std::pair<std::string_view, int>, int> z_indices_;
};

}  // namespace

void read_aseprite_meta(SheetBuilder& builder, Node meta, std::span<const JsonFrame> frames) {
    if (meta["frameTags"] || meta["layers"] || meta["slices"]) AsepriteExport{builder, meta, frames}.read();
}

}  // namespace tierline::detail
