#pragma once

// The formats of a project, and the one place that decides what kind of file something is.

#include "base/spelling.h"
#include "formats/format.h"
#include "vfs/vfs.h"

namespace lw {

struct Identity {
  enum class Form : uint8_t { Binary, Text, Patch };

  const Format* format = nullptr;  // null for a binary that none knows
  Form form = Form::Binary;
};

class Catalogue {
 public:
  explicit Catalogue(Vfs& vfs);

  Vfs& vfs() const { return *vfs_; }
  Format& archives() const { return *archives_; }

  // For what only one format can do.
  template <typename Wanted>
  Wanted& get() const {
    for (const std::unique_ptr<Format>& format : formats_) {
      if (auto* found = dynamic_cast<Wanted*>(format.get())) return *found;
    }
    throw Error("this format is not in the list");
  }

  // Each gives null if there is none.
  const Format* ofBinary(ByteView start) const;
  const Format* ofName(std::string_view name) const;  // of a binary, compressed or not
  Identity ofText(std::string_view name, ByteView start) const;

  // What a file is. A text that does not show is taken for `expected`, or else as its name says.
  Identity identify(const File& file, const Format* expected = nullptr) const;

  // What follows "it is": "an archive".
  std::string describe(ByteView bare) const;

  // Takes the file's bytes. Throws InvalidFile unless they are a binary of `format`.
  ModelPtr read(File& file, const Format& format) const;

  // Null for a binary that no format knows.
  ModelPtr readAny(File& file) const;

  // Throws InvalidFile unless it is text. `what` starts the message: "a patch".
  TextFile readText(File file, std::string_view what) const;

 private:
  Vfs* vfs_;
  std::vector<std::unique_ptr<Format>> formats_;
  Format* archives_;
};

// Whether a name ends in ".txt", ".yml" or ".yaml", and the name without that.
bool hasTextName(std::string_view name);
std::string_view withoutTextEnding(std::string_view name);

// "NAME.patch.yml" and the like give NAME.
std::optional<std::string_view> patchedName(std::string_view name);
std::string patchEndingOf(const Format& format);

}  // namespace lw
