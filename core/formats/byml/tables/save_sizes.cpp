// A save file is a header, a table with 8 bytes for each flag and for each type, and then the
// values that do not fit in the table. Its "offset" is where those start.

#include "formats/byml/tables/save_sizes.h"

#include <algorithm>
#include <array>

#include "base/error.h"

namespace lw::byml {
namespace {

constexpr uint64_t kSaveEntrySize = 8;
// Of a file without flags. The total of all flags counts two entries less.
constexpr uint64_t kEmptySaveSize = 320;
constexpr uint64_t kEmptyTotalSize = 304;
constexpr uint64_t kLargestSave = 0x7FFFFFFF;

constexpr auto kFlagSizes =
    std::to_array<std::pair<std::string_view, uint64_t>>({{"Bool", 4},
                                                          {"Int", 4},
                                                          {"UInt", 4},
                                                          {"Float", 4},
                                                          {"Enum", 4},
                                                          {"Int64", 8},
                                                          {"UInt64", 8},
                                                          {"Vector2", 8},
                                                          {"Vector3", 12},
                                                          {"String16", 16},
                                                          {"String32", 32},
                                                          {"String64", 64},
                                                          {"WString16", 32},
                                                          {"WString32", 64},
                                                          {"WString64", 128},
                                                          {"Binary", 4}});

struct SaveSize {
  uint64_t entries = 0;
  uint64_t valueBytes = 0;
  uint64_t wideKeys = 0;  // Bool64bitKey flags, which share one entry and end with a zero

  uint64_t offset(uint64_t empty) const { return empty + kSaveEntrySize * entries; }
  uint64_t size(uint64_t empty) const {
    return offset(empty) + valueBytes + (wideKeys == 0 ? 0 : 8 * (wideKeys + 1));
  }
};

uint64_t saveCountIn(Value number) {
  return std::min(static_cast<uint64_t>(number.integer()), kLargestSave);
}

// What one flag of a list adds to its file.
class FlagSizer {
 public:
  explicit FlagSizer(std::string_view type) : isArray_(type.ends_with("Array")), type_(type) {
    if (isArray_) type_.remove_suffix(std::string_view("Array").size());
    for (const auto& [name, size] : kFlagSizes) {
      if (name == type_) size_ = size;
    }
  }

  bool hasFixedSize() const { return size_ != 0; }

  void add(Value flag, SaveSize& save) const {
    if (size_ == 0) {
      ++save.wideKeys;
      return;
    }
    ++save.entries;
    save.valueBytes += std::min(valueBytes(flag), kLargestSave);
  }

 private:
  uint64_t valueBytes(Value flag) const {
    const bool isBinary = type_ == "Binary";
    const uint64_t each = size_ + (isBinary ? saveCountIn(flag.find("DefaultValue")) : 0);
    if (!isArray_) return each > 4 || isBinary ? each : 0;
    const Value stated = flag.find("ArraySize") ? flag.find("ArraySize") : flag.find("Size");
    const uint64_t count = stated ? saveCountIn(stated) : flag.find("DefaultValue").size();
    return 4 + (type_ == "Bool" ? std::max<uint64_t>(4, (count + 31) / 32 * 4) : count * each);
  }

  bool isArray_;
  std::string_view type_;
  uint64_t size_ = 0;
};

bool isSavedType(std::string_view type) { return type != "Struct" && type != "BoolExp"; }

// Of the type that `former` has.
Node saveNumber(Value former, uint64_t number) {
  if (number > kLargestSave) throw Error("the flags would make a save file larger than 2 GiB");
  return {former.type() == Type::UInt ? Type::UInt : Type::Int, 0, 0, number};
}

}  // namespace

bool isGameDataList(Value root) {
  // With a type of flag that we do not know, it is another game's, and so are its sizes.
  for (const Value list : root.find("Data")) {
    const std::string_view type = list.key();
    if (isSavedType(type) && type != "Bool64bitKey" && !FlagSizer(type).hasFixedSize())
      return false;
  }
  const Value meta = root.find("MetaData");
  return root.find("Data").type() == Type::Dictionary && meta.find(kAllSaveOffset) &&
         meta.find(kAllSaveSize) && meta.find(kSaveOffsets) && meta.find(kSaveSizes) &&
         meta.find("SaveDirectory").type() == Type::Array;
}

Node computeMetaData(Document& document, Value root) {
  const Value meta = root.find("MetaData");
  const Value folders = meta.find("SaveDirectory");
  SaveSize all;
  std::vector<SaveSize> files(folders.size());
  for (const Value list : root.find("Data")) {
    if (!isSavedType(list.key())) continue;
    const FlagSizer sizer(list.key());
    for (const Value flag : list) {
      sizer.add(flag, all);
      const Value index = flag.find("SaveFileIndex");
      const auto file = static_cast<uint64_t>(index.integer());
      if (index && file < files.size()) sizer.add(flag, files[static_cast<size_t>(file)]);
    }
  }

  const auto perFile = [&](Value former, uint64_t (SaveSize::*measure)(uint64_t) const) {
    std::vector<Node> numbers;
    for (size_t i = 0; i < files.size(); ++i) {
      const bool exists = !folders.at(i).string().empty();
      numbers.push_back(saveNumber(former.at(0), exists ? (files[i].*measure)(kEmptySaveSize) : 0));
    }
    return document.container(Type::Array, numbers);
  };
  std::vector<Node> fields;
  for (const Value field : meta) {
    Node node = field.node();
    if (field.key() == kAllSaveOffset) node = saveNumber(field, all.offset(kEmptyTotalSize));
    if (field.key() == kAllSaveSize) node = saveNumber(field, all.size(kEmptyTotalSize));
    if (field.key() == kSaveOffsets) node = perFile(field, &SaveSize::offset);
    if (field.key() == kSaveSizes) node = perFile(field, &SaveSize::size);
    fields.push_back(document.keyed(field.key(), node));
  }
  return document.container(meta.type(), fields, meta.node().form);
}

}  // namespace lw::byml
