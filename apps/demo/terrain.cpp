#include "demo/terrain.hpp"

#include <algorithm>

namespace tierline::demo {
namespace {

constexpr float highest_step = 8;
constexpr std::size_t least_nodes = 100;
constexpr std::array<Cell, 8> ways{{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};
/// Of a straight step and a diagonal one.
constexpr std::array<std::uint32_t, 2> step_costs{5, 7};
constexpr std::uint32_t unreached = 1U << 30U;

}  // namespace

Terrain::Terrain(const Survey& survey, bool keep_clear)
    : cells_(survey.cells), decks_(survey.decks), deck_over_(cells_.count()), links_(2 * cells_.count()) {
    for (std::size_t number = 0; number < deck_over_.size(); ++number) {
        const Vec2 point = cells_.centre(cells_.cell(number));
        const auto deck = std::ranges::find_if(decks_, [&](const Deck& each) { return each.covers(point); });
        if (deck != decks_.end()) deck_over_[number] = &*deck;
    }
    // Where a map leaves no room for a battle, the armies put up with worse ground.
    using enum Survey::Ground;
    for (const Survey::Ground worst : {open, empty, blocked, outside}) {
        open_up(survey, worst);
        link();
        if (keep_clear) {
            for (Node node = 0; node < links_.size(); ++node)
                open_[node] = std::ranges::count(links_[node], no_node) == 0;
            link();
        }
        keep_largest_region();
        if (nodes_.size() >= least_nodes) break;
    }
}

void Terrain::open_up(const Survey& survey, Survey::Ground worst) {
    open_.clear();
    for (const Survey::Ground ground : survey.ground) open_.push_back(ground <= worst);
    for (const Deck* deck : deck_over_) open_.push_back(deck != nullptr);
}

void Terrain::link() {
    for (Node node = 0; node < links_.size(); ++node) {
        Links& links = links_[node];
        links.fill(no_node);
        if (!open_[node]) continue;
        const Vec3 from = centre(node);
        for (std::size_t way = 0; way < ways.size(); ++way) {
            const Vec3 step{static_cast<float>(ways[way].x), static_cast<float>(ways[way].y), 0};
            links[way] = node_at(from + step * cells_.side);
        }
        for (std::size_t way = 1; way < ways.size(); way += 2) {
            const bool cuts_corner = links[way - 1] == no_node || links[(way + 1) % ways.size()] == no_node;
            if (cuts_corner) links[way] = no_node;
        }
    }
}

void Terrain::keep_largest_region() {
    nodes_.clear();
    std::vector<Node> region;
    for (Node start = 0; start < links_.size(); ++start) {
        if (!open_[start]) continue;
        open_[start] = false;
        region.assign(1, start);
        for (std::size_t visited = 0; visited < region.size(); ++visited) {
            for (const Node next : links_[region[visited]]) {
                if (next == no_node || !open_[next]) continue;
                open_[next] = false;
                region.push_back(next);
            }
        }
        if (region.size() > nodes_.size()) nodes_.swap(region);
    }
    for (const Node node : nodes_) open_[node] = true;
}

float Terrain::height(Node node, Vec2 point) const {
    return node < cells_.count() ? 0 : deck_over_[node - cells_.count()]->height_at(point);
}

Vec3 Terrain::centre(Node node) const {
    const Vec2 point = cells_.centre(cells_.cell(node % cells_.count()));
    return raised(point, height(node, point));
}

Node Terrain::node_at(Vec3 point) const {
    if (!Deck{cells_.area}.covers(on_ground(point))) return no_node;
    const Cell cell = cells_.cell_near(on_ground(point));
    const auto ground = static_cast<Node>(cells_.number(cell));
    for (const Node node : {ground + static_cast<Node>(cells_.count()), ground}) {
        if (open_[node] && std::abs(height(node, cells_.centre(cell)) - point.z) <= highest_step) return node;
    }
    return no_node;
}

Node Terrain::nearest(Vec3 point) const {
    return std::ranges::min(nodes_, {}, [&](Node node) { return length(centre(node) - point); });
}

float Terrain::top_at(Vec2 point) const {
    const Deck* deck = deck_over_[cells_.number(cells_.cell_near(point))];
    return deck != nullptr ? deck->height_at(point) : 0;
}

Vec3 Terrain::walk(Vec3 from, Vec2 step) const {
    for (const Vec2 tried : {step, Vec2{step.x, 0}, Vec2{0, step.y}}) {
        const Vec2 to = on_ground(from) + tried;
        if (const Node node = node_at(raised(to, from.z)); node != no_node) return raised(to, height(node, to));
    }
    return from;
}

Flow::Flow(const Terrain& terrain, std::span<const Node> goals)
    : terrain_(&terrain), cost_(terrain.links_.size(), unreached) {
    // Dijkstra's search. A step costs less than 8, so a ring of 8 buckets serves as the priority queue.
    std::array<std::vector<Node>, 8> buckets;
    std::size_t waiting = 0;
    const auto reach = [&](Node node, std::uint32_t cost) {
        if (node == no_node || cost_[node] <= cost) return;
        cost_[node] = cost;
        buckets[cost % buckets.size()].push_back(node);
        ++waiting;
    };
    for (const Node goal : goals) reach(goal, 0);
    for (std::uint32_t cost = 0; waiting > 0; ++cost) {
        std::vector<Node>& bucket = buckets[cost % buckets.size()];
        for (const Node node : bucket) {
            if (cost_[node] != cost) continue;
            for (std::size_t way = 0; way < ways.size(); ++way)
                reach(terrain.links_[node][way], cost + step_costs[way % 2]);
        }
        waiting -= bucket.size();
        bucket.clear();
    }
}

float Flow::distance(Node node) const {
    return static_cast<float>(node == no_node ? unreached : cost_[node]) * terrain_->cells_.side /
           static_cast<float>(step_costs[0]);
}

Vec2 Flow::direction(Node node) const {
    if (node == no_node) return {};
    for (std::size_t way = 0; way < ways.size(); ++way) {
        const Node next = terrain_->links_[node][way];
        if (next == no_node || cost_[next] + step_costs[way % 2] != cost_[node]) continue;
        return Vec2{static_cast<float>(ways[way].x), static_cast<float>(ways[way].y)} * (way % 2 == 0 ? 1 : 0.7071F);
    }
    return {};
}

}  // namespace tierline::demo
