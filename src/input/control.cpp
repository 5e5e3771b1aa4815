#include <tickwork/core/problems.hpp>
#include <tickwork/input/control.hpp>

#include <algorithm>
#include <ranges>
#include <vector>

namespace tw {
namespace {

/// Names for consecutive codes, starting at `first`.
struct Run {
    Control first;
    std::string_view names;
};

constexpr Run runs[] = {
    {Key::a, "a b c d e f g h i j k l m n o p q r s t u v w x y z 1 2 3 4 5 6 7 8 9 0"},
    {Key::enter, "enter escape backspace tab space minus equals left_bracket right_bracket backslash"},
    {Key::semicolon, "semicolon apostrophe grave comma period slash caps_lock"},
    {Key::f1, "f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12 print_screen scroll_lock pause"},
    {Key::insert, "insert home page_up delete end page_down right left down up num_lock"},
    {Key::keypad_divide, "keypad_divide keypad_multiply keypad_minus keypad_plus keypad_enter"},
    {Key::keypad_1, "keypad_1 keypad_2 keypad_3 keypad_4 keypad_5 keypad_6 keypad_7 keypad_8 keypad_9"},
    {Key::keypad_0, "keypad_0 keypad_period non_us_backslash menu"},
    {Key::left_ctrl, "left_ctrl left_shift left_alt left_meta right_ctrl right_shift right_alt right_meta"},
    {MouseButton::left, "mouse_left mouse_middle mouse_right mouse_back mouse_forward wheel_up wheel_down"},
    {PadButton::south, "pad_south pad_east pad_west pad_north pad_back pad_guide pad_start"},
    {PadButton::left_stick, "pad_left_stick pad_right_stick pad_left_shoulder pad_right_shoulder"},
    {PadButton::up, "pad_up pad_down pad_left pad_right"},
    {{PadAxis::left_x, false}, "left_stick_left left_stick_right left_stick_up left_stick_down"},
    {{PadAxis::right_x, false}, "right_stick_left right_stick_right right_stick_up right_stick_down"},
    {PadAxis::left_trigger, "left_trigger"},
    {PadAxis::right_trigger, "right_trigger"},
    // What people also call them. A control's own name is the first that it is given.
    {Key::enter, "return esc"},
    {Key::left_ctrl, "ctrl shift alt"},
    {PadButton::south, "pad_a pad_b pad_x pad_y pad_select"},
};

struct Table {
    std::vector<std::string> names;
    std::vector<std::uint16_t> codes;
};

Table make_table() {
    Table made;
    for (const Run& run : runs) {
        std::uint16_t code = run.first.code();
        for (const auto name : std::views::split(run.names, ' ')) {
            made.names.emplace_back(std::string_view(name));
            made.codes.push_back(code++);
        }
    }
    return made;
}

const Table& table() {
    static const Table made = make_table();
    return made;
}

char fold(char character) {
    if (character >= 'A' && character <= 'Z') return static_cast<char>(character - 'A' + 'a');
    return character == ' ' || character == '-' ? '_' : character;
}

}  // namespace

Result<Control> Control::parse(std::string_view name) {
    const auto found = std::ranges::find_if(
        names(), [&](const std::string& known) { return std::ranges::equal(name, known, {}, fold); });
    if (found == names().end()) return fail(unknown_name("control", name, names()));
    Control control;
    control.code_ = table().codes[found - names().begin()];
    return control;
}

std::span<const std::string> Control::names() {
    return table().names;
}

std::string_view Control::name() const {
    const auto& codes = table().codes;
    const auto found = std::ranges::find(codes, code_);
    return found == codes.end() ? std::string_view() : names()[found - codes.begin()];
}

}  // namespace tw
