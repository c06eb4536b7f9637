#include "formats/map/map_pieces.hpp"

#include <cmath>

#include "formats/map/plane.hpp"
#include "scene/world/sprite_shape.hpp"

namespace tierline::detail {
namespace {

/// Mirrors and turns a tile's picture, of `size` before that, whose box has its top-left at `corner`.
Look tile_look(TileRef tile, Vec2 corner, Vec2 size, const MapLayer& layer) {
    Look look{.offset = corner + size * 0.5F, .blend = layer.blend};
    look.scale = {tile.mirror_x ? -1.0F : 1, tile.mirror_y ? -1.0F : 1};
    if (layer.grid.shape == TileGrid::Shape::hexagonal) {
        look.rotation = Angle::degrees((tile.transpose ? 60.0F : 0) + (tile.turn_120 ? 120.0F : 0));
    } else if (tile.transpose) {
        look.rotation = Angle::degrees(90);
        look.scale = {look.scale.y, -look.scale.x};
        look.offset = look.offset + Vec2{1, 1} * ((size.y - size.x) / 2);
    }
    return look;
}

/// Tiled puts a picture that starts on a half pixel on the next whole one, and the renderers on the one before.
Vec2 half_pixel_nudge(Vec2 corner) {
    const auto along = [](float at) { return std::abs(at - std::floor(at) - 0.5F) < 0x1p-8F ? 0x1p-7F : 0; };
    return {along(corner.x), along(corner.y)};
}

}  // namespace

Vec2 foot_of(const MapLayer& layer, const StackedTile& tile) {
    return tile.corner + times(to_vec2(layer.grid.cell_size), {0.5F, 1});
}

Clip MapPieces::clip_of(TileRef tile) const {
    return tile.index != 0 && tile.index < map_.tiles.size() ? map_.tiles[tile.index].tile.clip : Clip{};
}

std::optional<LoosePiece> MapPieces::object(const MapLayer& layer, const MapObject& object) const {
    const Clip clip = clip_of(object.tile);
    if (object.shape != MapObject::Shape::tile || !clip) return std::nullopt;
    Look look = tile_look(object.tile, object.corner, object.size, layer);
    look.offset = turned(look.offset, object.rotation) + projected(object.position - object.sort_point);
    look.rotation = look.rotation + object.rotation;
    look.offset = look.offset + half_pixel_nudge(projected(object.sort_point) + look.offset - object.size * 0.5F);
    // A sprite has one scale for all its frames, which will not do where they are stretched to one size.
    const bool stretches_frames = clip.frame_count() > 1 && map_.tiles[object.tile.index].tile.size != Vec2{};
    const Vec3 at = projection_ == map_.projection ? object.sort_point : in_scene(projected(object.sort_point));
    return LoosePiece{{clip, look, object.size, white}, at, object.box, !stretches_frames};
}

std::optional<LoosePiece> MapPieces::stacked(const MapLayer& layer, const StackedTile& tile, Vec2 foot) const {
    const Clip clip = clip_of(tile.tile);
    if (!clip) return std::nullopt;
    const Vec2 size{clip.bounds().width, clip.bounds().height};
    LoosePiece piece{.picture = {}, .at = in_scene(layer.offset + foot)};
    piece.picture = {clip, tile_look(tile.tile, tile.corner - foot, size, layer), size, white.faded(tile.opacity)};
    return piece;
}

std::optional<LoosePiece> MapPieces::image(const MapLayer& layer) {
    const Clip clip{layer.image};
    if (layer.kind != MapLayer::Kind::image || layer.image.source.empty() || !clip) return std::nullopt;
    images_.push_back(clip);
    const Vec2 size = times(to_vec2({layer.image.source.width, layer.image.source.height}), layer.image_scale);
    LoosePiece piece{.picture = {}, .at = in_scene(layer.offset)};
    piece.picture = {clip, {.offset = size * 0.5F - times(layer.image.pivot, layer.image_scale)}, size, white};
    return piece;
}

MapPiece MapPieces::sorting(const LoosePiece& piece, Vec3 origin) {
    const auto& [clip, look, size, tint] = piece.picture;
    const Projected place = projection_.project(origin + piece.at);
    const Projected centre = place + look.offset;
    const Transform picture{centre.x, centre.y, turned({size.x * look.scale.x, 0}, look.rotation),
                            turned({0, size.y * look.scale.y}, look.rotation)};
    const Box box = piece.own_box.value_or(piece.is_sprite ? box_around(piece.sprite(), projection_) : Box{});
    // A sprite's place may be rounded before its picture is put there.
    const float slack = is_whole(place.x) && is_whole(place.y) ? 0 : 0.75F;
    return {{masks_.of(clip), picture, slack}, origin + piece.at, box, piece.own_box.has_value()};
}

MapPiece MapPieces::sorting(const TilePose& tile, Vec3 origin) {
    Transform picture = tile.picture;
    picture.x += projection_.project(origin).x;
    picture.y += projection_.project(origin).y;
    return {{masks_.of(tile.tile->clip), picture}, origin + tile.sort_point, tile.box, tile.tile->box.has_value()};
}

}  // namespace tierline::detail
