// Painters, which add to a draw list, and screens, which own one.
#include <tickwork/render/cpu_renderer.hpp>
#include <tickwork/render/draw_list.hpp>
#include <tickwork/world/drawing.hpp>

#include "assets.hpp"
#include "pixels.hpp"

namespace tw::python {
namespace {

using Points = Numbers<const double, -1, 2>;

/// Adds to a list in the style that it was last given.
struct Painter {
    /// Raises once the list is out of reach.
    [[nodiscard]] DrawList* operator->() const {
        core->check_thread();
        if (list != nullptr) return list;
        raise({ErrorCode::invalid_state, "a painter can only be used inside the callback that was given it"});
    }

    /// Keeps an asset until the frame has been rendered.
    template <class T>
    [[nodiscard]] const T& borrow(const std::shared_ptr<const T>& asset) const {
        std::ignore = operator->();
        if (core->borrowed.empty() || core->borrowed.back() != asset) core->borrowed.push_back(asset);
        return *asset;
    }

    /// Options of any kind, in the present style.
    template <class Options>
    [[nodiscard]] Options styled(Options options = {}) const {
        if constexpr (requires { options.tint; }) options.tint = style.color;
        options.opacity = style.opacity;
        options.blend = style.blend;
        options.sampling = sampling;
        options.layer = style.layer;
        options.sort_y = style.sort_y;
        return options;
    }

    std::shared_ptr<Core> core;
    DrawList* list = nullptr;
    ShapeOptions style;
    Sampling sampling = Sampling::nearest;
};

/// A list and a renderer of its own.
struct Screen : Painter {
    Screen(const ContextRef& context, Vec2i size, int threads, int max_commands, int max_vertices)
        : Painter{context.core},
          options{size, threads, {.max_commands = max_commands, .max_vertices = max_vertices}},
          own_list(options.limits) {
        take(Image::check_size(size.x, size.y));
        own_list.begin(size);
        take(own_list.status());
        list = &own_list;
    }

    void begin(Color background) {
        (*this)->begin(options.size, background);
        core->borrowed.clear();
    }

    Result<> render() {
        if (!renderer) {
            TW_LET(made, CpuRenderer::create(options));
            renderer = std::move(made);
        }
        return renderer->render(own_list);
    }

    RendererOptions options;
    DrawList own_list;
    std::unique_ptr<CpuRenderer> renderer;
};

void set_style(Painter& self, Color color, double stroke, double opacity, std::string_view blend, bool smooth,
               int layer, double sort_y) {
    self.style = {color,   stroke,
                  opacity, choose<Blend>("blend", blend, {"alpha", "add", "multiply", "screen"}),
                  layer,   sort_y};
    self.sampling = smooth ? Sampling::smooth : Sampling::nearest;
}

void draw_image(const Painter& self, const ImageRef& image, Vec2 position, Recti source, Vec2 pivot,
                Vec2 scale, double angle, bool flip_x, bool flip_y) {
    self->sprite(self.borrow(image.image),
                 self.styled(SpriteOptions{position, source, pivot, scale, angle, flip_x, flip_y}));
}

void draw_images(const Painter& self, const ImageRef& image, const Points& positions,
                 const Numbers<const std::int32_t, -1, 4>& sources, const Points& scales,
                 const Numbers<const double, -1>& angles, const Numbers<const std::uint8_t, -1, 4>& tints,
                 const Numbers<const double, -1>& sort_ys, Recti source, Vec2 pivot) {
    const SpriteArrays arrays{rows_of<Vec2>(positions), rows_of<Recti>(sources), rows_of<Vec2>(scales),
                              rows_of<double>(angles),  rows_of<Color>(tints),   rows_of<double>(sort_ys)};
    self->sprites(self.borrow(image.image), arrays,
                  self.styled(SpriteOptions{.source = source, .pivot = pivot}));
}

void draw_nine_slice(const Painter& self, const ImageRef& image, Rect area, Recti source, int left, int top,
                     int right, int bottom) {
    self->nine_slice(self.borrow(image.image), area,
                     self.styled(NineSliceOptions{source, {left, top, right, bottom}}));
}

void draw_mesh(const Painter& self, const ImageRef* image, const Points& positions, const Points& texels,
               const Numbers<const std::uint8_t, -1, 4>& colors,
               const Numbers<const std::uint32_t, -1>& indices) {
    const std::size_t count = positions.shape(0);
    if (texels.shape(0) != count || colors.shape(0) != count)
        throw nb::value_error("the arrays differ in length");
    std::vector<MeshVertex> vertices(count);
    for (std::size_t at = 0; at < count; ++at) {
        vertices[at] = {rows_of<Vec2>(positions)[at], rows_of<Vec2>(texels)[at], rows_of<Color>(colors)[at]};
    }
    self->mesh(image != nullptr ? &self.borrow(image->image) : nullptr, vertices,
               rows_of<std::uint32_t>(indices), self.styled<MeshOptions>());
}

void draw_scanlines(const Painter& self, const ImageRef& image, Recti area, const Points& starts,
                    const Points& steps, bool wrap) {
    if (steps.shape(0) != starts.shape(0)) throw nb::value_error("the arrays differ in length");
    std::vector<Scanline> rows(starts.shape(0));
    for (std::size_t at = 0; at < rows.size(); ++at) {
        rows[at] = {rows_of<Vec2>(starts)[at], rows_of<Vec2>(steps)[at], self.style.color};
    }
    self->scanlines(self.borrow(image.image), area, rows, self.styled(ScanlineOptions{.wrap = wrap}));
}

void draw_map(const Painter& self, MapRef& map, Vec2 position, double seconds) {
    if (!map.painter) map.painter = std::make_shared<const MapPainter>(map.map);
    self.borrow(map.painter)
        .draw(*self.list, {.position = position, .seconds = seconds, .layer = self.style.layer});
}

void draw_text(const Painter& self, std::string_view text, Vec2 position, const FontRef& font, double size,
               double wrap, double line_spacing, std::string_view align, std::string_view vertical_align,
               Color outline, Color shadow, int reveal) {
    self->text(text, {.position = position,
                      .font = &self.borrow(font.font),
                      .size = size,
                      .wrap = wrap,
                      .align = choose<TextAlign>("align", align, {"left", "center", "right"}),
                      .vertical_align = choose<VerticalAlign>("vertical_align", vertical_align,
                                                              {"top", "middle", "bottom"}),
                      .line_spacing = line_spacing,
                      .color = self.style.color,
                      .outline = outline,
                      .shadow = shadow,
                      .opacity = self.style.opacity,
                      .reveal = reveal,
                      .layer = self.style.layer,
                      .sort_y = self.style.sort_y});
}

Vec2 measure(const Painter& self, std::string_view text, const FontRef& font, double size, double wrap,
             double line_spacing) {
    return self->measure_text(
        text, {.font = &self.borrow(font.font), .size = size, .wrap = wrap, .line_spacing = line_spacing});
}

/// Moves, turns and scales what follows, and perhaps clips it.
void change_view(const Painter& self, Vec2 position, double angle, Vec2 scale, bool clips, Recti clip) {
    self->set_view(self->view() * Affine::from(position, angle, scale));
    if (clips) self->set_clip(clip);
}

/// What `ViewScope` keeps, for a `with` block that may outlive the list.
struct SavedView {
    Affine view;
    Recti clip;
};

void draw_world_on(const WorldRef& self, Screen& screen, Vec2 center, double zoom, Color background,
                   const PixelArray& out) {
    if (screen.core != self.core) throw nb::value_error("the screen is of another world");
    if (self->busy() || self.core->in_call())
        raise({ErrorCode::invalid_state, "a world cannot be drawn inside a tick or a callback"});
    screen.begin(background);
    self.core->run([&]() -> Result<> {
        const Entities::Deferral busy(*self.world);
        const Vec2 middle = screen.options.size.as<double>() / 2;
        screen.own_list.set_view(Affine::from(middle - center * zoom, 0, {zoom, zoom}));
        draw_world(*self.world, screen.own_list, {.center = center});
        TW_TRY(self.world->take_error());
        TW_TRY(screen.render());
        return copy_pixels(screen.renderer->frame(), out);
    });
}

void read_screen(Screen& self, const PixelArray& out) {
    self.core->run(
        [&] { return self.render().and_then([&] { return copy_pixels(self.renderer->frame(), out); }); });
}

void bind_painter(nb::module_& module) {
    const nb::class_<SavedView> saved_view(module, "SavedView");
    nb::class_<Painter>(module, "Painter")
        .def("style", set_style)
        .def("size", [](const Painter& self) { return self->size(); })
        .def("barrier", [](const Painter& self) { self->barrier(); })
        .def("save_view", [](const Painter& self) { return SavedView{self->view(), self->clip()}; })
        .def("restore_view",
             [](const Painter& self, const SavedView& saved) {
                 self->set_view(saved.view);
                 self->set_clip(saved.clip);
             })
        .def("change_view", change_view)
        .def("point", [](const Painter& self, Vec2 position) { self->point(position, self.style); })
        .def("line", [](const Painter& self, Vec2 from, Vec2 to) { self->line(from, to, self.style); })
        .def("polyline", [](const Painter& self,
                            const Points& points) { self->polyline(rows_of<Vec2>(points), self.style); })
        .def("polygon", [](const Painter& self,
                           const Points& points) { self->polygon(rows_of<Vec2>(points), self.style); })
        .def("rectangle", [](const Painter& self, Rect area) { self->rectangle(area, self.style); })
        .def("circle", [](const Painter& self, Vec2 center,
                          double radius) { self->circle(center, radius, self.style); })
        .def("image", draw_image)
        .def("images", draw_images)
        .def("nine_slice", draw_nine_slice)
        .def("mesh", draw_mesh, nb::arg("image").none(), nb::arg("positions"), nb::arg("texels"),
             nb::arg("colors"), nb::arg("indices"))
        .def("scanlines", draw_scanlines)
        .def("map", draw_map)
        .def("text", draw_text)
        .def("measure", measure);
}

}  // namespace

Result<> copy_pixels(ImageView image, const PixelArray& out) {
    const std::size_t channels = out.shape(2);
    if (!std::cmp_equal(out.shape(0), image.height) || !std::cmp_equal(out.shape(1), image.width) ||
        (channels != 3 && channels != 4)) {
        return fail(ErrorCode::invalid_argument,
                    "the array must have the shape ({0}, {1}, 3) or ({0}, {1}, 4)", image.height,
                    image.width);
    }
    (channels == 3 ? copy_rgb : copy_rgba)(image, out.data());
    return {};
}

void paint(const Callback& callback, DrawList& list, const World& world, Entity entity) {
    const Locked locked;
    const nb::object object = nb::cast(Painter{callback.core().shared_from_this(), &list});
    const auto expire = [](Painter* painter) { painter->list = nullptr; };
    const std::unique_ptr<Painter, decltype(expire)> lease(nb::inst_ptr<Painter>(object));
    callback(address_of(world), id_of(world, entity), object);
}

void bind_drawing(nb::module_& module, nb::class_<WorldRef>& world) {
    bind_painter(module);
    nb::class_<Screen, Painter>(module, "Screen")
        .def(nb::init<const ContextRef&, Vec2i, int, int, int>())
        .def("begin", &Screen::begin)
        .def("render", [](Screen& self) { self.core->run([&] { return self.render(); }); })
        .def("read", read_screen)
        .def("draw_on",
             [](Screen& self, const CanvasRef& target) { take(target.canvas->draw(*self.operator->())); });
    world.def("draw", draw_world_on);
}

}  // namespace tw::python
