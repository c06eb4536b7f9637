#pragma once

// The calls that SFML 2 and SFML 3 spell differently. A game keeps only its own version's.

#include <cstdint>
#include <optional>

#include <SFML/Graphics.hpp>

#include <tierline/geometry.hpp>

/// Gives a texture or a render texture its pixels.
template <class Texture>
bool resize(Texture& texture, tierline::Size size) {
    const sf::Vector2u sides{static_cast<unsigned>(size.width), static_cast<unsigned>(size.height)};
#if SFML_VERSION_MAJOR >= 3
    return texture.resize(sides);
#else
    return texture.create(sides.x, sides.y);
#endif
}

inline void upload(sf::Texture& texture, tierline::IntRect area, const std::uint8_t* pixels) {
    const sf::Vector2u corner{static_cast<unsigned>(area.x), static_cast<unsigned>(area.y)};
    const sf::Vector2u sides{static_cast<unsigned>(area.width), static_cast<unsigned>(area.height)};
#if SFML_VERSION_MAJOR >= 3
    texture.update(pixels, sides, corner);
#else
    texture.update(pixels, sides.x, sides.y, corner.x, corner.y);
#endif
}

inline sf::VideoMode video_mode(unsigned width, unsigned height) {
#if SFML_VERSION_MAJOR >= 3
    return sf::VideoMode{{width, height}};
#else
    return {width, height};
#endif
}

/// Takes the window's events.
inline bool was_closed(sf::Window& window) {
#if SFML_VERSION_MAJOR >= 3
    while (const std::optional event = window.pollEvent()) {
        if (event->is<sf::Event::Closed>()) return true;
    }
#else
    for (sf::Event event{}; window.pollEvent(event);) {
        if (event.type == sf::Event::Closed) return true;
    }
#endif
    return false;
}
