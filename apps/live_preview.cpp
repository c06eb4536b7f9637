#include "live_preview.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace tierline::app {

LivePreview::LivePreview(PreviewOptions options) : options_(std::move(options)) {
    load();
}

bool LivePreview::refresh() {
    if (std::ranges::all_of(stamps_, [](const auto& file) { return stamp_of(file.first) == file.second; }))
        return false;
    try {
        load();
        error_.clear();
    } catch (const std::runtime_error& error) {
        error_ = error.what();
    }
    return true;
}

LivePreview::Stamp LivePreview::stamp_of(const std::string& path) {
    const std::filesystem::path native{std::u8string{path.begin(), path.end()}};
    std::error_code missing;
    return {std::filesystem::last_write_time(native, missing), std::filesystem::file_size(native, missing)};
}

void LivePreview::load() {
    stamps_.clear();
    PreviewOptions watching = options_;
    // The stamp is taken first, so that a save during the read is seen later.
    watching.read = [this](const std::string& path) {
        stamps_.emplace(path, stamp_of(path));
        return read_file(path);
    };
    current_ = std::make_unique<Preview>(watching);
}

}  // namespace tierline::app
