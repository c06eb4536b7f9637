#pragma once

// Pictures are written as rows of letters: each letter is a colour of its own, and '.' is clear.

#include <functional>
#include <map>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <gtest/gtest.h>

#include <tierline/formats/image_file.hpp>
#include <tierline/formats/map.hpp>
#include <tierline/formats/sheet.hpp>
#include <tierline/scene.hpp>

namespace formats_test {

using namespace tierline;
using Rows = std::vector<std::string>;

[[nodiscard]] Color color_of(char letter);
[[nodiscard]] Bitmap picture(const Rows& rows);
[[nodiscard]] std::string png(const Rows& rows);
/// A colour that is no letter's shows as '?'.
[[nodiscard]] Rows rows_of(const Bitmap& bitmap);
[[nodiscard]] Rows rows_of(const Frame& frame);
/// A PNG that states a size, and has no pixels.
[[nodiscard]] std::string png_header(int width, int height);

[[nodiscard]] std::string replaced(std::string text, std::string_view from, std::string_view to);
[[nodiscard]] std::string repeated(std::string_view text, std::size_t count);

template <class T>
T must(Result<T> result) {
    if (!result) throw std::runtime_error{result.error().message};
    return *std::move(result);
}

/// Whether an error has this code, and a message with all these parts.
[[nodiscard]] testing::AssertionResult is_error(const Error& error, Code code, const Rows& parts);

/// Whether this build of the library has an optional part: "JPEG" and so on.
[[nodiscard]] bool has_part(std::string_view part);
/// Whether it has the part that reads an image of this name.
[[nodiscard]] bool can_read(std::string_view image);
/// What each frame of a clip shows, row after row, with spaces between the frames.
[[nodiscard]] std::string frames_of(const Clip& clip);
/// An area of a scene, in projected units.
[[nodiscard]] Bitmap drawn(const Scene& scene, Rect area);

/// A file system in memory, over the folder of test data. "images/tiles.png" is ABEFIJMN over CDGHKLOP.
class Files : public testing::Test {
protected:
    [[nodiscard]] ReadFile reader();
    [[nodiscard]] std::string bytes_of(const std::string& path) { return must(reader()(path)); }

    Result<Map> map_at(const std::string& path, const std::string& level = {});
    Result<Sheet> sheet_at(const std::string& path, SheetOptions options = {});
    /// Each shorter start of a file must be an error that names it, or give what `load` takes for a right result.
    void expect_cuts_refused(const std::string& path, const std::function<Result<bool>()>& load);
    /// Loads text as the file "tiled/map".
    Result<Map> map_of(std::string text);
    /// An orthogonal map of 2 by 2 cells of 2 by 2 pixels, with the tileset "letters"; `attributes` go first, and win.
    [[nodiscard]] static std::string tmx(const std::string& content, const std::string& attributes = {});
    [[nodiscard]] static std::string csv_layer(const std::string& cells, const std::string& attributes = {});

    Assets assets;
    std::map<std::string, std::string> files;
};

}  // namespace formats_test
