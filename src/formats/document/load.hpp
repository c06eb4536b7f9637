#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <tierline/formats/files.hpp>

#include "formats/document/document.hpp"

namespace tierline::detail {

/// A stated limit, and how much of it one load has used.
struct Allowance {
    std::int64_t limit = 0;
    std::string_view what;
    std::int64_t used = 0;

    TIERLINE_FORMATS_API Result<void> spend(std::int64_t amount);
};

/// `name`, as the file `base` means it.
[[nodiscard]] std::string resolve_path(std::string_view base, std::string_view name);

/// Text from a file, in quotes and cut short, for a message.
[[nodiscard]] TIERLINE_FORMATS_API std::string quote(std::string_view text);

/// The first few of a list's names, in quotes, for a message.
template <class Items, class NameOf = std::identity>
[[nodiscard]] std::string some_names(const Items& items, NameOf name_of = {}) {
    constexpr std::size_t most_named = 20;
    std::string names;
    for (std::size_t index = 0; index < items.size() && index < most_named; ++index)
        names += (index == 0 ? "" : ", ") + quote(std::invoke(name_of, items[index]));
    if (items.empty()) return "none";
    return items.size() > most_named ? names + " and more" : names;
}

/// The error with a file or place put before its message.
[[nodiscard]] TIERLINE_FORMATS_API Error located(std::string_view place, const Error& error);

/// For a file that needs a part of `formats` that this build lacks.
[[nodiscard]] TIERLINE_FORMATS_API Error needs_option(std::string_view what, std::string_view option);

/// One call of a loader: its files, its warnings and its first error.
///
/// An error sticks. What is read after it gives harmless defaults, so a reader need only ask `failed` before work
/// that is long, or that stands on an earlier step.
class Load {
public:
    explicit Load(const ReadFile& read) : read_(read) {}

    /// A file's bytes. An error names the file.
    TIERLINE_FORMATS_API Result<std::string> read(const std::string& path);
    /// The root of an XML or JSON file, which is parsed once and lives as long as this. Absent after an error.
    Node open(const std::string& path);
    /// The same for a file that has been read.
    Node open(const std::string& path, std::string bytes, Document::Syntax syntax = nullptr);
    /// The same for the file that `node` names under `key`. It must not be the node's own file.
    Node open(Node node, std::string_view key);

    /// As `open`, but it leaves an error to the caller.
    Result<Node> parse(const std::string& path);

    void fail(Error error);
    void warn(std::string message);
    [[nodiscard]] bool failed() const { return error_.code != Code::ok; }
    [[nodiscard]] const Error& error() const { return error_; }
    [[nodiscard]] std::vector<std::string> take_warnings() { return std::move(warnings_); }

    Allowance nodes{max_file_nodes, "elements and values"};
    Allowance data{max_file_bytes, "bytes of names, shapes and properties"};

private:
    Result<Node> parse(const std::string& path, std::string bytes, Document::Syntax syntax);
    Node root_of(const Result<Node>& parsed);

    const ReadFile& read_;
    Allowance bytes_{max_file_bytes, "bytes of files"};
    std::map<std::string, std::unique_ptr<Document>> documents_;
    std::vector<std::string> warnings_;
    Error error_{Code::ok, {}};
};

}  // namespace tierline::detail
