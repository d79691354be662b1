// What a device throws. They stand apart so that nvcc need not read the formatting library.
#pragma once

namespace plybase {

[[noreturn]] void throw_no_device(const char* cause);
[[noreturn]] void throw_device_full();
[[noreturn]] void throw_device_failure(const char* cause);

}  // namespace plybase
