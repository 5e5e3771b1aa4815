#include <tickwork/assets/font.hpp>
#include <tickwork/ui/ui.hpp>

#include <cstddef>

#include "parts.hpp"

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
        .field("background", &BoxStyle::background, {.doc = "Fills the box, if it has no frame."})
        .field("border", &BoxStyle::border, {.doc = "Outlines it, if it has no frame."});
}

Description describe_widget() {
    return with_member(
        describe<Widget>("widget")
            .field("font", &Widget::font, {.doc = "By default the built-in one.", .refers = "font"})
            .field("size", &Widget::size, {.doc = "Zero is the font's own.", .min = 0, .max = max_font_size})
            .field("color", &Widget::color, {.doc = "Of its text."})
            .field("highlight", &Widget::highlight, {.doc = "Of what stands out, such as the selected row."})
            .field("active", &Widget::active, {.doc = "Whether it takes input."})
            .field("age", &Widget::age, {.min = 0, .max = 0x1p53, .internal = true}),
        offsetof(Widget, box), describe_box());
}

}  // namespace

Description Label::describe() {
    return tw::describe<Label>(component_name, "Text, in which {name} shows a variable.")
        .field("text", &Label::text, {.doc = "What it says."})
        .field("font", &Label::font, {.doc = "By default the built-in one.", .refers = "font"})
        .field("size", &Label::size, {.doc = "Zero is the font's own.", .min = 0, .max = max_font_size})
        .field("wrap", &Label::wrap, {.doc = "The widest a line may be; zero for any width.", .min = 0})
        .field("line_spacing", &Label::line_spacing,
               {.doc = "Multiplies the distance between lines.", .min = 0, .max = 100})
        .field("opacity", &Label::opacity, {.doc = "Multiplies what is drawn.", .min = 0, .max = 1})
        .field("color", &Label::color, {.doc = "Tints the glyphs."})
        .field("outline", &Label::outline, {.doc = "The colour around the glyphs."})
        .field("shadow", &Label::shadow, {.doc = "The colour under the glyphs."})
        .field("layer", &Label::layer, {.doc = "Higher is drawn later."})
        .field("align", &Label::align,
               {.doc = "Which part of each line is at its position.", .choices = {"left", "center", "right"}})
        .field("vertical_align", &Label::vertical_align,
               {.doc = "Which part of the block is at its position.", .choices = {"top", "middle", "bottom"}})
        .field("in_world", &Label::in_world, {.doc = "It moves with the camera, as sprites do."})
        .field("visible", &Label::visible, {.doc = "Whether it is drawn."});
}

Description Icon::describe() {
    return tw::describe<Icon>(component_name, "A sprite on the screen, or a row that counts something.")
        .field("sprite", &Icon::sprite, {.doc = "What it shows.", .refers = "sprite"})
        .field("count", &Icon::count, {.doc = "The variable that says how many to show."})
        .field("slots", &Icon::slots, {.doc = "How many places to show.", .min = 0, .max = most_rows})
        .field("layer", &Icon::layer, {.doc = "Higher is drawn later."})
        .field("spacing", &Icon::spacing, {.doc = "From one place to the next."})
        .field("color", &Icon::color, {.doc = "Tints those that are counted."})
        .field("empty_color", &Icon::empty_color, {.doc = "Tints the other slots."});
}

Description Panel::describe() {
    return with_member(tw::describe<Panel>(component_name, "A box on the screen.")
                           .field("size", &Panel::size,
                                  {.doc = "It is centred on its position.", .min = 0, .max = longest_side})
                           .field("layer", &Panel::layer, {.doc = "Higher is drawn later."}),
                       offsetof(Panel, box), describe_box());
}

Description Menu::describe() {
    return with_member(
        tw::describe<Menu>(component_name, "A column of the children that have a button.")
            .field("width", &Menu::width, {.doc = "In pixels.", .min = 1, .max = longest_side})
            .field("row_height", &Menu::row_height, {.doc = "In pixels.", .min = 1, .max = longest_side})
            .field("rows", &Menu::rows,
                   {.doc = "The most rows to show; more scroll.", .min = 1, .max = most_rows})
            .field("selected", &Menu::selected, {.doc = "The row, from 0.", .min = 0})
            .field("move_sound", &Menu::move_sound,
                   {.doc = "Played when the selection moves.", .refers = "sound"})
            .field("choose_sound", &Menu::choose_sound,
                   {.doc = "Played when a row is chosen.", .refers = "sound"})
            .field("first_row", &Menu::first_row, {.min = 0, .internal = true})
            .field("held_ticks", &Menu::held_ticks, {.min = 0, .max = 1e6, .internal = true})
            .field("pointer", &Menu::pointer, {.internal = true}),
        offsetof(Menu, style), describe_widget());
}

Description Button::describe() {
    return tw::describe<Button>(component_name, "A row of its parent's menu.")
        .field("text", &Button::text, {.doc = "What the row says."})
        .field("variable", &Button::variable, {.doc = "A variable that the row changes."})
        .field("min", &Button::min, {.doc = "The variable's least value."})
        .field("max", &Button::max, {.doc = "Its greatest."})
        .field("step", &Button::step, {.doc = "How far left and right move it.", .min = 0})
        .field("enabled", &Button::enabled, {.doc = "Whether it can be chosen."});
}

Description Dialogue::describe() {
    return with_member(
        tw::describe<Dialogue>(component_name, "A box that types its text out, page by page.")
            .field("text", &Dialogue::text, {.doc = "A blank line starts a new page."})
            .field("speaker", &Dialogue::speaker, {.doc = "A name to show with it."})
            .field("portrait", &Dialogue::portrait,
                   {.doc = "A sprite to show beside it.", .refers = "sprite"})
            .field("speed", &Dialogue::speed, {.doc = "Characters a second; zero for all at once.", .min = 0})
            .field("lines", &Dialogue::lines, {.doc = "Lines on a page.", .min = 1, .max = most_rows})
            .field("page", &Dialogue::page, {.min = 0, .max = most_rows, .internal = true})
            .field("revealed", &Dialogue::revealed, {.min = 0, .max = 1e6, .internal = true}),
        offsetof(Dialogue, style), describe_widget());
}

Description TextField::describe() {
    return with_member(
        tw::describe<TextField>(component_name, "One line to type in.")
            .field("text", &TextField::text, {.doc = "What has been typed."})
            .field("placeholder", &TextField::placeholder, {.doc = "Shown while it is empty."})
            .field("variable", &TextField::variable, {.doc = "A variable that gets the confirmed text."})
            .field("width", &TextField::width, {.doc = "In pixels.", .min = 1, .max = longest_side})
            .field("max_length", &TextField::max_length,
                   {.doc = "In characters.", .min = 1, .max = sizeof(TextField::text)})
            .field("caret", &TextField::caret, {.min = 0, .internal = true}),
        offsetof(TextField, style), describe_widget());
}

Description Rule::describe() {
    return tw::describe<Rule>(component_name, "When something happens, does something.")
        .field("on", &Rule::on, {.doc = "A message to its subject, or to nobody.", .refers = "rule topic"})
        .field("pressed", &Rule::pressed, {.doc = "An action.", .refers = "action"})
        .field("becomes", &Rule::becomes, {.doc = "Its subject comes to have these flags."})
        .field("anyone", &Rule::anyone, {.doc = "Hears messages to any entity."})
        .field("once", &Rule::once, {.doc = "It fires only the first time."})
        .field("after", &Rule::after, {.doc = "Seconds after it was spawned; negative for never."})
        .field("when", &Rule::when, {.doc = "A variable that must be from at_least to at_most."})
        .field("at_least", &Rule::at_least, {.doc = "By default there is no least."})
        .field("at_most", &Rule::at_most, {.doc = "By default there is no most."})
        .field("reset_variables", &Rule::reset_variables,
               {.doc = "Puts the game's variables back as they began."})
        .field("set", &Rule::set, {.doc = "A variable that becomes the amount."})
        .field("add", &Rule::add, {.doc = "A variable that grows by the amount."})
        .field("amount", &Rule::amount, {.doc = "For set, add and send."})
        .field("sound", &Rule::sound, {.doc = "A sound to play.", .refers = "sound"})
        .field("particles", &Rule::particles, {.doc = "An emitter, for one burst.", .refers = "emitter"})
        .field("spawn", &Rule::spawn, {.doc = "A recipe to spawn.", .refers = "recipe"})
        .field("shake", &Rule::shake, {.doc = "Shakes the cameras by this many pixels.", .min = 0})
        .field("send", &Rule::send, {.doc = "A message to send to nobody."})
        .field("command", &Rule::command,
               {.doc = "What it does to the game.",
                .choices = {"none", "go_to", "push", "pop", "restart", "quit", "save", "load"}})
        .field("destroy", &Rule::destroy, {.doc = "Destroys its subject."})
        .field("scene", &Rule::scene, {.doc = "For go_to and push.", .refers = "scene"})
        .field("fade", &Rule::fade,
               {.doc = "Seconds that a change of scene takes.", .min = 0, .max = longest_fade})
        .field("time", &Rule::time, {.internal = true})
        .field("started", &Rule::started, {.internal = true})
        .field("had_flags", &Rule::had_flags, {.internal = true})
        .field("was_in_range", &Rule::was_in_range, {.internal = true})
        .field("fired", &Rule::fired, {.internal = true})
        .checked_by<detail::check_rule>();
}

}  // namespace tw
