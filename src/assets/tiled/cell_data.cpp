#include "tiled/cell_data.hpp"

#include <zstd.h>
#include <zstd_errors.h>
#define ZLIB_CONST
#include <zlib.h>

#include <array>
#include <bit>
#include <cstring>
#include <limits>

namespace tw::detail {
namespace {

/// The most bytes that one compressed byte can stand for.
constexpr std::size_t best_deflate_ratio = 1032;
constexpr std::size_t best_zstd_ratio = 32768;

bool is_space(char character) {
    return character == '\n' || character == ' ' || character == '\r' || character == '\t';
}

std::unexpected<Error> too_many_cells(std::size_t count) {
    return fail(ErrorCode::bad_data, "the data holds more than the {} cells that its size calls for", count);
}

/// Reads a number of up to seven digits and its comma from eight bytes, with no branch on its length, which
/// is what a processor cannot predict in a map. Gives how many bytes that was, or zero for anything else.
int read_short_cell(const char* text, Cell& cell) {
    constexpr std::uint64_t each_byte = 0x0101010101010101;
    std::uint64_t word = 0;
    std::memcpy(&word, text, sizeof word);
    word ^= each_byte * '0';
    const std::uint64_t above_nine = ((word + each_byte * (0x7f - 9)) | word) & each_byte * 0x80;
    const int digits = std::countr_zero(above_nine) / 8;
    if (digits == 0 || digits == sizeof word || text[digits] != ',') return 0;

    // Joins neighbouring digits into pairs, those into fours, and those into the number.
    word <<= 8 * (sizeof word - digits);
    word = (word * 10 + (word >> 8)) & 0x00ff00ff00ff00ff;
    word = (word * 100 + (word >> 16)) & 0x0000ffff0000ffff;
    cell.bits = static_cast<std::uint32_t>(word * 10000 + (word >> 32));
    return digits + 1;
}

/// Each gives how many bytes it wrote.
Result<std::size_t> inflate_into(std::span<Cell> cells, std::string_view packed) {
    constexpr int zlib_or_gzip = MAX_WBITS + 32;
    z_stream stream{.next_in = reinterpret_cast<const Bytef*>(packed.data()),
                    .avail_in = static_cast<uInt>(packed.size()),
                    .next_out = reinterpret_cast<Bytef*>(cells.data()),
                    .avail_out = static_cast<uInt>(cells.size_bytes())};
    if (inflateInit2(&stream, zlib_or_gzip) != Z_OK) return fail(ErrorCode::io, "cannot start zlib");
    const int status = inflate(&stream, Z_FINISH);
    const char* const cause = stream.msg ? stream.msg : "it is cut short";
    inflateEnd(&stream);
    if (status == Z_STREAM_END) return stream.total_out;
    if (status == Z_BUF_ERROR && stream.avail_in > 0) return too_many_cells(cells.size());
    return fail(ErrorCode::bad_data, "the compressed data is damaged: {}", cause);
}

Result<std::size_t> unzstd_into(std::span<Cell> cells, std::string_view packed) {
    const std::size_t size = ZSTD_decompress(cells.data(), cells.size_bytes(), packed.data(), packed.size());
    if (!ZSTD_isError(size)) return size;
    if (ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall) return too_many_cells(cells.size());
    return fail(ErrorCode::bad_data, "the compressed data is damaged: {}", ZSTD_getErrorName(size));
}

}  // namespace

Error wrong_cell_count(std::size_t found, std::size_t count) {
    return make_error(ErrorCode::bad_data, "the data holds {} cells, but its size calls for {}", found,
                      count);
}

Result<std::vector<Cell>> cells_from_csv(std::string_view text, std::size_t count) {
    constexpr std::ptrdiff_t most_digits = 10;
    std::vector<Cell> cells(std::min(count, text.size() / 2 + 1));
    std::size_t found = 0;
    const char* at = text.data();
    const char* const end = at + text.size();
    while (true) {
        while (end - at >= std::ptrdiff_t{sizeof(std::uint64_t)} && found < cells.size()) {
            const int length = read_short_cell(at, cells[found]);
            if (length == 0) break;
            at += length;
            ++found;
        }
        while (at != end && is_space(*at)) ++at;
        if (at == end) break;

        const char* const first = at;
        std::uint64_t number = 0;
        for (; at != end && *at >= '0' && *at <= '9'; ++at) number = number * 10 + (*at - '0');
        const std::ptrdiff_t digits = at - first;
        while (at != end && is_space(*at)) ++at;
        if (digits == 0 || digits > most_digits || number > std::numeric_limits<std::uint32_t>::max() ||
            (at != end && *at != ',')) {
            return fail(ErrorCode::bad_data, "cell {} of the data is not a tile's number followed by a comma",
                        found + 1);
        }
        if (at != end) ++at;
        if (found < cells.size()) cells[found].bits = static_cast<std::uint32_t>(number);
        ++found;
    }
    if (found != count) return fail(wrong_cell_count(found, count));
    return cells;
}

Result<std::string> decode_base64(std::string_view text) {
    // No library for this is packaged by both Debian 13 and conda-forge.
    static constexpr auto sixes = [] {
        constexpr std::string_view digits =
            "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
        std::array<int, 256> table;
        for (int code = 0; code < 256; ++code)
            table[code] = static_cast<int>(digits.find(static_cast<char>(code)));
        return table;
    }();
    text = text.substr(0, text.find_last_not_of("= \t\r\n") + 1);
    std::string bytes(text.size() * 3 / 4, '\0');
    char* out = bytes.data();
    std::uint32_t bits = 0;
    int count = 0;
    for (const char character : text) {
        const int six = sixes[static_cast<unsigned char>(character)];
        if (six < 0 && is_space(character)) continue;
        if (six < 0) return fail(ErrorCode::bad_data, "the data is not valid base64");
        bits = bits << 6 | six;
        count += 6;
        if (count < 8) continue;
        count -= 8;
        *out++ = static_cast<char>(bits >> count);
    }
    bytes.resize(out - bytes.data());
    return bytes;
}

Result<std::vector<Cell>> cells_from_base64(std::string_view text, Compression compression,
                                            std::size_t count) {
    TW_LET(bytes, decode_base64(text));
    const std::size_t size = count * sizeof(Cell);
    if (compression == Compression::none) {
        if (bytes.size() != size) return fail(wrong_cell_count(bytes.size() / sizeof(Cell), count));
        std::vector<Cell> cells(count);
        bytes.copy(reinterpret_cast<char*>(cells.data()), size);
        return cells;
    }

    const bool zstd = compression == Compression::zstd;
    if (size > bytes.size() * (zstd ? best_zstd_ratio : best_deflate_ratio)) {
        return fail(ErrorCode::bad_data, "the data is too short for the {} cells that its size calls for",
                    count);
    }
    std::vector<Cell> cells(count);
    TW_LET(written, zstd ? unzstd_into(cells, bytes) : inflate_into(cells, bytes));
    if (written != size) return fail(wrong_cell_count(written / sizeof(Cell), count));
    return cells;
}

}  // namespace tw::detail
