#pragma once

// A whole back end for SFML 2. docs/writing-a-back-end.md walks through it.

#include <bit>
#include <memory>
#include <vector>

#include <SFML/Graphics.hpp>

#include <tierline/triangles.hpp>

/// Draws on a window or a render texture, through its current view. A texture's handle is its `sf::Texture*`, and
/// a target's its `sf::RenderTexture*`.
class SfmlDevice final : public tierline::TriangleDevice {
public:
    explicit SfmlDevice(sf::RenderTarget& target) : games_target_(target), target_(&target) {}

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

    void clear(tierline::Color color) override { target_->clear(to_sfml(color)); }

    tierline::Status draw(const tierline::Batch& batch) override {
        const sf::Texture* texture = batch.is_target ? &std::bit_cast<sf::RenderTexture*>(batch.texture)->getTexture()
                                                     : std::bit_cast<sf::Texture*>(batch.texture);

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

        // A target, or a texture of the game's own, may have the other filter. It gets it back afterwards.
        const bool smooth = batch.filter == tierline::Filter::linear;
        const bool other_filter = texture != nullptr && texture->isSmooth() != smooth;
        if (other_filter) set_smooth(batch, smooth);
        target_->draw(vertices_.data(), vertices_.size(), sf::Triangles, states);
        if (other_filter) set_smooth(batch, !smooth);
        return {};
    }

    // The rest is optional, and only makes it faster.

    bool update_part(tierline::TextureHandle texture, tierline::IntRect area, const tierline::Color* pixels) override {
        const sf::Rect<unsigned> part{sf::IntRect{area.x, area.y, area.width, area.height}};
        std::bit_cast<sf::Texture*>(texture)->update(reinterpret_cast<const sf::Uint8*>(pixels), part.width,
                                                     part.height, part.left, part.top);
        return true;
    }

    tierline::TextureHandle create_target(tierline::Size size) override {
        auto target = std::make_unique<sf::RenderTexture>();
        if (!target->create(static_cast<unsigned>(size.width), static_cast<unsigned>(size.height))) return 0;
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
            case zero: return sf::BlendMode::Zero;
            case one: return sf::BlendMode::One;
            case target_color: return sf::BlendMode::DstColor;
            case one_minus_source_alpha: return sf::BlendMode::OneMinusSrcAlpha;
            case one_minus_target_alpha: return sf::BlendMode::OneMinusDstAlpha;
        }
        return sf::BlendMode::Zero;
    }

    sf::RenderTarget& games_target_;
    sf::RenderTarget* target_;  ///< That one, or the target of a pass.
    std::vector<sf::Vertex> vertices_;
};
