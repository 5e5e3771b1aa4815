#include "core.hpp"

#include <tickwork/core/version.hpp>

#include <stdexcept>

#include "sound.hpp"

namespace tw::python {
namespace {

constexpr std::chrono::milliseconds signal_period{20};

/// Runs a call of Python's C API that may take the GIL. Once the interpreter is shutting down, that ends a
/// daemon thread by unwinding it, which would abort the process from inside the engine; so it sleeps instead.
template <class Code>
auto outliving_python(Code code) noexcept {
    try {
        return code();
    } catch (...) {
        while (true) std::this_thread::sleep_for(std::chrono::hours(1));
    }
}

}  // namespace

Unlocked::~Unlocked() {
    outliving_python([this] { PyEval_RestoreThread(state_); });
}

Locked::Locked() : state_(outliving_python([] { return PyGILState_Ensure(); })) {}

Core::Core(std::shared_ptr<Context> context, nb::object callbacks)
    : context_(std::move(context)), callbacks_(std::move(callbacks)) {}

void Core::check_thread() const {
    if (!used_by_another_thread()) return;
    raise(
        {ErrorCode::invalid_state,
         "another thread is using this world or game; give each thread its own, or take turns with a lock"});
}

Core::Call::Call(Core& core) : core_(core) {
    core.check_thread();
    core.owner_ = std::this_thread::get_id();
    ++core.depth_;
    if (core.raised_) outer_.emplace(std::move(*core.raised_));
    core.raised_.reset();
}

Core::Call::~Call() {
    core_.raised_.reset();
    if (outer_) core_.raised_.emplace(std::move(*outer_));
    --core_.depth_;
    core_.release_callbacks();
}

void Core::Call::finish(const Result<>& result) {
    if (!core_.raised_) return take(result);
    // What the engine adds to the cause says what it was doing, and where it wrote a crash report.
    if (!result && result.error().text().contains('\n')) {
        const std::string_view text = result.error().text();
        core_.raised_->value().attr("add_note")(Value(text.substr(text.find('\n') + 1)));
    }
    throw nb::python_error(std::move(*core_.raised_));
}

void Core::run(FunctionRef<Result<>()> code) {
    Call call(*this);
    const auto without_gil = [&] {
        const Unlocked unlocked;
        return code();
    };
    call.finish(without_gil());
}

void Core::keep_exception() {
    const bool ends_program = PyErr_ExceptionMatches(PyExc_Exception) == 0;
    nb::python_error error;
    if (ends_program || !raised_) raised_.emplace(std::move(error));
    if (ends_program && stop) stop();
}

bool Core::interrupted() {
    const auto now = std::chrono::steady_clock::now();
    if (now >= next_signal_check_) {
        next_signal_check_ = now + signal_period;
        const Locked locked;
        if (PyErr_CheckSignals() != 0) keep_exception();
    }
    return raised_.has_value();
}

void Core::release_callbacks() {
    if (depth_ > 0) return;
    std::vector<std::uint64_t> keys;
    {
        const std::scoped_lock lock(released_->mutex);
        keys.swap(released_->keys);
    }
    if (keys.empty()) return;
    const nb::error_scope exception_under_way;
    const nb::object table = callbacks_();
    if (table.is_none()) return;
    for (const std::uint64_t key : keys) table.attr("pop")(key, nb::none());
}

struct Callback::Key {
    Key(std::uint64_t key, std::shared_ptr<Core::Released> to) : number(key), released(std::move(to)) {}
    Key(const Key&) = delete;
    Key& operator=(const Key&) = delete;
    ~Key() {
        const std::scoped_lock lock(released->mutex);
        released->keys.push_back(number);
    }

    std::uint64_t number;
    std::shared_ptr<Core::Released> released;
};

Callback::Callback(Core& core, nb::handle function)
    : core_(&core), key_(std::make_shared<const Key>(++core.last_key_, core.released_)) {
    core.callbacks_()[nb::int_(key_->number)] = function;
}

nb::object Callback::call(const nb::tuple& arguments) const {
    const nb::object table = core_->callbacks_();
    // The collector has cleared the dict, and only a finaliser can still be using the world.
    if (table.is_none()) return nb::none();
    const nb::object function = table[nb::int_(key_->number)];
    PyObject* const result =
        outliving_python([&] { return PyObject_CallObject(function.ptr(), arguments.ptr()); });
    if (result != nullptr) return nb::steal(result);

    // Ending the program is no crash, so the engine is not told of it.
    const bool is_failure = PyErr_ExceptionMatches(PyExc_Exception) != 0;
    const nb::object kind = nb::borrow(PyErr_Occurred());
    core_->keep_exception();
    if (is_failure) throw std::runtime_error(nb::type_name(kind).c_str());
    return nb::none();
}

void WorldRef::raise_stale(EntityId id) {
    const Entity entity = Entity::from_bits(id.first);
    raise(make_error(ErrorCode::stale_handle,
                     "entity {}.{} is gone: it was destroyed, or born after the snapshot that was restored",
                     entity.index, entity.generation));
}

void WorldRef::dispatch(FunctionRef<void()> code) const {
    Core::Call call(*core);
    const Result<> earlier = world->take_error();
    code();
    const Result<> outcome = world->take_error();
    world->check(earlier);
    call.finish(outcome);
}

bool deliver(const Callback& callback, const World& world, const Message& message) {
    const Vocabulary& words = world.context().vocabulary();
    return callback(address_of(world), std::string(words.text(message.topic)), id_of(world, message.target),
                    id_of(world, message.sender), message.value, message.point, message.direction,
                    std::string(words.text(message.word)), message.time);
}

}  // namespace tw::python

// The package in ../tickwork is the public face of this module, and documents it.
NB_MODULE(_native, module) {
    using namespace tw::python;
    // A daemon thread may still hold a world when the interpreter ends.
    nb::set_leak_warnings(false);
    module.attr("version") = tw::version();
    module.def("parse_color", [](tw::Color color) { return color; });
    module.def("rotated", [](tw::Vec2 vector, double angle) { return tw::rotated(vector, angle); });
    module.def("angle_of", [](tw::Vec2 vector) { return tw::atan2(vector.y, vector.x); });
    nb::class_<ContextRef> context(module, "Context");
    nb::class_<WorldRef> world(module, "World");
    bind_assets(module, context);
    bind_definitions(context);
    bind_world(module, world);
    bind_entities(module, world);
    bind_fields(world);
    bind_kit(module, context);
    bind_drawing(module, world);
    bind_game(module);
    bind_sound(module, context, world);
}
