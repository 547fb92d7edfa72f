#pragma once

// The sizes of the save files, which GameDataList's MetaData must give for the flags in its Data.

#include "formats/byml/model.h"

namespace lw::byml {

inline constexpr std::string_view kAllSaveOffset = "AllDataSaveOffset";
inline constexpr std::string_view kAllSaveSize = "AllDataSaveSize";
inline constexpr std::string_view kSaveOffsets = "SaveDataOffsetPos";
inline constexpr std::string_view kSaveSizes = "SaveDataSize";

bool isGameDataList(Value root);

// The MetaData that `root`, a value of `document`, should have. Throws Error.
Node computeMetaData(Document& document, Value root);

}  // namespace lw::byml
