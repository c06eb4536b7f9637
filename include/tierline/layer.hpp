#pragma once

#include <bitset>
#include <cstddef>
#include <cstdint>
#include <initializer_list>

#include <tierline/detail/api.hpp>
#include <tierline/status.hpp>

#include <tierline/detail/hide_macros.hpp>

namespace tierline {

/// The most layers in one scene.
inline constexpr std::size_t max_layers = 255;

/// Names a layer by its number, so scenes that add the same layers can share it. `Layer{}` names none, and asks for a
/// default. What a failed `find_layer` or `add_layer` returns names none either, but every call refuses it.
struct Layer {
    enum class Failure : std::uint8_t { none, not_found, name_in_use, too_many, busy };

    std::uint8_t number = 0;  ///< From 1, in the order of drawing.
    Failure failure = Failure::none;

    constexpr explicit operator bool() const { return number != 0; }
    /// Why `find_layer` or `add_layer` failed, if it did.
    [[nodiscard]] TIERLINE_API Status status() const;
    friend constexpr bool operator==(Layer a, Layer b) { return a.number == b.number; }
};

/// Some layers. The default has all of them, future ones too.
class LayerSet {
public:
    LayerSet() = default;
    /// Only these.
    LayerSet(std::initializer_list<Layer> layers) {
        left_out_.set();
        for (const Layer layer : layers) set(layer, true);
    }

    void set(Layer layer, bool shown) {
        left_out_[layer.number] = !shown;
        if (layer.failure != Layer::Failure::none) failed_ = layer;
    }
    [[nodiscard]] bool contains(Layer layer) const { return !left_out_[layer.number]; }
    /// That of a failed layer that it was given. A scene refuses to draw with such a set.
    [[nodiscard]] Status status() const { return failed_.status(); }

private:
    std::bitset<max_layers + 1> left_out_;
    Layer failed_;
};

}  // namespace tierline

#include <tierline/detail/restore_macros.hpp>
