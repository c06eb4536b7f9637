#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <string>

#include "preview.hpp"

namespace tierline::app {

/// A preview that follows its files on disk: the one that was opened, and all that it names.
class LivePreview {
public:
    /// Throws if the file is bad.
    explicit LivePreview(PreviewOptions options);

    /// Loads again if a file has changed, and then returns true. If that fails, the last good preview stays.
    bool refresh();

    [[nodiscard]] Preview& current() { return *current_; }
    /// Why the last load failed; empty if it did not.
    [[nodiscard]] const std::string& error() const { return error_; }

private:
    /// A missing file has a stamp too, so that its arrival is a change.
    using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;
    [[nodiscard]] static Stamp stamp_of(const std::string& path);
    void load();

    PreviewOptions options_;
    std::map<std::string, Stamp> stamps_;
    std::unique_ptr<Preview> current_;
    std::string error_;
};

}  // namespace tierline::app
