// Parents and children. Nothing here recurses, so a tree can be as deep as it has entities.
#include "world_parts.hpp"

namespace tw {
namespace detail {

void WorldParts::unlink(Entity child) {
    Node& node = *edit<Node>(child);
    Node* const parent = edit<Node>(node.parent);
    if (parent == nullptr) return;
    (node.previous_sibling ? edit<Node>(node.previous_sibling)->next_sibling : parent->first_child) =
        node.next_sibling;
    (node.next_sibling ? edit<Node>(node.next_sibling)->previous_sibling : parent->last_child) =
        node.previous_sibling;
    node.parent = node.previous_sibling = node.next_sibling = {};
}

void WorldParts::destroy_descendants(Entity root) {
    for (Entity entity = root;;) {
        const Node node = *edit<Node>(entity);
        if (node.last_child) {
            entity = node.last_child;
        } else if (entity == root) {
            return;
        } else {
            world.destroy(std::exchange(entity, node.parent));
        }
    }
}

Entity WorldParts::next_in_tree(Entity entity, Entity root) const {
    if (const Entity child = edit<Node>(entity)->first_child) return child;
    for (; entity != root; entity = edit<Node>(entity)->parent) {
        if (const Entity sibling = edit<Node>(entity)->next_sibling) return sibling;
    }
    return {};
}

bool WorldParts::visit_below(Entity root, bool whole_tree, FunctionRef<bool(Entity)> visit) {
    const Node* const node = edit<Node>(root);
    if (node == nullptr) return false;

    /// Gives the room back even if `visit` throws.
    struct Batch {
        std::vector<Entity>& all;
        std::size_t first = all.size();
        ~Batch() { all.resize(first); }
    } const batch{pending_visits};

    for (Entity entity = node->first_child; entity;) {
        if (pending_visits.size() == pending_visits.capacity()) {
            world.report({ErrorCode::limit, "too many walks over children are nested; raise limits.node"});
            return false;
        }
        pending_visits.push_back(entity);
        entity = whole_tree ? next_in_tree(entity, root) : edit<Node>(entity)->next_sibling;
    }
    const Entities::Deferral deferral(world);
    for (std::size_t at = batch.first; at < pending_visits.size(); ++at) {
        if (world.alive(pending_visits[at]) && visit(pending_visits[at])) return true;
    }
    return false;
}

Result<> WorldParts::check_links() const {
    // If every link is mirrored, walks from the roots end, and they miss only the nodes on a cycle.
    bool mirrored = true;
    const auto follow = [&](Entity to, auto holds) {
        const Node* const other = edit<Node>(to);
        if (to && (other == nullptr || !holds(*other))) mirrored = false;
    };
    std::as_const(world).each<Node>([&](Entity self, const Node& node) {
        follow(node.first_child,
               [&](const Node& child) { return child.parent == self && !child.previous_sibling; });
        follow(node.last_child,
               [&](const Node& child) { return child.parent == self && !child.next_sibling; });
        follow(node.next_sibling, [&](const Node& next) {
            return next.previous_sibling == self && node.parent && next.parent == node.parent;
        });
        follow(node.previous_sibling, [&](const Node& previous) { return previous.next_sibling == self; });
        follow(node.parent,
               [&](const Node& parent) { return node.next_sibling || parent.last_child == self; });
    });

    std::uint32_t reached = 0;
    std::as_const(world).each<Node>([&](Entity root, const Node& node) {
        if (!mirrored || node.parent) return;
        for (Entity entity = root; entity; entity = next_in_tree(entity, root)) ++reached;
    });
    if (reached == world.count<Node>()) return {};
    return fail(ErrorCode::bad_data, "the links between parents and children are damaged");
}

}  // namespace detail

Entity World::parent(Entity entity) const {
    const Node* const node = find<Node>(entity);
    return node ? node->parent : Entity();
}

Result<> World::set_parent(Entity child, Entity new_parent) {
    TW_TRY(require(child));
    if (new_parent == parent(child)) return {};
    const BodyId child_body = body(child);
    if (new_parent) {
        TW_TRY(require(new_parent));
        const bool has_children = has<Node>(child) && find<Node>(child)->first_child;
        for (Entity above = new_parent; above; above = has_children ? parent(above) : Entity()) {
            if (above == child)
                return fail(ErrorCode::invalid_argument, "an entity cannot be its own ancestor");
        }
        if (const BodyDef def = physics_->read(child_body); child_body && !def.fixed && !def.kinematic) {
            return fail(ErrorCode::invalid_argument,
                        "only a root can have a moving body; make this one fixed or kinematic first");
        }
        TW_TRY(parts_->obtain<Node>(new_parent));
    }
    TW_LET(node, parts_->obtain<Node>(child));

    parts_->unlink(child);
    if (Node* const above = edit<Node>(new_parent)) {
        node->parent = new_parent;
        node->previous_sibling = std::exchange(above->last_child, child);
        (node->previous_sibling ? edit<Node>(node->previous_sibling)->next_sibling : above->first_child) =
            child;
    }
    if (!child_body) return {};
    TW_TRY(physics_->set_velocity(child_body, {}));
    const Transform local = *find<Transform>(child);
    return parts_->place(child, &local.position, &local.angle, true);
}

void World::each_child(Entity entity, FunctionRef<void(Entity)> visit) {
    parts_->visit_below(entity, false, [&](Entity child) {
        visit(child);
        return false;
    });
}

}  // namespace tw
