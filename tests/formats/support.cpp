#include "support.hpp"

#include <zlib.h>

#include <tierline/surface.hpp>

namespace formats_test {

Color color_of(char letter) {
    if (letter == '.') return {};
    return {static_cast<std::uint8_t>(letter), static_cast<std::uint8_t>(255 - letter),
            static_cast<std::uint8_t>(letter * 37), 255};
}

Bitmap picture(const Rows& rows) {
    Bitmap bitmap{{static_cast<int>(rows[0].size()), static_cast<int>(rows.size())}};
    auto pixel = bitmap.pixels().begin();
    for (const std::string& row : rows) {
        for (const char letter : row) *pixel++ = color_of(letter);
    }
    return bitmap;
}

std::string png(const Rows& rows) {
    return must(encode_png(picture(rows)));
}

namespace {

Rows rows_within(const Bitmap& bitmap, IntRect area) {
    Rows rows;
    for (int y = area.y; y < area.y + area.height; ++y) {
        std::string& row = rows.emplace_back();
        for (int x = area.x; x < area.x + area.width; ++x) {
            const Color color = bitmap.at(x, y);
            const char letter = color.a == 0 ? '.' : static_cast<char>(color.r);
            row += color == color_of(letter) ? letter : '?';
        }
    }
    return rows;
}

std::string big_endian(unsigned long value) {
    return {static_cast<char>(value >> 24U), static_cast<char>(value >> 16U), static_cast<char>(value >> 8U),
            static_cast<char>(value)};
}

}  // namespace

Rows rows_of(const Bitmap& bitmap) {
    return rows_within(bitmap, {0, 0, bitmap.size().width, bitmap.size().height});
}

Rows rows_of(const Frame& frame) {
    if (frame.source.empty()) return {};
    return rows_within(frame.image.texture().bitmap, frame.source);
}

std::string png_header(int width, int height) {
    std::string file = png({"A"}).substr(0, 29);
    file.replace(16, 8, big_endian(static_cast<unsigned>(width)) + big_endian(static_cast<unsigned>(height)));
    return file + big_endian(crc32(0, reinterpret_cast<const Bytef*>(&file[12]), 17));
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    std::size_t at = text.find(from);
    if (at == std::string::npos) throw std::logic_error{"nothing to replace: " + std::string{from}};
    for (; at != std::string::npos; at = text.find(from, at + to.size())) text.replace(at, from.size(), to);
    return text;
}

std::string repeated(std::string_view text, std::size_t count) {
    std::string all{text};
    while (all.size() < text.size() * count) all += all;
    all.resize(text.size() * count);
    return all;
}

testing::AssertionResult is_error(const Error& error, Code code, const Rows& parts) {
    bool matches = error.code == code;
    for (const std::string& part : parts) matches = matches && error.message.find(part) != std::string::npos;
    return testing::AssertionResult{matches} << Status{error.code}.message() << " / " << error.message;
}

bool has_part(std::string_view part) {
    return std::string_view{TIERLINE_FORMATS_PARTS}.find(part) != std::string_view::npos;
}

bool can_read(std::string_view image) {
    if (image.ends_with(".jpg")) return has_part("JPEG");
    if (image.ends_with(".webp")) return has_part("WEBP");
    return has_part("GIF") || !image.ends_with(".gif");
}

std::string frames_of(const Clip& clip) {
    std::string all;
    for (std::size_t index = 0; index < clip.frame_count(); ++index) {
        all += index == 0 ? "" : " ";
        if (clip.frame(index).source.empty()) all += "-";
        for (const std::string& row : rows_of(clip.frame(index))) all += row;
    }
    return all;
}

Bitmap drawn(const Scene& scene, Rect area) {
    Bitmap bitmap{{static_cast<int>(area.width), static_cast<int>(area.height)}};
    DrawList list;
    EXPECT_TRUE(scene.draw({.viewport = {0, 0, bitmap.size().width, bitmap.size().height},
                            .centre = {area.x + area.width / 2, area.y + area.height / 2}},
                           list));
    EXPECT_TRUE(render_reference(list, Surface::of(bitmap)));
    return bitmap;
}

Result<Sheet> Files::sheet_at(const std::string& path, SheetOptions options) {
    options.read = reader();
    return load_sheet(assets, path, options);
}

void Files::expect_cuts_refused(const std::string& path, const std::function<Result<bool>()>& load) {
    const std::string whole = bytes_of(path);
    for (std::size_t size = 0; size < whole.size(); ++size) {
        files[path] = whole.substr(0, size);
        const Result<bool> is_right = load();
        EXPECT_TRUE(is_right ? *is_right : is_right.error().message.starts_with(path))
            << path << " at " << size << ": " << is_right.error().message;
    }
    files[path] = whole;
}

ReadFile Files::reader() {
    return [this](const std::string& path) -> Result<std::string> {
        const auto found = files.find(path);
        return found != files.end() ? found->second : read_file(TIERLINE_SOURCE_DIR "/tests/formats/data/" + path);
    };
}

Result<Map> Files::map_at(const std::string& path, const std::string& level) {
    return load_map(assets, path, {reader(), level});
}

Result<Map> Files::map_of(std::string text) {
    files["tiled/map"] = std::move(text);
    return map_at("tiled/map");
}

std::string Files::tmx(const std::string& content, const std::string& attributes) {
    return "<map " + attributes + R"( orientation="orthogonal" width="2" height="2" tilewidth="2" tileheight="2">)" +
           "\n<tileset firstgid='1' source='letters.tsx'/>\n" + content + "\n</map>\n";
}

std::string Files::csv_layer(const std::string& cells, const std::string& attributes) {
    return "<layer " + attributes + " name='cells'><data encoding='csv'>" + cells + "</data></layer>";
}

}  // namespace formats_test
