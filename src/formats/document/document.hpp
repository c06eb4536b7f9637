#pragma once

// One tree for XML and JSON, so that a format with both syntaxes needs one reader.

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <tierline/color.hpp>
#include <tierline/geometry.hpp>
#include <tierline/result.hpp>

namespace tierline::detail {

class Document;
class Load;

enum class NodeKind : std::uint8_t { null, flag, number, text, array, object };

/// The whole numbers that a value may be, both ends included.
struct Range {
    std::int64_t least = 0, most = 0;
};

/// No number that a reader asks for is further from zero, so that their sums and products stay finite.
inline constexpr std::int64_t largest_number = 1'000'000'000;
inline constexpr Range any_int{-largest_number, largest_number};
inline constexpr Range any_count{0, largest_number};

/// A finite number, with any white space around it.
[[nodiscard]] std::optional<double> parse_number(std::string_view text);
/// Without the white space around it.
[[nodiscard]] std::string_view trimmed(std::string_view text);
/// Takes a line off the front of `text`, and trims it.
std::string_view take_line(std::string_view& text);
/// Takes the text up to the next comma, and the comma, off the front of `list`.
std::string_view take_item(std::string_view& list);
/// Fills `numbers` from a list with commas. False unless it holds just as many, none past `largest_number`.
[[nodiscard]] bool parse_numbers(std::string_view list, std::span<float> numbers);

/// An XML element or attribute, or a JSON value. It may be absent, and then holds nothing.
///
/// An element is an object whose members are its attributes and child elements. A value that is missing, null or
/// empty gives the fallback; a bad one fails the load, with its place, and gives a harmless value.
class Node {
public:
    Node() = default;
    Node(const Document& document, std::uint32_t index) : document_(&document), index_(index) {}

    explicit operator bool() const { return document_ != nullptr; }
    [[nodiscard]] bool is_xml() const;
    [[nodiscard]] NodeKind kind() const;
    [[nodiscard]] std::string_view name() const;
    /// A value as it was written, or an element's text. Of an array: the numbers that it begins with, with commas.
    /// Those are not nodes, which keeps a layer's cells small.
    [[nodiscard]] std::string_view text() const;
    [[nodiscard]] std::string_view file() const;
    /// About the bytes that its file takes in memory.
    [[nodiscard]] std::int64_t file_weight() const;

    /// The first member of that name, unless it is null. Cost: O(members).
    [[nodiscard]] Node operator[](std::string_view key) const;
    /// As `[]`, but fails if there is none.
    [[nodiscard]] Node require(std::string_view key) const;
    [[nodiscard]] std::vector<Node> children() const;
    /// The objects in the member `key`, which is an array or a hash of nothing else.
    [[nodiscard]] std::vector<Node> list(std::string_view key) const;
    /// In XML, the child elements named `element`; in JSON, `list(key)`.
    [[nodiscard]] std::vector<Node> list(std::string_view element, std::string_view key) const;

    [[nodiscard]] std::string_view text(std::string_view key, std::string_view fallback = {}) const;
    /// A file's name, resolved against this file; or empty.
    [[nodiscard]] std::string path(std::string_view key) const;
    [[nodiscard]] bool flag(std::string_view key, bool fallback = false) const;
    [[nodiscard]] double number(std::string_view key, double fallback = 0) const;
    [[nodiscard]] Vec2 vec2(std::string_view x_key, std::string_view y_key, Vec2 fallback = {}) const;
    /// An array of two numbers.
    [[nodiscard]] Vec2 pair(std::string_view key) const;
    /// With no fallback, the value is required.
    [[nodiscard]] std::int64_t wide(std::string_view key, Range range, std::optional<std::int64_t> fallback = {}) const;
    [[nodiscard]] int integer(std::string_view key, Range range, std::optional<std::int64_t> fallback = {}) const;
    /// From "#RRGGBB" or "#AARRGGBB", and not premultiplied.
    [[nodiscard]] Color straight_color(std::string_view key, Color fallback) const;
    [[nodiscard]] Color color(std::string_view key) const;

    /// The error with this node's place put before it.
    [[nodiscard]] Error placed(const Error& error) const;
    void fail(std::string cause, Code code = Code::bad_data) const;
    void warn(const std::string& cause) const;
    /// Fails here with the result's error, if it has one.
    [[nodiscard]] bool accept(const Result<void>& result) const;
    /// The result's value; or fails here, and gives the default.
    template <class T>
    [[nodiscard]] T take(Result<T> result) const {
        if (result) return *std::move(result);
        fail(result.error().message, result.error().code);
        return {};
    }

private:
    [[nodiscard]] Node valued(std::string_view key) const;

    const Document* document_ = nullptr;
    std::uint32_t index_ = 0;
};

/// A parsed file. Its nodes lie in one array, each before all that it holds.
class Document {
public:
    Document(Load& load, std::string path) : load_(load), path_(std::move(path)) {}

    /// Builds the nodes of a syntax other than XML or JSON, as elements and attributes.
    using Syntax = Result<void> (*)(Document& document, std::string_view source);

    /// With no syntax, the content decides between XML and JSON. An error names the file and the place.
    Result<void> parse(std::string source, Syntax syntax);
    [[nodiscard]] Node root() const { return {*this, 0}; }

    // For the parsers.

    /// Starts a node inside the innermost open one.
    Result<void> open(NodeKind kind, std::string_view name, std::size_t offset);
    /// Adds to the text of the innermost open node. No node may have been started since it last got any.
    void append(std::string_view text);
    void close();
    Result<void> add_attribute(std::string_view name, std::string_view text, std::size_t offset);
    /// Places are then counted in bytes.
    void forget_lines() { line_starts_.clear(); }
    /// "FILE:LINE:COLUMN"
    [[nodiscard]] std::string place(std::size_t offset) const;

private:
    friend class Node;
    friend class JsonEvents;

    struct Text {
        std::uint32_t start = 0, size = 0;
    };
    struct Entry {
        Text name, text;
        std::uint32_t offset = 0;  ///< In the source.
        std::uint32_t end = 0;     ///< The first entry that this one does not hold.
        NodeKind kind = NodeKind::null;
    };

    Result<void> parse_json(std::string_view source);
    Result<void> parse_xml(std::string& source);

    [[nodiscard]] std::string_view view(Text text) const { return {pool_.data() + text.start, text.size}; }

    Load& load_;
    std::string path_;
    bool xml_ = false;
    std::string pool_;
    std::vector<Entry> entries_;
    std::vector<std::uint32_t> open_;
    std::vector<std::uint32_t> line_starts_;
};

}  // namespace tierline::detail
