// Loading a large Tiled map into a scene: how its time grows with the map, and the memory that it takes.

#include <unistd.h>

#include <cstdint>
#include <filesystem>
#include <random>
#include <stdexcept>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <zlib.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include <tierline/formats/image_file.hpp>
#include <tierline/formats/map_scene.hpp>

#include "report.hpp"

namespace bench::load {
namespace {

using namespace tierline;

enum class Syntax : std::uint8_t { csv, zlib, json };
constexpr int layer_count = 4;

std::string zlib_base64(const std::vector<std::uint32_t>& gids) {
    std::vector<Bytef> bytes;
    for (const std::uint32_t gid : gids) {
        for (unsigned shift = 0; shift < 32; shift += 8) bytes.push_back(static_cast<Bytef>(gid >> shift));
    }
    uLongf size = compressBound(bytes.size());
    std::string packed(size, '\0');
    compress(reinterpret_cast<Bytef*>(packed.data()), &size, bytes.data(), bytes.size());
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    packed.resize(size);
    std::string text;
    for (std::size_t bit = 0; bit < packed.size() * 8; bit += 6) {
        const auto byte = [&](std::size_t next) { return unsigned{static_cast<Bytef>(packed[bit / 8 + next])}; };
        text += digits[(byte(0) << 8U | byte(1)) >> (10 - bit % 8) & 63U];
    }
    return text + std::string((4 - text.size() % 4) % 4, '=');
}

/// Every cell holds one of 256 tiles, at random.
std::string map_text(int side, Syntax syntax) {
    std::mt19937 random{1};
    std::vector<std::uint32_t> gids(static_cast<std::size_t>(side) * static_cast<std::size_t>(side));
    std::vector<std::string> layers;
    for (int layer = 0; layer < layer_count; ++layer) {
        for (std::uint32_t& gid : gids) gid = 1 + static_cast<std::uint32_t>(random() % 256);
        const std::string cells = syntax == Syntax::zlib ? zlib_base64(gids) : fmt::format("{}", fmt::join(gids, ","));
        const char* encoding = syntax == Syntax::zlib ? R"("base64" compression="zlib")" : R"("csv")";
        layers.push_back(
            syntax == Syntax::json
                ? fmt::format(
                      R"({{"type":"tilelayer","visible":true,"opacity":1,"width":{0},"height":{0},"data":[{1}]}})",
                      side, cells)
                : fmt::format(R"(<layer width="{0}" height="{0}"><data encoding={1}>{2}</data></layer>)", side,
                              encoding, cells));
    }
    if (syntax == Syntax::json) {
        return fmt::format(R"({{"type":"map","orientation":"orthogonal","width":{0},"height":{0},"tilewidth":16,)"
                           R"("tileheight":16,"tilesets":[{{"firstgid":1,"source":"tiles.tsx"}}],"layers":[{1}]}})",
                           side, fmt::join(layers, ","));
    }
    return fmt::format(R"(<map orientation="orthogonal" width="{0}" height="{0}" tilewidth="16" tileheight="16">)"
                       R"(<tileset firstgid="1" source="tiles.tsx"/>{1}</map>)",
                       side, fmt::join(layers, ""));
}

/// A temporary folder with a tileset.
class MapFolder {
public:
    MapFolder() {
        std::filesystem::create_directory(folder_);
        require(static_cast<bool>(save_png(Bitmap{{256, 256}, white}, path("tiles.png"))), "the tileset's image");
        write("tiles.tsx", R"(<tileset name="t" tilewidth="16" tileheight="16"><image source="tiles.png"/></tileset>)");
    }
    MapFolder(const MapFolder&) = delete;
    MapFolder& operator=(const MapFolder&) = delete;
    ~MapFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(folder_, ignored);
    }

    [[nodiscard]] std::string path(const std::string& name) const { return (folder_ / name).string(); }
    [[nodiscard]] std::string add_map(int side, Syntax syntax) const {
        const std::string name = fmt::format("{}.{}", side, syntax == Syntax::json ? "json" : "tmx");
        write(name, map_text(side, syntax));
        return path(name);
    }

private:
    void write(const std::string& name, const std::string& text) const {
        if (const Result<void> written = write_file(path(name), text); !written)
            throw std::runtime_error{written.error().message};
    }

    std::filesystem::path folder_ = std::filesystem::temp_directory_path() / fmt::format("tierline-bench-{}", getpid());
};

/// Zero where the C library does not tell.
std::size_t heap_bytes() {
#ifdef __GLIBC__
    return mallinfo2().uordblks + mallinfo2().hblkhd;
#else
    return 0;
#endif
}

/// Loads a map into a scene, and returns the bytes that the two then hold.
std::size_t load_into_scene(const std::string& path) {
    const std::size_t before = heap_bytes();
    Assets assets;
    const Result<Map> map = load_map(assets, path);
    if (!map) throw std::runtime_error{map.error().message};
    Scene scene{assets};
    scene.add_layer("map", Sort::by_creation);
    require(add_map(scene, *map) && map->layers.size() == layer_count && map->warnings.empty(), "the loaded map");
    return heap_bytes() - before;
}

void time_growth(Report& report, const std::string& name, Syntax syntax) {
    if (!report.wants(name)) return;
    constexpr int side = 1024;
    const MapFolder folder;
    const std::string path = folder.add_map(side, syntax);
    const Contender ours{"ours", [&] { load_into_scene(path); }};
    const double cells = double{side} * side * layer_count;
    report.note(name, fmt::format("{:.1f} bytes a cell in the map and the scene",
                                  static_cast<double>(load_into_scene(path)) / cells));

    const std::string tenth = folder.add_map(324, syntax);
    report.race(name + "-growth", {"ours", [&] { load_into_scene(tenth); }}, {{"10x the cells", ours.run}}, 5);
}

void run(Report& report) {
    time_growth(report, "load-csv", Syntax::csv);
    time_growth(report, "load-zlib", Syntax::zlib);
    time_growth(report, "load-json", Syntax::json);
}

const Suite suite{50, run};

}  // namespace
}  // namespace bench::load
