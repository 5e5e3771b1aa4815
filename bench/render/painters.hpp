#pragma once

#include "scene.hpp"

#include <tickwork/render/renderer.hpp>

#include <memory>
#include <string>

namespace tw::bench {

/// One way to draw a scene, which it borrows. Whatever can be prepared once is, in its constructor.
class Painter {
public:
    explicit Painter(std::string name) : name_(std::move(name)) {}
    Painter(const Painter&) = delete;
    Painter& operator=(const Painter&) = delete;
    virtual ~Painter() = default;

    [[nodiscard]] const std::string& name() const { return name_; }
    virtual void draw(int frame) = 0;
    /// Their alpha means nothing.
    [[nodiscard]] virtual ImageView pixels() const = 0;

private:
    std::string name_;
};

[[nodiscard]] std::unique_ptr<Painter> tickwork_painter(const Scene& scene, int threads);
[[nodiscard]] std::unique_ptr<Painter> tickwork_painter(const Scene& scene,
                                                        std::unique_ptr<Renderer> renderer);
/// Null unless there is a real GPU.
[[nodiscard]] std::unique_ptr<Painter> gpu_painter(const Scene& scene);
/// It can fade a sprite, but not colour one.
[[nodiscard]] std::unique_ptr<Painter> pixman_painter(const Scene& scene);
/// Each of SDL's ways that can draw the scene.
[[nodiscard]] std::vector<std::unique_ptr<Painter>> sdl_painters(const Scene& scene);

}  // namespace tw::bench
