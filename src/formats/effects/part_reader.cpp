#include "formats/effects/part_reader.hpp"

#include <algorithm>
#include <utility>

#include "core/math.hpp"

namespace tierline::detail {
namespace {

constexpr Limits any_distance{-100'000, 100'000};
constexpr Limits any_length{0, 100'000};
constexpr Limits any_degrees{-100'000, 100'000};
constexpr Limits any_scale{-256, 256};
constexpr Limits any_fraction{0, 1};
constexpr std::size_t most_life_keys = 32;

enum class PartType : std::uint8_t { sprite, particles, trail, light, beam, decal, scar, flash, effect };

/// Reads one value; values that are evenly spaced over a life; or pairs of a fraction of the life and a value.
template <class Value, class Parse>
void read_over_life(Node member, const Parse& parse, Value& start, LifeKeys<Value>& between, Value& end) {
    if (!member) return;
    const std::vector<Node> pairs = member.children();
    const bool has_pairs = !pairs.empty() && pairs[0].kind() == NodeKind::array;
    const std::vector<std::string_view> items = items_of(member);
    if (items.empty() || items.size() > most_life_keys) {
        member.fail(quote(member.name()) + " must have from 1 to " + std::to_string(most_life_keys) + " values");
        return;
    }
    std::vector<typename LifeKeys<Value>::Key> keys;
    for (std::size_t index = 0; index < items.size(); ++index) {
        if (!has_pairs) {
            const auto steps = static_cast<float>(std::max<std::size_t>(items.size() - 1, 1));
            keys.push_back({static_cast<float>(index) / steps, parse(items[index])});
            continue;
        }
        const std::vector<std::string_view> pair = items_of(pairs.size() == items.size() ? pairs[index] : Node{});
        if (pair.size() != 2) {
            member.fail(quote(member.name()) + " must be all values, or all pairs [FRACTION, VALUE]");
            return;
        }
        keys.push_back({number_in(member, pair[0], any_fraction), parse(pair[1])});
        if (index > 0 && keys[index].at < keys[index - 1].at)
            pairs[index].fail("the fractions of " + quote(member.name()) + " must not go down");
    }
    start = keys.front().value;
    end = keys.back().value;
    if (has_pairs || keys.size() > 2) between = LifeKeys<Value>{std::move(keys)};
}

class PartReader {
public:
    PartReader(Node node, const PartContext& context) : fields_(node, "a part"), context_(context) {}

    EffectPart read() {
        fields_.require("type", R"(such as "sprite" or "particles")");
        const auto type = fields_.choice<PartType>(
            "type", {"sprite", "particles", "trail", "light", "beam", "decal", "scar", "flash", "effect"});
        if (!type) return {};
        fields_.rename("a part of type " + quote(fields_.text("type")));
        fields_.find("comment");
        read_timing();
        if (type != PartType::flash) read_place(*type);
        read_what(*type);
        fields_.finish();
        // After the check for misspelt keys.
        if (part_.every != 0) fields_.require("count", R"(how many copies "every" lies between)");
        if (const auto* style = std::get_if<EmitterStyle>(&part_.what); style != nullptr && style->emits_for != forever)
            fields_.require("rate", R"(particles a second, during "emits_for")");
        return std::move(part_);
    }

private:
    void read_timing() {
        part_.start = fields_.spread("start", any_seconds, {});
        part_.count = fields_.integer("count", {0, Effect::max_parts}, 1);
        part_.every = fields_.number("every", any_seconds, 0);
        part_.chance = fields_.number("chance", any_fraction, 1);
        part_.one_of = fields_.text("one_of");
    }

    void read_place(PartType type) {
        part_.at = fields_.point("at", any_distance).value_or(Vec3{});
        part_.at_target = fields_.flag("at_target");
        part_.scatter = fields_.number("scatter", any_length, 0);
        part_.layer = fields_.text("layer");
        part_.depth = fields_.number("depth", any_distance, 0);
        part_.tint = fields_.color("tint", white);
        part_.takes_tint = fields_.flag("takes_tint", true);
        part_.glows = fields_.flag("glows");
        // Particles have their own keys for these.
        if (type != PartType::particles && type != PartType::trail) {
            part_.scale = fields_.spread("scale", any_scale, {1, 1});
            part_.rotation = fields_.spread("rotation", any_degrees, {});
            part_.heading = fields_.spread("heading", any_degrees, {});
        }
        if (type != PartType::effect)
            part_.needs = fields_.choice<Sight>("needs", {"unseen", "remembered", "visible"}).value_or(Sight::visible);
        if (type == PartType::sprite || type == PartType::decal || type == PartType::scar) read_box();
    }

    void read_box() {
        const Node member = fields_.find("box");
        if (!member) return;
        std::vector<float> edges;
        for (const std::string_view item : items_of(member)) edges.push_back(number_in(member, item, any_distance));
        if (edges.size() == 6) part_.box = {{edges[0], edges[1], edges[2]}, {edges[3], edges[4], edges[5]}};
        if (!part_.box || !well_formed(*part_.box))
            member.fail(R"("box" must be [X0, Y0, Z0, X1, Y1, Z1], with the low corner first)");
    }

    void read_what(PartType type) {
        switch (type) {
            case PartType::sprite: part_.what = sprite(); break;
            case PartType::particles: part_.what = particles(false); break;
            case PartType::trail: part_.what = TrailPart{particles(true)}; break;
            case PartType::light: part_.what = light(); break;
            case PartType::beam: part_.what = beam(); break;
            case PartType::decal: part_.what = decal(); break;
            case PartType::scar: part_.what = ScarPart{clip(), look(), fields_.seconds("after", {})}; break;
            case PartType::flash: part_.what = flash(); break;
            case PartType::effect:
                if (fields_.require("file")) part_.what = context_.include(fields_.object());
        }
    }

    // Values that several types have.

    Clip clip() { return context_.art.clip_of(fields_, context_.file_sheet); }
    /// For a type that can do without art.
    Frame optional_frame() {
        const bool has_clip = bool{fields_.find("clip")};
        const Clip named = fields_.find("sheet") || has_clip ? clip() : Clip{};
        return named ? named.frame(0) : Frame{};
    }
    Blend blend(Blend fallback) {
        return fields_.choice<Blend>("blend", {"normal", "additive", "multiply"}).value_or(fallback);
    }
    std::optional<Filter> filter() {
        return fields_.choice<Filter>("filter", {"nearest", "linear", "mipmap", "pixel_art"});
    }
    Look look() {
        return {.scale = fields_.pair("stretch", any_scale, {1, 1}), .blend = blend(Blend::normal), .filter = filter()};
    }
    /// With no fallback it is required, so that no part goes on for ever unless the file says so.
    Duration time_or_forever(std::string_view key, std::optional<Duration> fallback) {
        const Node member = fallback ? fields_.find(key) : fields_.require(key, R"(seconds, or "forever")");
        if (member.text() == "forever") return forever;
        if (member.kind() == NodeKind::text && !parse_number(member.text()))
            member.fail(quote(key) + " has " + quote(member.text()) + R"(, but needs seconds or "forever")");
        return fields_.seconds(key, fallback.value_or(Duration{}));
    }
    template <class Style>
    void read_life(Style& style, std::optional<Duration> usual) {
        style.lifetime = time_or_forever("lifetime", usual);
        style.fade = fields_.seconds("fade", std::min(style.fade, style.lifetime));
    }

    // The types.

    SpritePart sprite() {
        SpritePart sprite{clip(), look(), fields_.choice<Play>("play", {"once", "loop", "ping_pong", "hold"})};
        read_life(sprite, sprite.play.value_or(Play::once) == Play::once ? std::optional{forever} : std::nullopt);
        if (!sprite.play && fields_.find("lifetime"))
            sprite.play = sprite.clip.play() == Play::once ? Play::hold : sprite.clip.play();
        return sprite;
    }

    EmitterStyle particles(bool is_trail) {
        EmitterStyle style;
        style.life = fields_.spread("life", any_seconds, style.life);
        style.radius = fields_.number("radius", any_length, 0);
        style.heading = fields_.spread("heading", any_degrees, style.heading);
        style.speed = fields_.spread("speed", any_distance, {});
        style.climb = fields_.spread("climb", any_distance, {});
        style.acceleration = fields_.point("acceleration", any_distance).value_or(Vec3{});
        style.drag = fields_.number("drag", {0, 1000}, 0);
        style.landing = fields_.choice<EmitterStyle::Landing>("landing", {"none", "stay", "vanish"})
                            .value_or(EmitterStyle::Landing::none);
        style.size = fields_.spread("size", any_scale, style.size);
        style.rotation = fields_.spread("rotation", any_degrees, {});
        style.spin = fields_.spread("spin", any_degrees, {});
        style.rotates = fields_.flag("rotates");
        style.blend = blend(Blend::normal);
        style.filter = filter();
        const Node colors = fields_.find("colors");
        const Node scales = fields_.find("scales");
        read_over_life(
            colors, [&](std::string_view text) { return color_in(colors, text); }, style.start_color, style.colors,
            style.end_color);
        read_over_life(
            scales, [&](std::string_view text) { return number_in(scales, text, any_scale); }, style.start_scale,
            style.scales, style.end_scale);
        read_births_and_clip(style, is_trail);
        return style;
    }

    void read_births_and_clip(EmitterStyle& style, bool is_trail) {
        constexpr auto most = static_cast<float>(Emitter::max_particles);
        style.burst = static_cast<std::uint32_t>(fields_.integer("burst", {0, Emitter::max_particles}, 0));
        style.rate = fields_.number("rate", {0, most}, 0);
        style.emits_for = time_or_forever("emits_for", style.rate > 0 ? std::nullopt : std::optional{forever});
        // After the other keys, so that "climb" is not taken for a misspelt "clip".
        style.clip = clip();
        if (is_trail || !fields_.find("burst")) {
            // A misspelt "burst" is the likelier mistake.
            fields_.finish();
            fields_.require("rate", is_trail ? "" : R"(particles a second; or "burst", how many at once)");
        }
        const float life = std::min(std::max(style.life.low, style.life.high), to_seconds(clamp_time(style.emits_for)));
        if (style.rate * life > most)
            fields_.find("rate").fail(R"("rate" times "life" is past the limit of 65536 particles)", Code::limit);
    }

    LightStyle light() {
        LightStyle style{.color = fields_.color("color", white), .picture = optional_frame()};
        style.radius = fields_.number("radius", any_length, style.radius);
        style.cone = Angle::degrees(fields_.number("cone", {0, 360}, 360));
        style.flicker = fields_.number("flicker", any_fraction, 0);
        style.flicker_rate = fields_.number("flicker_rate", {0, 1000}, style.flicker_rate);
        read_life(style, {});
        return style;
    }

    BeamPart beam() {
        BeamStyle style{.frame = optional_frame(), .color = fields_.color("color", white)};
        style.width = fields_.number("width", {0, 4096}, style.width);
        style.segment = fields_.number("segment", {1, any_length.most}, style.segment);
        style.blend = blend(style.blend);
        const std::optional<Vec3> to = fields_.point("to", any_distance);
        read_life(style, {});
        return {std::move(style), to};
    }

    DecalPart decal() {
        DecalPart decal{clip(), {.look = look()}};
        read_life(decal.style, decal.style.lifetime);
        return decal;
    }

    FlashStyle flash() {
        FlashStyle style{.color = fields_.color("color", white), .alone = fields_.flag("alone")};
        read_life(style, style.lifetime);
        return style;
    }

    Fields fields_;
    const PartContext& context_;
    EffectPart part_;
};

}  // namespace

EffectPart read_effect_part(Node node, const PartContext& context) {
    return PartReader{node, context}.read();
}

}  // namespace tierline::detail
