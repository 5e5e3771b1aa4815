#include <tickwork/assets/font.hpp>
#include <tickwork/ui/ui.hpp>

#include <cstddef>

namespace tw {
namespace {

constexpr double longest_side = 32768;
constexpr double most_rows = 1000;
constexpr double longest_fade = 3600;

/// Puts the fields of a member struct, which lies at `offset`, among those of its owner.
Description with_member(Description owner, std::size_t offset, const Description& member) {
    for (Field field : member.fields) {
        field.offset += static_cast<std::uint32_t>(offset);
        owner.fields.push_back(std::move(field));
    }
    return owner;
}

Description describe_box() {
    return describe<BoxStyle>("box")
        .field("frame", &BoxStyle::frame, {.doc = "A nine-slice to draw as the box.", .refers = "sprite"})
        .field("background", &BoxStyle::background)
        .field("border", &BoxStyle::border);
}

Description describe_widget() {
    return with_member(
        describe<Widget>("widget")
            .field("font", &Widget::font, {.refers = "font"})
            .field("size", &Widget::size, {.doc = "Zero is the font's own.", .min = 0, .max = max_font_size})
            .field("color", &Widget::color)
            .field("highlight", &Widget::highlight)
            .field("active", &Widget::active, {.doc = "Whether it takes input."})
            .field("age", &Widget::age, {.min = 0, .max = 0x1p53, .internal = true}),
        offsetof(Widget, box), describe_box());
}

}  // namespace

Description Label::describe() {
    return tw::describe<Label>(component_name, "Text, in which {name} shows a variable.")
        .field("text", &Label::text)
        .field("font", &Label::font, {.refers = "font"})
        .field("size", &Label::size, {.doc = "Zero is the font's own.", .min = 0, .max = max_font_size})
        .field("wrap", &Label::wrap, {.doc = "The widest a line may be; zero for any width.", .min = 0})
        .field("line_spacing", &Label::line_spacing, {.min = 0, .max = 100})
        .field("opacity", &Label::opacity, {.min = 0, .max = 1})
        .field("color", &Label::color)
        .field("outline", &Label::outline)
        .field("shadow", &Label::shadow)
        .field("layer", &Label::layer)
        .field("align", &Label::align, {.choices = {"left", "center", "right"}})
        .field("vertical_align", &Label::vertical_align, {.choices = {"top", "middle", "bottom"}})
        .field("in_world", &Label::in_world, {.doc = "It moves with the camera, as sprites do."})
        .field("visible", &Label::visible);
}

Description Icon::describe() {
    return tw::describe<Icon>(component_name, "A sprite on the screen, or a row that counts something.")
        .field("sprite", &Icon::sprite, {.refers = "sprite"})
        .field("count", &Icon::count, {.doc = "The variable that says how many to show."})
        .field("slots", &Icon::slots, {.doc = "How many places to show.", .min = 0, .max = most_rows})
        .field("layer", &Icon::layer)
        .field("spacing", &Icon::spacing)
        .field("color", &Icon::color)
        .field("empty_color", &Icon::empty_color);
}

Description Panel::describe() {
    return with_member(tw::describe<Panel>(component_name, "A box on the screen.")
                           .field("size", &Panel::size, {.min = 0, .max = longest_side})
                           .field("layer", &Panel::layer),
                       offsetof(Panel, box), describe_box());
}

Description Menu::describe() {
    return with_member(
        tw::describe<Menu>(component_name, "A column of the children that have a button.")
            .field("width", &Menu::width, {.min = 1, .max = longest_side})
            .field("row_height", &Menu::row_height, {.min = 1, .max = longest_side})
            .field("rows", &Menu::rows, {.doc = "The most rows to show.", .min = 1, .max = most_rows})
            .field("selected", &Menu::selected, {.min = 0})
            .field("move_sound", &Menu::move_sound, {.refers = "sound"})
            .field("choose_sound", &Menu::choose_sound, {.refers = "sound"})
            .field("first_row", &Menu::first_row, {.min = 0, .internal = true})
            .field("held_ticks", &Menu::held_ticks, {.min = 0, .max = 1e6, .internal = true})
            .field("pointer", &Menu::pointer, {.internal = true}),
        offsetof(Menu, style), describe_widget());
}

Description Button::describe() {
    return tw::describe<Button>(component_name, "A row of its parent's menu.")
        .field("text", &Button::text)
        .field("variable", &Button::variable, {.doc = "A variable that the row changes."})
        .field("min", &Button::min)
        .field("max", &Button::max)
        .field("step", &Button::step, {.min = 0})
        .field("enabled", &Button::enabled);
}

Description Dialogue::describe() {
    return with_member(
        tw::describe<Dialogue>(component_name, "A box that types its text out, page by page.")
            .field("text", &Dialogue::text, {.doc = "A blank line starts a new page."})
            .field("speaker", &Dialogue::speaker)
            .field("portrait", &Dialogue::portrait, {.refers = "sprite"})
            .field("speed", &Dialogue::speed, {.doc = "Characters a second; zero for all at once.", .min = 0})
            .field("lines", &Dialogue::lines, {.min = 1, .max = most_rows})
            .field("page", &Dialogue::page, {.min = 0, .max = most_rows, .internal = true})
            .field("revealed", &Dialogue::revealed, {.min = 0, .max = 1e6, .internal = true}),
        offsetof(Dialogue, style), describe_widget());
}

Description TextField::describe() {
    return with_member(
        tw::describe<TextField>(component_name, "One line to type in.")
            .field("text", &TextField::text)
            .field("placeholder", &TextField::placeholder)
            .field("variable", &TextField::variable, {.doc = "A variable that gets the confirmed text."})
            .field("width", &TextField::width, {.min = 1, .max = longest_side})
            .field("max_length", &TextField::max_length, {.min = 1, .max = sizeof(TextField::text)})
            .field("caret", &TextField::caret, {.min = 0, .internal = true}),
        offsetof(TextField, style), describe_widget());
}

Description Rule::describe() {
    return tw::describe<Rule>(component_name, "When something happens, does something.")
        .field("on", &Rule::on, {.doc = "A message to its subject, or to nobody.", .refers = "rule topic"})
        .field("pressed", &Rule::pressed, {.doc = "An action.", .refers = "action"})
        .field("becomes", &Rule::becomes, {.doc = "Its subject comes to have these flags."})
        .field("anyone", &Rule::anyone, {.doc = "Hears messages to any entity."})
        .field("once", &Rule::once)
        .field("after", &Rule::after, {.doc = "Seconds after it was spawned; negative for never."})
        .field("when", &Rule::when, {.doc = "A variable that must be from at_least to at_most."})
        .field("at_least", &Rule::at_least)
        .field("at_most", &Rule::at_most)
        .field("reset_variables", &Rule::reset_variables)
        .field("set", &Rule::set, {.doc = "A variable that becomes the amount."})
        .field("add", &Rule::add, {.doc = "A variable that grows by the amount."})
        .field("amount", &Rule::amount)
        .field("sound", &Rule::sound, {.refers = "sound"})
        .field("particles", &Rule::particles, {.refers = "emitter"})
        .field("spawn", &Rule::spawn, {.refers = "recipe"})
        .field("shake", &Rule::shake, {.doc = "Shakes the cameras by this many pixels.", .min = 0})
        .field("send", &Rule::send, {.doc = "A message to send to nobody."})
        .field("command", &Rule::command,
               {.choices = {"none", "go_to", "push", "pop", "restart", "quit", "save", "load"}})
        .field("destroy", &Rule::destroy, {.doc = "Destroys its subject."})
        .field("scene", &Rule::scene, {.doc = "For go_to and push.", .refers = "scene"})
        .field("fade", &Rule::fade, {.min = 0, .max = longest_fade})
        .field("time", &Rule::time, {.internal = true})
        .field("started", &Rule::started, {.internal = true})
        .field("had_flags", &Rule::had_flags, {.internal = true})
        .field("was_in_range", &Rule::was_in_range, {.internal = true})
        .field("fired", &Rule::fired, {.internal = true});
}

}  // namespace tw
