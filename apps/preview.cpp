#include "preview.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <stdexcept>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <tierline/effects.hpp>
#include <tierline/formats/effect_file.hpp>
#include <tierline/formats/map_scene.hpp>

#include "backend.hpp"
#include "warnings.hpp"

namespace tierline::app {
namespace {

void print_names(const Sheet& sheet) {
    for (const auto& [name, clip] : sheet.clips) fmt::print("clip {}: {} frames\n", name, clip.frame_count());
    for (const SheetFrame& frame : sheet.frames) {
        fmt::print("frame {}", frame.name);
        for (const std::string& mark : frame.marks) fmt::print(", mark {}", mark);
        for (const auto& [name, at] : frame.points) fmt::print(", point {} at ({}, {})", name, at.x, at.y);
        for (const SheetSlice& slice : frame.slices) {
            fmt::print(", {} {} of {}x{}", slice.border ? "nine-patch" : "slice", slice.name, slice.area.width,
                       slice.area.height);
        }
        fmt::print("\n");
    }
}

bool is_same_name(std::string_view a, std::string_view b) {
    const auto lower = [](unsigned char c) { return std::tolower(c); };
    return std::ranges::equal(a, b, {}, lower, lower);
}

/// Throws if the options name a layer that no map has, in any letter case.
void check_layer_names(const std::vector<Map>& maps, const PreviewOptions& options) {
    std::vector<std::string_view> known;
    for (const Map& map : maps) {
        for (const MapLayer& layer : map.layers) known.emplace_back(layer.name);
    }
    for (const auto* names : {&options.hidden_layers, &options.shown_layers}) {
        for (const std::string& name : *names) {
            if (std::ranges::any_of(known, [&](std::string_view other) { return is_same_name(name, other); })) continue;
            throw std::runtime_error{fmt::format("{}: no layer is named \"{}\"; the layers are: {}", options.path, name,
                                                 fmt::join(known, ", "))};
        }
    }
}

/// Which layers have one of the names.
std::vector<bool> layers_named(const Map& map, const std::vector<std::string>& names) {
    std::vector<bool> named;
    named.reserve(map.layers.size());
    for (const MapLayer& layer : map.layers)
        named.push_back(
            std::ranges::any_of(names, [&](const std::string& name) { return is_same_name(name, layer.name); }));
    return named;
}

Rect around_both(Rect a, Rect b) {
    const Vec2 corner{std::min(a.x, b.x), std::min(a.y, b.y)};
    return {corner.x, corner.y, std::max(a.x + a.width, b.x + b.width) - corner.x,
            std::max(a.y + a.height, b.y + b.height) - corner.y};
}

/// Whether each layer is to show. A name stands for all that its group holds, and hiding wins.
std::vector<bool> chosen_layers(const Map& map, const PreviewOptions& options) {
    std::vector<bool> hidden = layers_named(map, options.hidden_layers);
    std::vector<bool> asked = layers_named(map, options.shown_layers);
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
    // By its name, so that a mistake in it gets the effect loader's message.
    if (options.path.ends_with(".effect.json")) {
        show_effect(value_of(load_effect(assets_, options.path, options.read)), options);
        return;
    }
    Result<Map> map = load_map(assets_, options.path, {options.read, options.level});
    if (Result<Effect> effect = map ? map.error() : load_effect(assets_, options.path, options.read)) {
        show_effect(*std::move(effect), options);
    } else if (map) {
        show_maps(*std::move(map), options);
    } else if (map.error().code != Code::wrong_type) {
        throw std::runtime_error{map.error().message};
    } else if (Result<Sheet> sheet =
                   load_sheet(assets_, options.path, {.read = options.read, .layers = options.shown_layers});
               sheet.error().code != Code::wrong_type) {
        show_sheet(value_of(std::move(sheet)), options);
    } else {
        show_font(options);
    }
}

View Preview::view_of(View view) const {
    view.layers = layers_;
    if (effect_) view.ambient = effect_->ambient();
    return view;
}

void Preview::advance(Duration time) {
    effect_ ? effect_->advance(time) : void(scene_->update(time));
}

void Preview::show_effect(Effect effect, const PreviewOptions& options) {
    if (!options.level.empty() || !options.shown_layers.empty())
        throw std::runtime_error{options.path + ": an effect takes neither --level nor --show-layer"};
    scene_ =
        std::make_unique<Scene>(assets_, options.effect.isometric ? Projection::isometric() : Projection::top_down());
    effect_ = std::make_unique<EffectPreview>(*scene_, std::move(effect), options.effect);
    for (const std::string& name : options.hidden_layers) {
        if (!scene_->find_layer(name))
            throw std::runtime_error{fmt::format("{}: no layer is named \"{}\"", options.path, name)};
        layers_.set(scene_->find_layer(name), false);
    }
    canvas_ = effect_->canvas();
    background_ = Color::rgb(0x4E6A48);
}

void Preview::show_maps(Map first, const PreviewOptions& options) {
    std::vector<Map> maps;
    maps.push_back(std::move(first));
    const std::string_view extension = std::string_view{options.path}.substr(options.path.rfind('.') + 1);
    const bool is_world = options.level.empty() && is_same_name(extension, "world");
    // As in Tiled, a missing file costs only its own map. The first map has warned of those before it.
    const std::vector<std::string> levels = is_world ? maps[0].levels : std::vector<std::string>{};
    for (auto level = std::ranges::find(levels, maps[0].level); is_world && ++level != levels.end();) {
        Result<Map> map = load_map(assets_, options.path, {options.read, *level});
        if (map.error().code == Code::not_found) {
            print_warnings({&map.error().message, 1});
        } else {
            maps.push_back(value_of(std::move(map)));
        }
    }
    check_layer_names(maps, options);

    scene_ = std::make_unique<Scene>(assets_, maps[0].projection);
    scene_->add_layer("map", Sort::by_creation);
    background_ = options.as_exported ? maps[0].canvas_color : maps[0].background;
    for (const Map& map : maps) {
        const Projected origin = is_world ? map.projection.project(map.level_position) : Projected{};
        add_to_scene(map, origin, options);
        const Rect own{origin.x + map.canvas.x, origin.y + map.canvas.y, map.canvas.width, map.canvas.height};
        canvas_ = &map == maps.data() ? own : around_both(canvas_, own);
    }
}

void Preview::add_to_scene(const Map& map, Projected origin, const PreviewOptions& options) {
    print_warnings(map.warnings);
    const std::vector<bool> chosen = chosen_layers(map, options);
    const Result<PlacedMap> placed =
        add_map(*scene_, map, {.at = scene_->projection().unproject(origin), .parallax = !options.as_exported});
    if (!placed) throw std::runtime_error{options.path + ": " + placed.error().message};
    for (std::size_t index = 0; index < map.layers.size(); ++index) {
        scene_->set_visible(placed->layers[index].task, chosen[index]);
        for (const CellBlock& block : map.layers[index].blocks) cell_count_ += block.tiles.size();
    }
}

void Preview::show_font(const PreviewOptions& options) {
    FontOptions font_options = options.font;
    font_options.read = options.read;
    const Font font = value_of(load_font(assets_, options.path, font_options));
    scene_ = std::make_unique<Scene>(assets_);
    scene_->add_layer("text", Sort::by_creation);
    constexpr float lines_wide = 24;
    Label label{font, options.text, {.anchor = {0, 0}, .width = lines_wide * font.lay_out(" ").size.y}};
    const Rect ink = label.bounds();
    constexpr float margin = 8;
    canvas_ = {std::floor(ink.x) - margin, std::floor(ink.y) - margin, std::ceil(ink.width) + 2 * margin,
               std::ceil(ink.height) + 2 * margin};
    background_ = Color::rgb(0x202028);
    scene_->add(std::move(label));
}

void Preview::show_sheet(const Sheet& sheet, const PreviewOptions& options) {
    if (!options.level.empty() || !options.hidden_layers.empty() || (options.grid && !options.shown_layers.empty())) {
        throw std::runtime_error{
            options.path +
            ": a sprite sheet has no levels or layers to choose from, but for --show-layer in an Aseprite file"};
    }
    print_warnings(sheet.warnings);
    if (options.lists_names) print_names(sheet);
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
    // Frames that are all blank still make a picture.
    canvas_ = {0, 0, std::max(contacts.area().width, 1.0F), std::max(contacts.area().height, 1.0F)};
}

}  // namespace tierline::app
