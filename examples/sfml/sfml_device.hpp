#pragma once

// A whole back end for SFML 2. docs/writing-a-back-end.md walks through it.

#include <bit>
#include <memory>
#include <vector>

#include <SFML/Graphics.hpp>

#include <tierline/triangles.hpp>

/// Draws on a window or a render texture, through its current view. A texture's handle is its `sf::Texture*`.
class SfmlDevice final : public tierline::TriangleDevice {
public:
    explicit SfmlDevice(sf::RenderTarget& target) : target_(target) {}

    tierline::TextureHandle create(tierline::Size size, tierline::Filter filter) override {
        auto texture = std::make_unique<sf::Texture>();
        if (!texture->create(static_cast<unsigned>(size.width), static_cast<unsigned>(size.height))) return 0;
        texture->setSmooth(filter == tierline::Filter::linear);
        return std::bit_cast<tierline::TextureHandle>(texture.release());
    }

    void update(tierline::TextureHandle texture, tierline::Size, const tierline::Color* pixels) override {
        std::bit_cast<sf::Texture*>(texture)->update(reinterpret_cast<const sf::Uint8*>(pixels));
    }

    void destroy(tierline::TextureHandle texture) noexcept override { delete std::bit_cast<sf::Texture*>(texture); }

    void clear(tierline::Color color) override { target_.clear(to_sfml(color)); }

    tierline::Status draw(const tierline::Batch& batch) override {
        auto* texture = std::bit_cast<sf::Texture*>(batch.texture);

        // SFML takes no indices, and wants texture coordinates in pixels.
        const sf::Vector2f size{texture != nullptr ? texture->getSize() : sf::Vector2u{}};
        vertices_.clear();
        for (const auto index : batch.indices) {
            const auto& [at, uv, tint] = batch.vertices[index];
            vertices_.emplace_back(sf::Vector2f{at.x, at.y}, to_sfml(tint), sf::Vector2f{uv.x * size.x, uv.y * size.y});
        }

        sf::RenderStates states{texture};
        states.blendMode = {to_sfml(batch.blend.source),       to_sfml(batch.blend.target),       sf::BlendMode::Add,
                            to_sfml(batch.blend.source_alpha), to_sfml(batch.blend.target_alpha), sf::BlendMode::Add};

        // A texture of the game's own may have the other filter. It gets it back afterwards.
        const bool smooth = batch.filter == tierline::Filter::linear;
        const bool other_filter = texture != nullptr && texture->isSmooth() != smooth;
        if (other_filter) texture->setSmooth(smooth);
        target_.draw(vertices_.data(), vertices_.size(), sf::Triangles, states);
        if (other_filter) texture->setSmooth(!smooth);
        return {};
    }

private:
    static sf::Color to_sfml(tierline::Color color) { return {color.r, color.g, color.b, color.a}; }

    static sf::BlendMode::Factor to_sfml(tierline::BlendFactor factor) {
        using enum tierline::BlendFactor;
        switch (factor) {
            case zero: return sf::BlendMode::Zero;
            case one: return sf::BlendMode::One;
            case target_color: return sf::BlendMode::DstColor;
            case one_minus_source_alpha: return sf::BlendMode::OneMinusSrcAlpha;
            case one_minus_target_alpha: return sf::BlendMode::OneMinusDstAlpha;
        }
        return sf::BlendMode::Zero;
    }

    sf::RenderTarget& target_;
    std::vector<sf::Vertex> vertices_;
};
