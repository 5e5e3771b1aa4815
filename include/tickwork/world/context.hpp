#pragma once

#include <tickwork/assets/assets.hpp>
#include <tickwork/audio/sound_bank.hpp>
#include <tickwork/audio/sound_command.hpp>
#include <tickwork/core/log.hpp>
#include <tickwork/core/registry.hpp>
#include <tickwork/physics/backend.hpp>
#include <tickwork/world/behaviour.hpp>
#include <tickwork/world/recipe.hpp>

#include <deque>
#include <filesystem>
#include <map>

namespace tw {

struct WorldView;

/// What a game's worlds share and never rewind: its assets, its log, and its code and recipes by name.
/// A context and its worlds belong to one thread at a time; give each thread its own.
class Context {
public:
    /// Code that receives every message on a topic or, given a component, those to entities that have it.
    struct Receiver {
        Name component;
        Handler handler;
    };
    /// Draws a part of a world that the `Visual` components do not.
    using Painter = std::function<void(const World&, DrawList&, const WorldView&)>;
    /// Reserves state or attaches scratch memory in a world that is being made. It cannot spawn yet.
    using Setup = std::function<Result<>(World&)>;

    /// Files are named relative to `root`.
    explicit Context(const std::filesystem::path& root = {});
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    ~Context();

    [[nodiscard]] Vocabulary& vocabulary() { return assets.vocabulary(); }

    /// Adds a component type to the worlds made from now on. Defining the same one again does nothing.
    template <Component T>
    [[nodiscard]] Result<> define(ComponentOptions options = {}) {
        return define({T::describe(), options, ManagedComponent<T>});
    }
    [[nodiscard]] Result<> define(ComponentType type);
    [[nodiscard]] const Registry<ComponentType>& components() const { return components_; }
    /// The fields of a component as files and Python see them; for "body" they are those of `BodyDef`.
    [[nodiscard]] Result<const Description*> description(std::string_view component) const;

    /// Hears a topic in every world. Unlike a world's listeners it is not state, so it does not prevent
    /// saving.
    void on(Topic topic, Handler handler) { on(topic, {}, std::move(handler)); }
    /// Makes a topic a command that entities with this component obey.
    void on(Topic topic, Name component, Handler handler);
    /// The same, for a callable of `(World&, Entity, T&, const Message&)`. It is defined in world.hpp.
    template <Component T, class Command>
    void on(Topic topic, Command command);
    /// In the order they were added; null if there are none.
    [[nodiscard]] const std::deque<Receiver>* receivers(Name topic) const;

    /// Compiles every recipe spec that `assets` has, replacing earlier versions, and reports every mistake.
    /// Define the components and code that they name first.
    [[nodiscard]] Result<> load_recipes();
    /// The recipe, compiled from its spec if need be.
    [[nodiscard]] Result<const Recipe*> recipe(std::string_view name);
    /// Whether there is a recipe or a recipe spec of this name.
    [[nodiscard]] bool has_recipe(std::string_view name) const;
    /// Compiles a recipe from a value in the format of a spec.
    [[nodiscard]] Result<Recipe> compile_recipe(const Value& spec, std::string_view file = {});

    Log log;
    Assets assets;
    SoundBank sounds{assets};
    /// What its worlds have played, oldest first. Whoever passes them on clears it; any more are dropped.
    static constexpr std::size_t max_sound_commands = 128;
    std::vector<SoundCommand> sound_commands;
    PhysicsFactories physics;
    Registry<Recipe> recipes{"recipe"};
    Registry<Behaviour> behaviours{"behaviour"};
    Registry<EntityState> states{"state"};
    /// Each of these three runs in the order it was added.
    Registry<System> systems{"system"};
    Registry<Painter> painters{"painter"};
    Registry<Setup> setups{"set-up"};

private:
    Registry<ComponentType> components_{"component"};
    std::map<Name, std::deque<Receiver>> receivers_;
    /// The recipes being compiled, outermost first.
    std::vector<std::string> compiling_;
    /// Those that failed meanwhile, so that one named many times is compiled once.
    std::map<std::string, Error, std::less<>> broken_;
    /// Those that `load_recipes` has yet to replace.
    std::vector<std::string> outdated_;
};

}  // namespace tw
