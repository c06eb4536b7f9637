#include <algorithm>

#include <pugixml.hpp>

#include "formats/document/document.hpp"
#include "formats/document/load.hpp"

namespace tierline::detail {
namespace {

/// Builds a document from pugixml's tree.
class XmlCopier {
public:
    explicit XmlCopier(Document& document) : document_(document) {}

    Result<void> copy(pugi::xml_node element) {
        const auto offset = static_cast<std::size_t>(std::max<std::ptrdiff_t>(element.offset_debug() - 1, 0));
        if (Result<void> opened = document_.open(NodeKind::object, element.name(), offset); !opened) return opened;
        for (const pugi::xml_node child : element.children()) {
            if (child.type() != pugi::node_element) document_.append(child.value());
        }
        for (const pugi::xml_attribute attribute : element.attributes()) {
            if (Result<void> added = document_.add_attribute(attribute.name(), attribute.value(), offset); !added)
                return added;
        }
        for (const pugi::xml_node child : element.children()) {
            if (child.type() != pugi::node_element) continue;
            if (Result<void> copied = copy(child); !copied) return copied;
        }
        document_.close();
        return {};
    }

private:
    Document& document_;
};

}  // namespace

Result<void> Document::parse_xml(std::string& source) {
    // pugixml cannot be stopped part of the way, so what it would make is counted first.
    std::int64_t nodes = std::ranges::count(source, '=');
    for (std::size_t at = source.find('<'); at != std::string::npos; at = source.find('<', at + 1)) {
        nodes += source[at + 1] == '/' ? 0 : 1;
    }
    if (const Result<void> fits = Allowance{load_.nodes}.spend(nodes); !fits) return located(path_, fits.error());

    const bool has_tag_early = source.find('<') <= source.find_first_not_of(" \t\r\n") + 7;
    const std::size_t last_tag = source.rfind('<');
    pugi::xml_document tree;
    const pugi::xml_parse_result parsed =
        tree.load_buffer_inplace(source.data(), source.size(), pugi::parse_default | pugi::parse_ws_pcdata_single);
    if (!has_tag_early)
        return Error{Code::bad_data, path_ + ": this is not a map or a sheet: it is neither XML nor JSON in UTF-8"};
    // Offsets count UTF-8, so they tell no line of a file in wider units.
    if (parsed.encoding != pugi::encoding_utf8 && parsed.encoding != pugi::encoding_latin1) forget_lines();
    if (!parsed) {
        const auto offset = static_cast<std::size_t>(parsed.offset);
        const std::string kind = offset >= last_tag ? ": the file is cut off, or its end is bad: " : ": bad XML: ";
        return Error{Code::bad_data, place(offset) + kind + parsed.description()};
    }
    entries_.reserve(static_cast<std::size_t>(nodes));
    return XmlCopier{*this}.copy(tree.document_element());
}

}  // namespace tierline::detail
