#include <algorithm>
#include <array>
#include <charconv>
#include <filesystem>
#include <memory>
#include <sstream>

#include <fmt/format.h>

#include "commands.hpp"
#include "demo/outlets.hpp"
#include "window.hpp"

namespace tierline::app {
namespace {

constexpr int most_units = 100'000;
constexpr int most_frames = 1'000'000;
/// By `demo::Hour`.
constexpr std::array<const char*, 3> hour_names{"day", "dusk", "night"};

template <class Number>
std::optional<Number> number_in(std::string_view text, Number least, Number most) {
    Number number{};
    bool whole_text = false;
    if constexpr (std::is_integral_v<Number>) {
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
        whole_text = error == std::errc{} && end == text.data() + text.size();
    } else {
        // Apple's library has no from_chars for floats.
        std::istringstream stream{std::string{text}};
        whole_text = stream >> std::noskipws >> number && stream.eof();
    }
    const bool good = whole_text && number >= least && number <= most;
    return good ? std::optional{number} : std::nullopt;
}

/// CLI11's own reading takes "010" as octal, and lets "-1" wrap around.
template <class Number, class Target>
void add_number(CLI::App& command, const char* name, Target& target, Number least, Number most, const char* help) {
    const auto read = [=, &target](const std::string& text) {
        const std::optional<Number> number = number_in(text, least, most);
        const char* kind = std::is_integral_v<Number> ? "whole number" : "number";
        if (!number)
            throw CLI::ValidationError(name, fmt::format("'{}' is no {} from {} to {}", text, kind, least, most));
        if constexpr (std::is_same_v<Target, Number>) {
            target = *number;
        } else {
            target = number;
        }
    };
    command.add_option_function<std::string>(name, read, help)->type_name("N");
}

Size size_in(std::string_view text) {
    const std::size_t cross = text.find_first_of("xX");
    const auto width = number_in(text.substr(0, cross), 1, max_image_side);
    const auto height = number_in(cross == std::string_view::npos ? "" : text.substr(cross + 1), 1, max_image_side);
    if (width && height) return {*width, *height};
    throw CLI::ValidationError("--size",
                               fmt::format("'{}' is not like 1280x720, with sides from 1 to {}", text, max_image_side));
}

/// Both the build and the installation keep it at the same place from the program.
std::string art_folder() {
    return program_folder() + "../share/tierline";
}

/// Refuses what would only fail after the whole battle.
void check_output(demo::Settings& settings) {
    const std::filesystem::path path = std::filesystem::absolute(settings.output);
    const std::string extension = CLI::detail::to_lower(path.extension().string());
    const auto refuse = [&](const std::string& cause) {
        throw std::runtime_error(fmt::format("cannot write {}: {}", settings.output, cause));
    };
    settings.animated = extension == ".webp";
    if (!settings.animated && extension != ".png") refuse("the name must end in .png or .webp");
    if (!std::filesystem::is_directory(path.parent_path())) refuse("there is no folder " + path.parent_path().string());
    if (std::filesystem::is_directory(path)) refuse("it is a folder");
    if (settings.animated && settings.frames == 0) refuse("an animation needs --frames of at least 1");
}

void run_demo(demo::Settings& settings) {
    settings.battle.art = art_folder();
    if (settings.output.empty() && has_display()) {
        demo::play_in_window(settings);
        return;
    }
    if (settings.output.empty()) {
        fmt::print("There is no display, so the picture goes to a file.\n");
        settings.output = "battle.png";
    }
    check_output(settings);
    demo::record(settings);
}

}  // namespace

void add_demo_command(CLI::App& program) {
    CLI::App& command = *program.add_subcommand("demo", "Play a battle in a window, or write it to a file");
    const auto settings = std::make_shared<demo::Settings>();
    demo::BattleOptions& battle = settings->battle;
    const CLI::Validator not_empty{[](const std::string& text) { return text.empty() ? "the name is empty" : ""; }, ""};

    command.add_option("--map", battle.map, "A Tiled or LDtk map to fight on (default: the valley)")
        ->type_name("FILE")
        ->check(not_empty);
    command.add_option("--level", battle.map_options.level, "Of an LDtk project or a Tiled world (default: the first)")
        ->type_name("NAME");
    add_number<std::size_t>(command, "--units", battle.units, 0, most_units,
                            "In both armies together (default: 500, or fewer on a small map)");
    add_number<std::uint64_t>(command, "--seed", battle.seed, 0, UINT64_MAX, "Chooses the battle (default: 1)");
    add_number(command, "--frames", settings->frames, 0, most_frames,
               "How many ticks of 40 ms to run (default: 120 for a file, no end in a window)");
    add_number(command, "--skip", settings->skip, 0, most_frames, "Ticks to run before those, unseen");
    const auto set_size = [settings](const std::string& text) { settings->size = size_in(text); };
    command.add_option_function<std::string>("--size", set_size, "In pixels (default: 1280x720)")->type_name("WxH");
    add_number(command, "--zoom", settings->zoom, 0.125F, 8.F,
               "Pixels for each of the map's (default: 1, or 2 for a small map)");
    const auto set_hour = [settings](const std::string& name) {
        settings->hour = static_cast<demo::Hour>(std::ranges::find(hour_names, name) - hour_names.begin());
    };
    command.add_option_function<std::string>("--light", set_hour, "The time of day (default: day)")
        ->check(CLI::IsMember(hour_names));
    add_number<std::size_t>(command, "--select", settings->select, 0, most_units,
                            "Select this many of your units, from the middle of the view");
    command.add_flag("--no-fog{false}", settings->fog, "Show the whole map, and all of the enemy")
        ->disable_flag_override();
    command.add_flag("--no-hud{false}", settings->hud, "Leave out the minimap and the text")->disable_flag_override();
    command.add_flag("--paused", settings->paused, "Start paused, which shows the view in grey");
    command.add_flag("--overdraw", settings->overdraw, "Show how often the cpu back end blends each pixel");
    add_backend_option(command, settings->backend);
    add_number(command, "--threads", settings->cpu.threads, 0, 256,
               "For the cpu back end (default: 0, one a core up to 4)");
    const auto set_simd = [settings](const std::string& name) { settings->cpu.simd = name == "auto" ? "" : name; };
    std::vector<std::string> simd_names = CpuRenderer::simd_targets();
    simd_names.insert(simd_names.begin(), "auto");
    command.add_option_function<std::string>("--simd", set_simd, "The cpu back end's instruction set (default: auto)")
        ->check(CLI::IsMember(simd_names));
    command.add_option("-o,--output", settings->output, "Write the last frame (.png), or all frames (.webp)")
        ->type_name("FILE")
        ->check(not_empty);
    add_number(command, "--step", settings->step, 1, 100, "Put only every Nth tick in a WebP file (default: 1)");
    add_number(command, "--quality", settings->quality, 0.F, 100.F, "Of a WebP file (default: 70)");
    command.callback([settings] { run_demo(*settings); });
}

}  // namespace tierline::app
