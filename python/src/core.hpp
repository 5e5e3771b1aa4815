#pragma once

// What makes the engine safe to hand to Python: one thread at a time, callbacks, and their exceptions.

#include <tickwork/world/world.hpp>

#include <chrono>
#include <mutex>
#include <optional>
#include <thread>

#include "convert.hpp"

namespace tw::python {

/// Lets other Python threads run for as long as it lives.
class Unlocked {
public:
    Unlocked() : state_(PyEval_SaveThread()) {}
    Unlocked(const Unlocked&) = delete;
    Unlocked& operator=(const Unlocked&) = delete;
    ~Unlocked();

private:
    PyThreadState* state_;
};

/// Holds the GIL for as long as it lives.
class Locked {
public:
    Locked();
    Locked(const Locked&) = delete;
    Locked& operator=(const Locked&) = delete;
    ~Locked() { PyGILState_Release(state_); }

private:
    PyGILState_STATE state_{};
};

/// A context, as its worlds, its game and their snapshots share it.
///
/// It owns no callback. Python keeps those in a dict, where its collector can see them, and the engine holds
/// their keys; a key that the engine has let go of is removed from the dict at the next safe moment.
class Core : public std::enable_shared_from_this<Core> {
public:
    /// Keeps other threads out while the engine runs without the GIL or calls back into Python.
    class Call {
    public:
        explicit Call(Core& core);
        Call(const Call&) = delete;
        Call& operator=(const Call&) = delete;
        ~Call();

        /// Raises what a callback raised during this call, or else the failure in `result`.
        void finish(const Result<>& result);

    private:
        Core& core_;
        std::optional<nb::python_error> outer_;
    };

    /// `callbacks` is a weak reference to the dict.
    Core(std::shared_ptr<Context> context, nb::object callbacks);

    [[nodiscard]] bool in_call() const { return depth_ > 0; }
    [[nodiscard]] bool used_by_another_thread() const {
        return depth_ > 0 && owner_ != std::this_thread::get_id();
    }
    /// Raises if another thread is inside a `Call`.
    void check_thread() const;
    [[nodiscard]] Context& context() const {
        check_thread();
        return *context_;
    }
    [[nodiscard]] const std::shared_ptr<Context>& shared_context() const { return context_; }

    /// Runs `code` as one `Call`, without the GIL. It must not touch Python objects.
    void run(FunctionRef<Result<>()> code);

    /// For long runs without the GIL: now and then it lets Python handle signals such as Ctrl-C. True once
    /// anything has been raised.
    [[nodiscard]] bool interrupted();
    /// Drops the callbacks that the engine no longer refers to, unless a `Call` is under way.
    void release_callbacks();

    /// Called when a callback asks the program to end, as `sys.exit` and Ctrl-C do.
    std::function<void()> stop;
    /// The images and fonts that the frame being drawn borrows.
    std::vector<std::shared_ptr<const void>> borrowed;

private:
    friend class Callback;

    /// Keys come back from any thread that destroys a world or a snapshot.
    struct Released {
        std::mutex mutex;
        std::vector<std::uint64_t> keys;
    };

    void keep_exception();

    std::shared_ptr<Context> context_;
    nb::object callbacks_;
    std::shared_ptr<Released> released_ = std::make_shared<Released>();
    std::uint64_t last_key_ = 0;
    std::optional<nb::python_error> raised_;
    std::thread::id owner_;
    int depth_ = 0;
    std::chrono::steady_clock::time_point next_signal_check_;
};

/// A Python callable that the engine may copy, call and destroy without the GIL.
class Callback {
public:
    Callback(Core& core, nb::handle function);

    /// True if the function returned `True`. What it raises is kept for the running `Call`, and the engine is
    /// told by a C++ exception.
    template <class... Arguments>
    bool operator()(const Arguments&... arguments) const {
        const Locked locked;
        return call(nb::make_tuple(arguments...)).is(Py_True);
    }
    /// The same with the GIL held. It gives what the function returned.
    nb::object call(const nb::tuple& arguments) const;

    [[nodiscard]] Core& core() const { return *core_; }

private:
    struct Key;

    Core* core_;
    std::shared_ptr<const Key> key_;
};

/// What Python holds of a `Core`.
struct ContextRef {
    std::shared_ptr<Core> core;
};

/// An entity's handle and its birth serial, which is zero if it was dead when it was named.
using EntityId = std::pair<std::uint64_t, std::uint32_t>;

[[nodiscard]] inline EntityId id_of(const World& world, Entity entity) {
    return {entity.bits(), world.birth_serial(entity)};
}
/// Tells Python which of its worlds a callback is about.
[[nodiscard]] inline std::uintptr_t address_of(const World& world) {
    return reinterpret_cast<std::uintptr_t>(&world);
}

/// What Python holds of a world. Each access checks the thread.
struct WorldRef {
    [[nodiscard]] World& operator*() const {
        core->check_thread();
        return *world;
    }
    [[nodiscard]] World* operator->() const { return &**this; }

    [[nodiscard]] bool alive(EntityId id) const {
        return id.second != 0 && (*this)->birth_serial(Entity::from_bits(id.first)) == id.second;
    }
    /// Raises unless it is alive.
    [[nodiscard]] Entity entity(EntityId id) const {
        if (!alive(id)) [[unlikely]]
            raise_stale(id);
        return Entity::from_bits(id.first);
    }
    /// The same, but the null handle passes.
    [[nodiscard]] Entity entity_or_null(EntityId id) const { return id.first == 0 ? Entity() : entity(id); }
    /// Runs `code`, which may call back into Python outside a tick, and raises what goes wrong in that.
    void dispatch(FunctionRef<void()> code) const;

    std::shared_ptr<Core> core;
    std::shared_ptr<World> world;

private:
    [[noreturn]] static void raise_stale(EntityId id);
};

/// Calls `callback` with the world's address and the message's fields. True if that consumed it.
bool deliver(const Callback& callback, const World& world, const Message& message);
/// Calls `callback` with the world's address, an entity and a painter that is good for this call only.
void paint(const Callback& callback, DrawList& list, const World& world, Entity entity = {});

/// Rows, columns, and red, green, blue and perhaps straight alpha.
using PixelArray = Numbers<std::uint8_t, -1, -1, -1>;
/// Fails unless `out` has the image's size. It needs no GIL.
[[nodiscard]] Result<> copy_pixels(ImageView image, const PixelArray& out);

/// What Python holds of a world's or a game's variables.
struct VariablesRef {
    std::shared_ptr<Core> core;
    std::shared_ptr<Variables> variables;
};

/// What Python holds of an image.
struct ImageRef {
    std::shared_ptr<const Image> image;
};

// Each file adds its part of the module.
void bind_assets(nb::module_& module, nb::class_<ContextRef>& context);
void bind_definitions(nb::class_<ContextRef>& context);
void bind_world(nb::module_& module, nb::class_<WorldRef>& world);
void bind_entities(nb::module_& module, nb::class_<WorldRef>& world);
void bind_fields(nb::class_<WorldRef>& world);
void bind_kit(nb::module_& module, nb::class_<ContextRef>& context);
void bind_drawing(nb::module_& module, nb::class_<WorldRef>& world);
void bind_game(nb::module_& module);

}  // namespace tw::python
