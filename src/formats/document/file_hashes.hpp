#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <map>
#include <string>

#include <tierline/formats/files.hpp>

namespace tierline::detail {

/// What some files held when they were read, to tell later whether one has changed. A missing file counts too.
class FileHashes {
public:
    /// A reader that notes each file here. This and `read` must outlive it.
    [[nodiscard]] ReadFile noting(const ReadFile& read) {
        if (!read) return {};
        return [this, &read](const std::string& path) {
            Result<std::string> bytes = read(path);
            hashes_[path] = hash_of(bytes);
            return bytes;
        };
    }
    [[nodiscard]] bool have_changed(const ReadFile& read) const {
        return std::ranges::any_of(hashes_, [&](const auto& file) { return hash_of(read(file.first)) != file.second; });
    }

    friend bool operator==(const FileHashes&, const FileHashes&) = default;

private:
    static std::size_t hash_of(const Result<std::string>& bytes) {
        return bytes ? std::hash<std::string>{}(*bytes) : 0;
    }

    std::map<std::string, std::size_t> hashes_;
};

}  // namespace tierline::detail
