#pragma once

#include <tickwork/game/game.hpp>

#include <memory>

namespace tw::detail {

/// What the specs of one kind compile to, by name. A name's first use compiles it.
template <class T>
class SpecCache {
public:
    using Compile = Result<T> (*)(const Document&, Vocabulary&);

    SpecCache(Assets& assets, std::string_view kind, Compile compile)
        : assets_(assets), kind_(kind), compile_(compile), entries_(kind_) {}

    /// Makes a cache that checks names of its kind, loads all its specs when the game starts, and follows
    /// their files as they are saved.
    [[nodiscard]] static std::shared_ptr<SpecCache> add_to(Game& game, std::string_view kind,
                                                           Compile compile) {
        Assets& assets = game.context().assets;
        auto cache = std::make_shared<SpecCache>(assets, kind, compile);
        assets.add_kind(kind);
        assets.vocabulary().set_resolver(kind, [cache](std::string_view name) {
            return cache->load(name).transform([&](const T*) { return Name(name); });
        });
        game.on_start([cache] { return cache->load_all(); });
        game.on_frame([cache, seen = assets.generation()](Game& running) mutable {
            const Context& context = running.context();
            if (std::exchange(seen, context.assets.generation()) == context.assets.generation()) return;
            if (auto loaded = cache->load_all(); !loaded)
                context.log.write(LogLevel::error, "{}", loaded.error().text());
        });
        return cache;
    }

    /// A spec that is broken leaves its last good version in place.
    [[nodiscard]] Result<const T*> load(std::string_view name) {
        TW_LET(document, assets_.load_document(kind_, name));
        if (const Entry* const known = entries_.find(name); !known || known->source != document) {
            TW_LET(compiled, compile_(*document, assets_.vocabulary()));
            TW_TRY(entries_.set(name, {document, std::move(compiled)}));
        }
        return find(name);
    }

    /// Like `load`, for a name that may have come from a literal in code.
    [[nodiscard]] Result<const T*> require(Name name) {
        if (const T* const known = find(name)) return known;
        const std::string text(assets_.vocabulary().text(name));
        if (text.empty()) return fail(ErrorCode::not_found, "code names an unknown {}", kind_);
        return load(text);
    }

    [[nodiscard]] const T* find(Name name) const {
        const Entry* const entry = entries_.find(name);
        return entry ? &entry->value : nullptr;
    }

private:
    struct Entry {
        std::shared_ptr<const Document> source;
        T value;
    };

    [[nodiscard]] Result<> load_all() {
        Problems problems;
        for (const std::string& name : assets_.documents(kind_).names()) problems.check(load(name));
        return problems.result();
    }

    Assets& assets_;
    std::string kind_;
    Compile compile_;
    Registry<Entry> entries_;
};

}  // namespace tw::detail
