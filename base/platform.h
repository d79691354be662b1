// All that Linux and WebAssembly do differently. platform/ has a file for each.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>

namespace plybase {

// What this process can still take: the least that the machine, its container and its limits allow.
std::uint64_t available_memory();
// The cores that this process may run on.
int available_cores();
// Up to `wanted`, and at least 1: as many as the limits on address space leave room for.
int threads_within_address_space(int wanted);

// Zeroed, aligned to a cache line, and where the system can, untouched until used. Throws
// std::bad_alloc.
void* allocate_pages(std::size_t bytes);
// Whether it has given back all but the first `kept` bytes.
bool shrink_pages(void* pages, std::size_t bytes, std::size_t kept);
void free_pages(void* pages, std::size_t bytes);

// Starts writing a file's changes to the disk.
void start_writeback(int descriptor);
// As rename(), but it fails with EEXIST if the target is there, or with EINVAL if it cannot tell.
int rename_without_replacing(const char* from, const char* to);

// The program or the shared library that holds this code.
struct OwnFile {
  std::filesystem::path path;
  bool is_program = true;
};
OwnFile own_file();
// Before a shipped file is opened. Throws SystemError where it has yet to be fetched.
void require_shipped_file(const std::filesystem::path& path);

// The whole text, as std::from_chars reads it.
std::optional<double> double_of(std::string_view text);

}  // namespace plybase
