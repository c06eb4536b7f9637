#include <tierline/formats/effect_file.hpp>

#include <algorithm>
#include <utility>

#include "draw/assets/image_data.hpp"
#include "formats/effects/part_reader.hpp"
#include "formats/effects/typed_json.hpp"
#include "scene/effects/effect_data.hpp"

namespace tierline {
namespace detail {
namespace {

constexpr int effect_file_version = 1;

/// How an effect was loaded.
struct EffectFiles {
    std::string path;
    ReadFile read;
    FileHashes hashes{};
    EffectArt::Sheets sheets{};
};

/// Reads one effect file, and each that it includes once.
class EffectReader {
public:
    EffectReader(Assets& assets, EffectFiles& files)
        : files_(files), read_(files.hashes.noting(files.read)), load_(read_), art_(assets, load_, read_) {}

    Result<Effect> read() {
        Result<std::string> bytes = load_.read(files_.path);
        if (!bytes) return bytes.error();
        Effect effect = read_file_of(files_.path, *std::move(bytes));
        if (load_.failed()) return load_.error();
        files_.sheets = art_.take_sheets();
        return effect;
    }

private:
    Effect read_file_of(const std::string& path, std::string bytes) {
        if (const Result<void> fits =
                Allowance{max_effect_file_bytes, "bytes in an effect file"}.spend(std::ssize(bytes));
            !fits) {
            load_.fail(located(path, fits.error()));
            return {};
        }
        const Node root = open_typed_json(load_, path, std::move(bytes));
        if (!root["parts"] && (root["frames"] || root["textures"] || root["tilesets"] || root["defs"]))
            root.fail("this is a sprite sheet or a map, not an effect", Code::wrong_type);
        Fields fields{root, "an effect file"};
        read_version(fields);
        for (const char* ignored : {"$schema", "comment"}) fields.find(ignored);
        const PartContext context{art_, fields.find("sheet"), [this](Node part) { return include(part); }};
        const Node list = fields.require("parts");
        if (list.kind() != NodeKind::array) list.fail(R"("parts" must be a list of objects)");
        fields.finish();
        EffectArt::check(context.file_sheet);

        open_files_.push_back(resolve_path("", path));
        const std::vector<Node> nodes = root.list("parts");
        std::vector<EffectPart> parts;
        for (const Node node : nodes) {
            if (load_.failed() || !node.accept(Allowance{Effect::max_parts, "parts"}.spend(std::ssize(parts) + 1)) ||
                !node.accept(all_parts_.spend(1)))
                break;
            parts.push_back(read_effect_part(node, context));
        }
        open_files_.pop_back();
        return load_.failed() ? Effect{} : list.take(Effect::make(std::move(parts)));
    }

    static void read_version(Fields& fields) {
        const Node version = fields.require("version", "write \"version\": " + std::to_string(effect_file_version));
        if (fields.integer("version", {1, largest_number}, 1) > effect_file_version) {
            version.fail("the file has version " + std::string{version.text()} +
                             ", and this release of Tierline reads up to " + std::to_string(effect_file_version),
                         Code::unsupported);
        }
    }

    Effect include(Node part) {
        const Node file = part["file"];
        const std::string path = part.path("file");
        if (path.empty()) file.fail(R"("file" must name a file)");
        if (const auto open = std::ranges::find(open_files_, path); open != open_files_.end()) {
            std::string chain;
            for (const std::string& link : std::span{open, open_files_.end()}) chain += link + " includes ";
            file.fail("the effect includes itself: " + chain + path);
        }
        if (const auto known = included_.find(path); known != included_.end()) return known->second;
        if (!file.accept(Allowance{Effect::max_nesting, "levels of nested effects"}.spend(std::ssize(open_files_))) ||
            load_.failed())
            return {};
        std::string bytes = file.take(load_.read(path));
        if (load_.failed()) return {};
        Effect effect = read_file_of(path, std::move(bytes));
        return included_[path] = std::move(effect);
    }

    EffectFiles& files_;
    ReadFile read_;
    Load load_;
    EffectArt art_;
    Allowance all_parts_{Effect::max_tasks, "parts, with those of nested effects"};
    std::vector<std::string> open_files_;  ///< From the outermost.
    std::map<std::string, Effect> included_;
};

}  // namespace
}  // namespace detail

Result<Effect> load_effect(Assets& assets, const std::string& path, const ReadFile& read) {
    const auto files = std::make_shared<detail::EffectFiles>(detail::EffectFiles{path, read});
    Result<Effect> effect = detail::EffectReader{assets, *files}.read();
    if (effect) detail::EffectSource::of(*effect)->files = files;
    return effect;
}

Result<bool> reload_effect(Assets& assets, Effect& effect) {
    detail::EffectSource* source = detail::EffectSource::of(effect);
    if (source == nullptr || !source->files) return Error{Code::invalid, "the effect was not loaded from a file"};
    const auto& files = *static_cast<const detail::EffectFiles*>(source->files.get());
    if (!files.hashes.have_changed(files.read)) return false;
    const Result<Effect> fresh = load_effect(assets, files.path, files.read);
    if (!fresh) return fresh.error();
    *source = *detail::EffectSource::of(*fresh);
    ++detail::AssetsAccess::data(assets).reloads;
    return true;
}

}  // namespace tierline
