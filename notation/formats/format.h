// The forms that an entry can have, other than a plain board and a table's row. To add one, write
// its file in this folder, declare it below, and list it in format.cpp.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "notation/record.h"

namespace plybase {

struct Dialect;

// Gets an entry's text again each time that it has grown by a line, and gives the entry's length
// once that is known. It keeps its place, so that it reads each byte once.
using EndFinder = std::function<std::optional<std::size_t>(std::string_view text)>;
// Gives so many bytes of a binary file, or fewer at its end.
using ByteSource = std::function<std::string(std::size_t count)>;
// Gives the bytes of the next entry, or nothing after the last. Throws InputError.
using ByteCutter = std::function<std::optional<std::string>(const ByteSource&)>;

struct Format {
  // Whether an entry that begins so has this format. It gets at least the first line.
  bool (*detect)(std::string_view text) = nullptr;
  // In a file. If it is null or gives nothing, the entry is a line like any other.
  EndFinder (*find_end)(std::string_view first_line) = nullptr;
  // Throws InputError. If it is null, the entry is a board.
  Record (*parse)(std::string_view text, const Dialect& dialect) = nullptr;
  // Only a binary format has it. Then `detect` gets a file's first byte, which no text may have.
  ByteCutter (*cut_bytes)() = nullptr;
  // It has columns of its own, and is never a table's row.
  bool stands_among_rows = false;
  // It could also be the last line of an entry above it.
  bool (*needs_gap_above)(std::string_view first_line) = nullptr;
};

Format json_format();
Format sgf_format();
Format ggf_format();
Format pgn_format();
Format array_format();
Format printed_board_format();
Format transcript_format();
Format wthor_format();

// Both are null for anything else.
const Format* text_format_of(std::string_view text);
const Format* binary_format_of(std::string_view first_byte);

// Three backticks or tildes, and perhaps the name of a language.
bool is_markdown_fence(std::string_view line);

// Takes apart what stands in the board's place, if it has a format. Throws InputError.
void unwrap(Record& record, const Dialect& dialect);

}  // namespace plybase
