// The calls of `DrawList` that set text.

#include "recorder.hpp"
#include "text/typesetter.hpp"

namespace tw {

void DrawList::text(std::string_view text, const TextOptions& options) {
    if (!typesetter_) typesetter_ = std::make_unique<detail::Typesetter>();
    if (auto drawn = typesetter_->draw(*this, text, options); !drawn) recorder_->report(drawn.error());
}

Vec2 DrawList::measure_text(std::string_view text, const TextOptions& options) {
    if (!typesetter_) typesetter_ = std::make_unique<detail::Typesetter>();
    const Result<Vec2> size = typesetter_->measure(text, options);
    if (!size) recorder_->report(size.error());
    return size.value_or(Vec2{});
}

}  // namespace tw
