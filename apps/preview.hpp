#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <tierline/formats/font_file.hpp>
#include <tierline/formats/map.hpp>
#include <tierline/formats/sheet.hpp>
#include <tierline/scene.hpp>

#include "effect_preview.hpp"

namespace tierline::app {

/// What `render` and `view` are asked to show.
struct PreviewOptions {
    std::string path;
    std::string level;
    std::vector<std::string> hidden_layers, shown_layers;
    /// Set if the file is an image to cut into frames.
    std::optional<SheetGrid> grid;
    /// As the editor exports it, rather than as a game shows it.
    bool as_exported = false;
    /// Whether a contact sheet also shows the clips, playing.
    bool with_clips = true;
    /// Whether to print what a sheet holds.
    bool lists_names = false;
    /// For a font: how to load it, and what to set in it.
    FontOptions font{.pixel_height = 32};
    std::string text = "The quick brown fox jumps over the lazy dog.\nAVAST! To Wave 10, officers: 0123456789";
    EffectPreviewOptions effect;
    ReadFile read = read_file;
};

/// A map, a world, a sheet, an image, a font or an effect in a scene of its own.
class Preview {
public:
    /// Prints the file's warnings, and throws its error.
    explicit Preview(const PreviewOptions& options);

    [[nodiscard]] Scene& scene() { return *scene_; }
    /// Null for any other file.
    [[nodiscard]] EffectPreview* effect() { return effect_.get(); }
    /// With the layers and the light for this file.
    [[nodiscard]] View view_of(View view) const;
    void advance(Duration time);
    /// All there is to see, in projected units.
    [[nodiscard]] Rect canvas() const { return canvas_; }
    [[nodiscard]] Color background() const { return background_; }
    [[nodiscard]] std::size_t cell_count() const { return cell_count_; }

private:
    /// With the other maps of its world, if it is in one.
    void show_maps(Map first, const PreviewOptions& options);
    void add_to_scene(const Map& map, Projected origin, const PreviewOptions& options);
    void show_effect(Effect effect, const PreviewOptions& options);
    void show_font(const PreviewOptions& options);
    void show_sheet(const Sheet& sheet, const PreviewOptions& options);

    Assets assets_;
    std::unique_ptr<Scene> scene_;
    std::unique_ptr<EffectPreview> effect_;
    LayerSet layers_;
    Rect canvas_;
    Color background_;
    std::size_t cell_count_ = 0;
};

}  // namespace tierline::app
