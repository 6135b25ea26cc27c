#ifndef _WIN32

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <tuple>
#include <utility>

#include "core/base/fail.hpp"
#include "core/system/system_parts.hpp"

namespace warren {
namespace {

class Descriptor {
 public:
  Descriptor(const Path& path, int flags, mode_t mode = 0666)
      : handle_(::open(path.c_str(), flags | O_CLOEXEC, mode)) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() {
    const int cause = errno;
    if (handle_ >= 0) ::close(handle_);
    errno = cause;
  }
  [[nodiscard]] int get() const { return handle_; }
  [[nodiscard]] bool ok() const { return handle_ >= 0; }
  int release() { return std::exchange(handle_, -1); }

 private:
  int handle_;
};

bool write_all(int handle, std::string_view bytes) {
  while (!bytes.empty()) {
    const auto written = ::write(handle, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
  }
  return true;
}

bool fill(int handle, std::string_view bytes, const struct stat* old) {
  if (old != nullptr) {
    // Only root may give a file away, and some file systems have no modes; the save counts all the same.
    if (::fchown(handle, old->st_uid, old->st_gid) != 0)
      std::ignore = ::fchown(handle, static_cast<uid_t>(-1), old->st_gid);
    ::fchmod(handle, old->st_mode & 07777U);
  }
  return write_all(handle, bytes) && (::fsync(handle) == 0 || errno == EINVAL);
}

}  // namespace

Path full_path(const Path& path) {
  std::error_code error;
  const Path full = std::filesystem::absolute(path.empty() ? "." : path, error);
  if (error) return path;
  Path plain = full.lexically_normal();
  if (!std::filesystem::exists(full, error) || same_file(plain, full)) return plain;
  return std::filesystem::weakly_canonical(full, error);
}

std::string volume_of(const Path& /*path*/) {
  return {};
}

void write_file(const Path& path, std::string_view bytes) {
  struct stat old{};
  const bool exists = ::stat(path.c_str(), &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) {
    // A pipe or a device cannot be swapped.
    const Descriptor device(path, O_WRONLY);
    if (!device.ok() || !write_all(device.get(), bytes)) fail_to("write", path);
    return;
  }
  if (exists && ::faccessat(AT_FDCWD, path.c_str(), W_OK, AT_EACCESS) != 0) fail_to("write", path);
  const Path target = link_target(path);
  for (int serial = 0;; ++serial) {
    const Path aside = target.parent_path() / fmt::format(".warren-{}-{}.tmp", ::getpid(), serial);
    Descriptor file(aside, O_WRONLY | O_CREAT | O_EXCL, exists ? 0600 : 0666);
    if (!file.ok() && errno == EEXIST) continue;
    if (!file.ok()) fail_to("write", path);
    if (!fill(file.get(), bytes, exists ? &old : nullptr) || ::close(file.release()) != 0 ||
        ::rename(aside.c_str(), target.c_str()) != 0) {
      const int cause = errno;
      ::unlink(aside.c_str());
      fail_to("write", path, cause);
    }
    if (const Descriptor folder(target.parent_path() / ".", O_RDONLY); folder.ok()) ::fsync(folder.get());
    return;
  }
}

}  // namespace warren

#endif
