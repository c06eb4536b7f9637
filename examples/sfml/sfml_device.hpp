#pragma once

// A whole back end for SFML 2 and 3. docs/writing-a-back-end.md walks through it.

#include <bit>
#include <cstdint>
#include <memory>
#include <vector>

#include <SFML/Graphics.hpp>

#include <tierline/triangles.hpp>

#include "sfml_version.hpp"

/// Draws on a window or a render texture, through its current view. A texture's handle is its `sf::Texture*`, and
/// a target's its `sf::RenderTexture*`.
class SfmlDevice final : public tierline::TriangleDevice {
public:
    explicit SfmlDevice(sf::RenderTarget& target) : games_target_(target), target_(&target) {}

    tierline::TextureHandle create(tierline::Size size, tierline::Filter filter) override {
        auto texture = std::make_unique<sf::Texture>();
        if (!resize(*texture, size)) return 0;
        texture->setSmooth(filter == tierline::Filter::linear);
        return std::bit_cast<tierline::TextureHandle>(texture.release());
    }

    void update(tierline::TextureHandle texture, tierline::Size, const tierline::Color* pixels) override {
        std::bit_cast<sf::Texture*>(texture)->update(reinterpret_cast<const std::uint8_t*>(pixels));
    }

    void destroy(tierline::TextureHandle texture) noexcept override { delete std::bit_cast<sf::Texture*>(texture); }

    void clear(tierline::Color color) override { target_->clear(to_sfml(color)); }

    tierline::Status draw(const tierline::Batch& batch) override {
        const sf::Texture* texture = batch.is_target ? &std::bit_cast<sf::RenderTexture*>(batch.texture)->getTexture()
                                                     : std::bit_cast<sf::Texture*>(batch.texture);

        // SFML takes no indices, and wants texture coordinates in pixels.
        const auto size = texture != nullptr ? static_cast<sf::Vector2f>(texture->getSize()) : sf::Vector2f{};
        vertices_.clear();
        for (const auto index : batch.indices) {
            const auto& [at, uv, tint] = batch.vertices[index];
            vertices_.push_back({{at.x, at.y}, to_sfml(tint), {uv.x * size.x, uv.y * size.y}});
        }

        constexpr auto add = sf::BlendMode::Equation::Add;
        sf::RenderStates states{texture};
        states.blendMode = {to_sfml(batch.blend.source),       to_sfml(batch.blend.target),       add,
                            to_sfml(batch.blend.source_alpha), to_sfml(batch.blend.target_alpha), add};

        // A target, or a texture of the game's own, may have the other filter. It gets it back afterwards.
        const bool smooth = batch.filter == tierline::Filter::linear;
        const bool other_filter = texture != nullptr && texture->isSmooth() != smooth;
        if (other_filter) set_smooth(batch, smooth);
        target_->draw(vertices_.data(), vertices_.size(), sf::PrimitiveType::Triangles, states);
        if (other_filter) set_smooth(batch, !smooth);
        return {};
    }

    // The rest is optional, and only makes it faster.

    bool update_part(tierline::TextureHandle texture, tierline::IntRect area, const tierline::Color* pixels) override {
        upload(*std::bit_cast<sf::Texture*>(texture), area, reinterpret_cast<const std::uint8_t*>(pixels));
        return true;
    }

    tierline::TextureHandle create_target(tierline::Size size) override {
        auto target = std::make_unique<sf::RenderTexture>();
        if (!resize(*target, size)) return 0;
        return std::bit_cast<tierline::TextureHandle>(target.release());
    }

    void destroy_target(tierline::TextureHandle target) noexcept override {
        delete std::bit_cast<sf::RenderTexture*>(target);
    }

    bool begin_pass(tierline::TextureHandle target) override {
        target_ = std::bit_cast<sf::RenderTexture*>(target);
        return true;
    }

    void end_pass() noexcept override {
        static_cast<sf::RenderTexture*>(target_)->display();
        target_ = &games_target_;
    }

private:
    static void set_smooth(const tierline::Batch& batch, bool smooth) {
        if (batch.is_target) {
            std::bit_cast<sf::RenderTexture*>(batch.texture)->setSmooth(smooth);
        } else {
            std::bit_cast<sf::Texture*>(batch.texture)->setSmooth(smooth);
        }
    }

    static sf::Color to_sfml(tierline::Color color) { return {color.r, color.g, color.b, color.a}; }

    static sf::BlendMode::Factor to_sfml(tierline::BlendFactor factor) {
        using enum tierline::BlendFactor;
        switch (factor) {
            case zero: return sf::BlendMode::Factor::Zero;
            case one: return sf::BlendMode::Factor::One;
            case target_color: return sf::BlendMode::Factor::DstColor;
            case one_minus_source_alpha: return sf::BlendMode::Factor::OneMinusSrcAlpha;
            case one_minus_target_alpha: return sf::BlendMode::Factor::OneMinusDstAlpha;
        }
        return sf::BlendMode::Factor::Zero;
    }

    sf::RenderTarget& games_target_;
    sf::RenderTarget* target_;  ///< That one, or the target of a pass.
    std::vector<sf::Vertex> vertices_;
};
