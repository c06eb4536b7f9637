#include "preview.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <stdexcept>

#include <fmt/format.h>

#include <tierline/formats/map_scene.hpp>

#include "backend.hpp"

namespace tierline::app {
namespace {

void print_warnings(const std::vector<std::string>& warnings) {
    for (const std::string& warning : warnings) fmt::print(stderr, "tierline: warning: {}\n", warning);
}

/// Which layers have one of the names, in any letter case. Throws if a name is no layer's.
std::vector<bool> layers_named(const Map& map, const std::vector<std::string>& names, const std::string& path) {
    const auto lower = [](unsigned char c) { return std::tolower(c); };
    std::vector<bool> named(map.layers.size());
    for (const std::string& name : names) {
        std::vector<std::string_view> others;
        for (std::size_t index = 0; index < map.layers.size(); ++index) {
            if (std::ranges::equal(name, map.layers[index].name, {}, lower, lower)) {
                named[index] = true;
            } else {
                others.emplace_back(map.layers[index].name);
            }
        }
        if (others.size() == map.layers.size()) {
            throw std::runtime_error{
                fmt::format("{}: no layer is named \"{}\"; the layers are: {}", path, name, fmt::join(others, ", "))};
        }
    }
    return named;
}

/// Whether each layer is to show. A name stands for all that its group holds, and hiding wins.
std::vector<bool> chosen_layers(const Map& map, const PreviewOptions& options) {
    std::vector<bool> hidden = layers_named(map, options.hidden_layers, options.path);
    std::vector<bool> asked = layers_named(map, options.shown_layers, options.path);
    std::vector<bool> chosen(map.layers.size());
    for (std::size_t index = 0; index < map.layers.size(); ++index) {
        const MapLayer& layer = map.layers[index];
        if (const std::optional<std::size_t> group = layer.group) {
            const bool hidden_by_itself = !layer.visible && map.layers[*group].visible;
            hidden[index] = hidden[index] || hidden[*group];
            asked[index] = asked[index] || (asked[*group] && !hidden_by_itself);
        }
        const bool usual = layer.visible && (layer.exported || !options.as_exported);
        chosen[index] = !hidden[index] && (options.shown_layers.empty() ? usual : asked[index]);
    }
    return chosen;
}

/// Puts clips side by side in rows, each at one pixel a pixel.
class ContactSheet {
public:
    ContactSheet(Scene& scene, const std::vector<SheetFrame>& frames) : scene_(scene) {
        double area = 0;
        for (const SheetFrame& one : frames)
            area += (one.frame.source.width + double{gap}) * (one.frame.source.height + double{gap});
        row_width_ = std::max(static_cast<float>(std::sqrt(area * 16 / 9)), 512.0F);
    }

    void add(const Clip& clip) {
        const float scale = 1 / clip.frame(0).scale;
        const Rect bounds = clip.bounds();
        const Vec2 size{std::ceil(bounds.width * scale - 0.01F), std::ceil(bounds.height * scale - 0.01F)};
        if (next_.x > 0 && next_.x + size.x > row_width_) start_row(gap);
        const Vec2 pivot = next_ - Vec2{bounds.x, bounds.y} * scale;
        scene_.add(
            Sprite{clip, clip.play() == Play::ping_pong ? Play::ping_pong : Play::loop, {.scale = {scale, scale}}},
            {.at = {pivot.x, pivot.y}});
        used_ = {std::max(used_.x, next_.x + size.x), std::max(used_.y, next_.y + size.y)};
        next_.x += size.x + gap;
    }
    void start_row(float below) { next_ = {0, used_.y + below}; }
    [[nodiscard]] Rect area() const { return {0, 0, used_.x, used_.y}; }

    static constexpr float gap = 2;

private:
    Scene& scene_;
    float row_width_ = 0;
    Vec2 next_, used_;
};

}  // namespace

Preview::Preview(const PreviewOptions& options) {
    if (options.grid) {
        show_sheet(value_of(load_grid_sheet(assets_, options.path, *options.grid, {options.read})), options);
        return;
    }
    Result<Map> map = load_map(assets_, options.path, {options.read, options.level});
    if (map.error().code == Code::wrong_type) {
        show_sheet(value_of(load_sheet(assets_, options.path, {options.read})), options);
    } else {
        show_map(value_of(std::move(map)), options);
    }
}

void Preview::show_map(const Map& map, const PreviewOptions& options) {
    print_warnings(map.warnings);
    const std::vector<bool> chosen = chosen_layers(map, options);
    scene_ = std::make_unique<Scene>(assets_, map.projection);
    scene_->add_layer("map", Sort::by_creation);
    const Result<PlacedMap> placed = add_map(*scene_, map, {.parallax = !options.as_exported});
    if (!placed) throw std::runtime_error{options.path + ": " + placed.error().message};
    for (std::size_t index = 0; index < map.layers.size(); ++index) {
        scene_->set_visible(placed->layers[index].task, chosen[index]);
        for (const CellBlock& block : map.layers[index].blocks) cell_count_ += block.tiles.size();
    }
    canvas_ = map.canvas;
    background_ = options.as_exported ? map.canvas_color : map.background;
}

void Preview::show_sheet(const Sheet& sheet, const PreviewOptions& options) {
    if (!options.level.empty() || !options.hidden_layers.empty() || !options.shown_layers.empty()) {
        throw std::runtime_error{options.path + ": a sprite sheet has no levels or layers to choose from"};
    }
    print_warnings(sheet.warnings);
    scene_ = std::make_unique<Scene>(assets_);
    scene_->add_layer("sheet", Sort::by_creation);
    ContactSheet contacts{*scene_, sheet.frames};
    for (const SheetFrame& one : sheet.frames) contacts.add(one.frame);
    if (options.with_clips) {
        contacts.start_row(8 * ContactSheet::gap);
        for (const SheetClip& one : sheet.clips) contacts.add(one.clip);
        if (sheet.clips.empty() && sheet.frames.size() > 1)
            contacts.add(value_of(sheet.sequence(0, sheet.frames.size())));
    }
    canvas_ = contacts.area();
}

}  // namespace tierline::app
