// A game's input: reading actions, binding them, and playing them from code.
#include <tickwork/input/mapper.hpp>

#include <cstring>

#include "game.hpp"

namespace tw::python {
namespace {

/// Reads an action. A misspelt one raises at once, in the line that has it.
template <auto Member>
auto reading(const GameRef& self, std::string_view action, int player) {
    const Input& input = self->input();
    const auto value = (input.*Member)(action, player);
    take(input.check());
    return value;
}

Value keystroke_value(const Keystroke& stroke) {
    const std::string_view key = stroke.key == Key::none ? std::string_view() : Control(stroke.key).name();
    return Value::List{stroke.text.view(), key, stroke.modifier_bits};
}

Value typed(const GameRef& self) {
    Value::List strokes;
    for (const Keystroke& stroke : self->input().typed()) strokes.push_back(keystroke_value(stroke));
    return strokes;
}

void bind(const GameRef& self, std::string_view action, const Value& controls, int player) {
    take(self->mapper().controls().bind_value(action, controls,
                                              player < 0 ? std::nullopt : std::optional(player)));
}

}  // namespace

InputFrame frame_from(nb::handle bytes) {
    InputFrame frame;
    if (!nb::isinstance<nb::bytes>(bytes) || nb::len(bytes) != sizeof frame) {
        raise(make_error(ErrorCode::invalid_argument, "a frame of input has {} bytes", sizeof frame));
    }
    std::memcpy(static_cast<void*>(&frame), nb::borrow<nb::bytes>(bytes).data(), sizeof frame);
    return frame;
}

void bind_input(nb::class_<GameRef>& game) {
    game.attr("player_frame_size") = sizeof(PlayerFrame);
    game.attr("max_players") = max_players;
    game.def("held", reading<&Input::held>)
        .def("pressed", reading<&Input::pressed>)
        .def("released", reading<&Input::released>)
        .def("vector", reading<&Input::vector>)
        .def("axis", reading<&Input::axis>)
        .def("pointer", [](const GameRef& self) { return self->input().pointer(); })
        .def("wheel", [](const GameRef& self) { return self->input().wheel(); })
        .def("typed", typed)
        .def("set_typing", [](const GameRef& self, bool typing) { self->mapper().set_typing(typing); })
        .def("input_frame",
             [](const GameRef& self) { return nb::bytes(&self->input().frame(), sizeof(InputFrame)); })
        .def("actions", [](const GameRef& self) { return self->mapper().actions().to_value(); })
        .def("bind", bind)
        .def("controls", [](const GameRef& self) { return self->mapper().controls().to_value(); })
        .def("apply_controls",
             [](const GameRef& self, const Value& spec) { take(self->mapper().controls().apply(spec)); })
        .def("inject_button", [](const GameRef& self, std::string_view action, bool held,
                                 int player) { take(self->mapper().inject(action, held, player)); })
        .def("inject_vector", [](const GameRef& self, std::string_view action, Vec2 vector,
                                 int player) { take(self->mapper().inject(action, vector, player)); })
        .def("inject_pointer",
             [](const GameRef& self, Vec2 position) { self->mapper().feed(MouseMoveEvent{position}); })
        .def("clear_injected", [](const GameRef& self) { self->mapper().clear_injected(); });
}

}  // namespace tw::python
