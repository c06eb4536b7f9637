#include "formats/document/load.hpp"

#include <algorithm>
#include <utility>

#include "formats/document/native_path.hpp"

namespace tierline::detail {
namespace {

constexpr std::size_t max_warnings = 100;

std::filesystem::path with_forward_slashes(std::string_view path) {
    std::string text{path};
    std::ranges::replace(text, '\\', '/');
    return native_path(text);
}

std::string folded(const std::filesystem::path& path) {
    const std::u8string text = path.lexically_normal().generic_u8string();
    return {text.begin(), text.end()};
}

}  // namespace

Result<void> Allowance::spend(std::int64_t amount) {
    if (amount > limit - used) {
        return Error{Code::limit, "past the limit of " + std::to_string(limit) + " " + std::string{what}};
    }
    used += amount;
    return {};
}

std::string resolve_path(std::string_view base, std::string_view name) {
    const bool has_drive = name.size() > 2 && name[1] == ':' && (name[2] == '/' || name[2] == '\\');
    return folded(with_forward_slashes(has_drive ? "" : base).parent_path() / with_forward_slashes(name));
}

std::string quote(std::string_view text) {
    constexpr std::size_t longest = 120;
    std::size_t end = std::min(text.size(), longest);
    while (end > 0 && end < text.size() && (static_cast<unsigned char>(text[end]) & 0xC0U) == 0x80U) --end;
    std::string quoted{'"'};
    for (const char c : text.substr(0, end)) quoted += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
    return quoted + (end < text.size() ? "...\"" : "\"");
}

Error located(std::string_view place, const Error& error) {
    return {error.code, std::string{place} + ": " + error.message};
}

Error needs_option(std::string_view what, std::string_view option) {
    return {Code::unsupported,
            "to read " + std::string{what} + ", build Tierline with the CMake option " + std::string{option} + "=ON"};
}

Result<std::string> Load::read(const std::string& path) {
    if (!read_) return Error{Code::invalid, path + ": the options hold no reader"};
    Result<std::string> bytes = read_(path);
    if (!bytes) return located(path, bytes.error());
    if (const Result<void> spent = bytes_.spend(std::ssize(*bytes)); !spent) return located(path, spent.error());
    return bytes;
}

Result<Node> Load::parse(const std::string& path) {
    if (const auto known = documents_.find(path); known != documents_.end()) return known->second->root();
    Result<std::string> bytes = read(path);
    if (!bytes) return bytes.error();
    return parse(path, *std::move(bytes), nullptr);
}

Result<Node> Load::parse(const std::string& path, std::string bytes, Document::Syntax syntax) {
    auto document = std::make_unique<Document>(*this, path);
    if (const Result<void> parsed = document->parse(std::move(bytes), syntax); !parsed) return parsed.error();
    return documents_.emplace(path, std::move(document)).first->second->root();
}

Node Load::root_of(const Result<Node>& parsed) {
    if (!parsed) fail(parsed.error());
    return parsed ? *parsed : Node{};
}

Node Load::open(const std::string& path) {
    return root_of(parse(path));
}

Node Load::open(const std::string& path, std::string bytes, Document::Syntax syntax) {
    return root_of(parse(path, std::move(bytes), syntax));
}

Node Load::open(Node node, std::string_view key) {
    const std::string path = node.path(key);
    if (path.empty()) node.fail(quote(key) + " names no file");
    if (failed()) return {};
    if (path == resolve_path("", node.file())) {
        node.fail("the file includes itself");
        return {};
    }
    return node.take(parse(path));
}

void Load::fail(Error error) {
    if (!failed()) error_ = std::move(error);
}

void Load::warn(std::string message) {
    if (warnings_.size() < max_warnings) {
        warnings_.push_back(std::move(message));
    } else if (warnings_.size() == max_warnings) {
        warnings_.emplace_back("more warnings are left out");
    }
}

}  // namespace tierline::detail
