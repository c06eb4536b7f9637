#include "formats/effects/typed_json.hpp"

#include <algorithm>
#include <utility>

namespace tierline::detail {
namespace {

/// Where the comment that starts here ends; or `at`, if none starts. One that has no end is left to the parser.
std::size_t end_of_comment(std::string_view text, std::size_t at) {
    if (text.substr(at, 2) == "//") return std::min(text.find_first_of("\r\n", at), text.size());
    const std::size_t end = text.substr(at, 2) == "/*" ? text.find("*/", at + 2) : at;
    return end != at && end != std::string_view::npos ? end + 2 : at;
}

std::size_t closing_quote(std::string_view text, std::size_t at) {
    for (++at; at < text.size() && text[at] != '"'; ++at) at += text[at] == '\\' ? 1U : 0U;
    return at;
}

/// nlohmann's parser takes no trailing comma. Spaces take the place of those and of comments, so no place moves.
void blank_comments_and_trailing_commas(std::string& text) {
    char* last_comma = nullptr;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (const std::size_t end = end_of_comment(text, at); end != at) {
            for (; at < end; ++at) text[at] = text[at] == '\n' ? '\n' : ' ';
            --at;
            continue;
        }
        const char letter = text[at];
        if (letter == '/') return;
        if (trimmed({&letter, 1}).empty()) continue;
        if (last_comma != nullptr && (letter == ']' || letter == '}')) *last_comma = ' ';
        last_comma = letter == ',' ? &text[at] : nullptr;
        if (letter == '"') at = closing_quote(text, at);
    }
}

}  // namespace

Node open_typed_json(Load& load, const std::string& path, std::string bytes) {
    blank_comments_and_trailing_commas(bytes);
    const std::string_view text = trimmed(std::string_view{bytes}.substr(bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0));
    if (text.find('\0') != std::string_view::npos || (!text.empty() && !text.starts_with('{'))) {
        load.fail({Code::bad_data, path + ": the file must hold one JSON object, and be saved as UTF-8"});
        return {};
    }
    return load.open(path, std::move(bytes));
}

}  // namespace tierline::detail
