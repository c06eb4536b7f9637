#include <array>
#include <charconv>
#include <iterator>

#include <nlohmann/json.hpp>

#include "formats/document/document.hpp"
#include "formats/document/load.hpp"

namespace tierline::detail {
namespace {

/// Tells how far the parser has read, which its events do not.
struct TellingIterator {
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = const char&;

    const char* at = nullptr;
    std::size_t* taken = nullptr;

    reference operator*() const { return *at; }
    TellingIterator& operator++() {
        ++at;
        ++*taken;
        return *this;
    }
    bool operator==(const TellingIterator& other) const { return at == other.at; }
};

}  // namespace

/// Builds a document from nlohmann's SAX events.
class JsonEvents {
public:
    JsonEvents(Document& document, std::string_view source) : document_(document), source_(source) {}

    Result<void> run() {
        nlohmann::json::sax_parse(TellingIterator{std::to_address(source_.begin()), &taken_},
                                  TellingIterator{std::to_address(source_.end()), &taken_}, this);
        return result_;
    }

    bool null() { return leaf(NodeKind::null, ""); }
    bool boolean(bool value) { return leaf(NodeKind::flag, value ? "true" : "false"); }
    bool number_integer(std::int64_t value) { return number(value); }
    bool number_unsigned(std::uint64_t value) { return number(value); }
    bool number_float(double value, const std::string&) { return number(value); }
    bool string(const std::string& text) { return leaf(NodeKind::text, text); }
    static bool binary(const nlohmann::json::binary_t&) { return false; }
    bool start_object(std::size_t) { return open(NodeKind::object); }
    bool start_array(std::size_t) {
        const bool opened = open(NodeKind::array);
        in_leading_numbers_ = true;
        comma_due_ = false;
        return opened;
    }
    bool end_object() { return close(); }
    bool end_array() { return close(); }
    bool key(const std::string& text) {
        key_ = text;
        key_offset_ = taken_ - text.size() - 2;
        return true;
    }

    bool parse_error(std::size_t position, const std::string&, const nlohmann::json::exception& error) {
        // The library's message begins with its own code and position, and may go on to quote a token of any length.
        std::string_view cause = error.what();
        if (const std::size_t start = cause.find(" - "); start != std::string_view::npos)
            cause.remove_prefix(start + 3);
        cause = cause.substr(0, std::min<std::size_t>(cause.find("; last read"), 200));
        const std::string place = document_.place(std::clamp<std::size_t>(position, 1, source_.size()) - 1);
        const std::string kind = position > source_.size() ? ": the file is cut off: " : ": bad JSON: ";
        result_ = Error{Code::bad_data, place + kind + std::string{cause}};
        return false;
    }

private:
    bool open(NodeKind kind) {
        in_leading_numbers_ = false;
        result_ = document_.open(kind, key_, key_.empty() ? taken_ - 1 : key_offset_);
        key_.clear();
        return static_cast<bool>(result_);
    }

    bool close() {
        in_leading_numbers_ = false;
        document_.close();
        return true;
    }

    bool leaf(NodeKind kind, std::string_view text) {
        if (!open(kind)) return false;
        document_.append(text);
        return close();
    }

    template <class Number>
    bool number(Number value) {
        std::array<char, 32> digits{};
        const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr;
        const std::string_view text{digits.data(), end};
        if (!in_leading_numbers_) return leaf(NodeKind::number, text);
        if (std::exchange(comma_due_, true)) document_.append(",");
        document_.append(text);
        return true;
    }

    Document& document_;
    std::string_view source_;
    std::size_t taken_ = 0;
    std::string key_;
    std::size_t key_offset_ = 0;
    bool in_leading_numbers_ = false;
    bool comma_due_ = false;
    Result<void> result_;
};

Result<void> Document::parse_json(std::string_view source) {
    return JsonEvents{*this, source}.run();
}

}  // namespace tierline::detail
