// The command lines of `render` and `view`, which open the same files.

#include <memory>

#include "commands.hpp"
#include "render_command.hpp"
#include "view_command.hpp"

namespace tierline::app {
namespace {

void add_preview_options(CLI::App& command, PreviewOptions& options) {
    command
        .add_option("FILE", options.path,
                    "A Tiled map or world, an LDtk project, a sprite sheet, an image, a font or an effect")
        ->required();
    command.add_option(
        "--level", options.level,
        "One map of a Tiled world; or the LDtk level: LEVEL, WORLD/LEVEL or its iid, by default the first");
    command.add_option("--hide-layer", options.hidden_layers, "Leave out this layer or group; may be repeated")
        ->allow_extra_args(false);
    command
        .add_option("--show-layer", options.shown_layers,
                    "Show only this layer or group, even if it is hidden; may be repeated")
        ->allow_extra_args(false);
    const auto set_grid = [&options](const std::vector<int>& numbers) {
        std::vector<int> all = numbers;
        all.resize(4);
        options.grid = SheetGrid{{all[0], all[1]}, all[2], all[3]};
    };
    command.add_option_function<std::vector<int>>("--grid", set_grid, "FILE is an image of frames in a grid")
        ->delimiter(',')
        ->expected(2, 4)
        ->allow_extra_args(false)
        ->option_text("W,H[,MARGIN[,SPACING]]");
    command.add_flag("--list", options.lists_names, "Print a sheet's clips, frames, marks, points and slices");
    command.add_option("--text", options.text, "What to set in a font");
    command.add_option("--pixel-height", options.font.pixel_height, "Of a TrueType or OpenType font; by default 32");
    command.add_option("--em-size", options.font.em_size, "Its size by its em, in place of --pixel-height");
    command.add_option("--weight", options.font.weight, "Of a variable font; by default 400");
    command.add_option("--face", options.font.face, "The name of a font in a collection");
    command
        .add_option("--fallback", options.font.fallbacks, "A font for the characters that FILE lacks; may be repeated")
        ->allow_extra_args(false);
    command.add_option("--page-sheet", options.font.page_sheet, "The sheet that holds a BMFont's pages");
    command.add_flag("--isometric", options.effect.isometric, "Show an effect in an isometric scene");
    command.add_option("--seed", options.effect.seed, "Of an effect; by default 0");
    command
        .add_option("--layers", options.effect.layers, "An effect's layers from the bottom up; its own is \"effect\"")
        ->delimiter(',')
        ->allow_extra_args(false);
    command.add_option("--light", options.effect.light, "For an effect; by default dusk if it has a light")
        ->check(CLI::IsMember({"day", "dusk", "night"}));
}

}  // namespace

void add_render_command(CLI::App& program) {
    const auto settings = std::make_shared<RenderSettings>();
    CLI::App& command =
        *program.add_subcommand("render", "Draw a map as its editor exports it, a contact sheet, or an effect");
    add_preview_options(command, settings->preview);
    command
        .add_option("-o,--output", settings->output, "The PNG file to write; for an effect, .webp writes an animation")
        ->required();
    command.add_option("--scale", settings->scale, "Pixels of the picture to a pixel of the map");
    command.add_option(
        "--time", settings->time,
        "Milliseconds into the animations; a sheet then shows its clips too. For a WebP file, its length");
    command.callback([settings] { run_render(*settings); });
}

void add_view_command(CLI::App& program) {
    const auto settings = std::make_shared<ViewSettings>();
    CLI::App& command =
        *program.add_subcommand("view", "Show a map, a sheet or an effect in a window, and reload it when it is saved");
    add_preview_options(command, settings->preview);
    add_backend_option(command, settings->backend);
    command.footer(
        "Drag or use the arrow keys to pan, and the wheel, + and - to zoom. F fits it all, 1 is actual size,\n"
        "Space pauses and Escape quits. In an effect, drag on the bar to scrub; comma and full stop step.");
    command.callback([settings] { run_view(*settings); });
}

}  // namespace tierline::app
