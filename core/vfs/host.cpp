#include "vfs/host.h"

namespace lw {
namespace {

[[noreturn]] void noSuchFile() { throw Error("there is no such file"); }

}  // namespace

Host::Kind Host::kindOf(const std::string& /*path*/) { return Kind::Absent; }

uint64_t Host::sizeOf(const std::string& /*path*/) { noSuchFile(); }

Bytes Host::read(const std::string& /*path*/, uint64_t /*offset*/, size_t /*most*/) {
  noSuchFile();
}

std::vector<Host::Entry> Host::list(const std::string& /*folder*/) { noSuchFile(); }

std::string Host::resolve(const std::string& path) { return path; }

bool Host::isSpeltAs(const std::string& /*folder*/, std::string_view /*below*/) { return true; }

std::unique_ptr<Batch> Host::beginBatch() { throw Error("no files can be written here"); }

}  // namespace lw
