#pragma once

#include "formats/format.h"
#include "formats/xlink/names.h"
#include "formats/xlink/store.h"

namespace lw::xlink {

// XLink databases. All that are open share one store, so that comparing them compares integers.
class DatabaseFormat final : public lw::Format {
 public:
  DatabaseFormat();

  bool recognises(ByteView start) const override;
  TextKind recognisesText(std::string_view start) const override;
  std::string kindOf(ByteView bare) const override;
  std::string_view extensionOf(std::string_view kind) const override;
  bool agree(const Variant& one, const Variant& other) const override;
  bool suits(const Variant& variant, const Edition& edition) const override;
  ModelPtr read(std::string name, Bytes bare) const override;
  ModelPtr parse(TextFile file, const Target& target) const override;
  LineCode codeOf(std::string_view line) const override;

  Store& store() const { return store_; }

  // Names for users that files hold only by hash, one to a line. Gives their number.
  size_t addNames(std::string_view text) { return names_.add(text); }
  void applyNames(std::span<User> users, Encoding encoding) const;

 private:
  mutable Store store_;
  NameList names_;
};

}  // namespace lw::xlink
