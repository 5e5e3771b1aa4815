// Reads sound specs: a file with options, a patch, or a tune.
#include <tickwork/audio/sound.hpp>
#include <tickwork/core/fields.hpp>
#include <tickwork/core/problems.hpp>
#include <tickwork/core/value.hpp>
#include <tickwork/core/vocabulary.hpp>

namespace tw {
namespace {

using FileReader = FunctionRef<Result<std::string>(std::string_view)>;

class SoundSpecReader {
public:
    SoundSpecReader(const Value& spec, std::string_view file) : spec_(spec), file_(file) {}

    Result<Sound> read(FileReader read_file) {
        if (expect(spec_.object(), "a sound", "an object", spec_)) read_members();
        if (const Value* tracks = spec_.find("tracks")) read_tracks(*tracks);
        if (const Value* notes = spec_.find("notes")) tune_.tracks.push_back({patch_, read_notes(*notes)});
        TW_TRY(problems_.result());
        auto sound = build(read_file);
        if (!sound) return fail(std::move(sound).error().at_line(file_, spec_.line));
        return sound;
    }

private:
    Result<Sound> build(FileReader read_file) const {
        if (const std::string* path = spec_["file"].text()) {
            TW_LET(bytes, read_file(*path));
            auto sound = Sound::decode(std::move(bytes), {}, options_);
            if (!sound) return fail(sound.error().code(), "'{}': {}", *path, sound.error().what());
            return sound;
        }
        return is_tune() ? Sound::from_tune(tune_, options_) : Sound::from_patch(patch_, options_);
    }

    bool is_tune() const { return spec_.find("notes") || spec_.find("tracks"); }

    void read_members() {
        for (const auto& [key, value] : spec_.members()) {
            if (write(SoundOptions::describe(), &options_, key, value)) continue;
            if (key == "file") {
                expect(value.text(), "'file'", "a path", value);
            } else if (key == "tempo") {
                expect(value.number().has_value(), "'tempo'", "a number", value);
                tune_.tempo = value.number().value_or(0);
                if (!is_tune())
                    report(make_error(ErrorCode::invalid_argument, "'tempo' needs 'notes' or 'tracks'"),
                           value);
            } else if (key != "notes" && key != "tracks" && !write_patch(patch_, key, value)) {
                report_unknown(key, value, {"file", "tempo", "notes", "tracks"}, &SoundOptions::describe());
            } else if (spec_.find("file")) {
                report(make_error(ErrorCode::invalid_argument,
                                  "'{}' is for the synth, so it cannot go with 'file'", key),
                       value);
            }
        }
    }

    /// Each track starts from the patch fields at the top of the spec.
    void read_tracks(const Value& tracks) {
        expect(tracks.list(), "'tracks'", "a list", tracks);
        for (const Value& track : tracks.items()) {
            if (!expect(track.find("notes"), "a track", "an object with 'notes'", track)) continue;
            SynthPatch patch = patch_;
            for (const auto& [key, value] : track.members()) {
                if (key != "notes" && !write_patch(patch, key, value))
                    report_unknown(key, value, {"notes"}, nullptr);
            }
            tune_.tracks.push_back({patch, read_notes(track["notes"])});
        }
    }

    /// A list of strings is one string written over several lines.
    std::string read_notes(const Value& notes) {
        const auto lines = notes.list() ? notes.items() : std::span(&notes, 1);
        std::string joined;
        for (const Value& line : lines) {
            if (expect(line.text(), "'notes'", "text or a list of texts", line)) joined += *line.text() + ' ';
        }
        // Past the limit the tune is refused, and reading on would only cost time.
        if (note_count_ > max_tune_notes) return joined;
        const auto phrase = parse_notes(joined);
        if (phrase) {
            note_count_ += phrase->notes.size();
        } else {
            report(phrase.error(), notes);
            if (phrase.error().code() == ErrorCode::limit) note_count_ += max_tune_notes + 1;
        }
        return joined;
    }

    bool write_patch(SynthPatch& patch, std::string_view key, const Value& value) {
        if (is_tune() && (key == "frequency" || key == "length")) {
            report(make_error(ErrorCode::invalid_argument, "'{}' has no effect in a tune, whose notes set it",
                              key),
                   value);
        }
        return write(SynthPatch::describe(), &patch, key, value);
    }

    /// False if the description has no such field.
    bool write(const Description& description, void* object, std::string_view key, const Value& value) {
        const Field* field = description.find(key);
        if (!field) return false;
        if (auto written = write_field(*field, object, value, vocabulary_); !written)
            report(written.error(), value);
        return true;
    }

    void report_unknown(std::string_view key, const Value& value, std::vector<std::string> keys,
                        const Description* further) {
        for (const Description* description : {&SynthPatch::describe(), further}) {
            if (!description) continue;
            for (const Field& field : description->fields) keys.push_back(field.name);
        }
        report(unknown_name("key", key, keys), value);
    }

    bool expect(bool holds, std::string_view what, std::string_view wanted, const Value& value) {
        if (!holds) {
            report(make_error(ErrorCode::invalid_argument, "{} must be {}, not {}", what, wanted,
                              value.summary()),
                   value);
        }
        return holds;
    }

    void report(Error error, const Value& value) {
        problems_.add(std::move(error).at_line(file_, value.line));
    }

    const Value& spec_;
    std::string_view file_;
    Vocabulary vocabulary_;
    Problems problems_;
    SoundOptions options_;
    SynthPatch patch_;
    Tune tune_;
    std::size_t note_count_ = 0;
};

}  // namespace

Result<Sound> Sound::from_spec(const Value& spec, std::string_view file, FileReader read) {
    return SoundSpecReader(spec, file).read(read);
}

}  // namespace tw
