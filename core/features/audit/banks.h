#pragma once

// The users of an XLink database against the game's, and against the banks that they play from.

#include "features/audit/overlay.h"
#include "formats/xlink/file/database_model.h"

namespace lw::audit {

// Files are given by their canonical names.
struct Medium {
  std::string_view module;
  std::string_view asset;
  std::string_view database;
  std::string_view listName;
  std::string_view list;     // says which banks each user has
  std::string_view entries;  // its key for that
};

inline constexpr Medium kEffects = {"ELink",
                                    "effect",
                                    "ELink2/elink2.Product.belnk",
                                    "EffectFileInfo",
                                    "Effect/EffectFileInfo.Product.Nin_NX_NVN.byml",
                                    "BinaryDict"};
inline constexpr Medium kSounds = {"SLink",
                                   "sound",
                                   "SLink2/slink2.Product.bslnk",
                                   "BarslistPack",
                                   "Sound/ResourceListPack/BarslistPack.Product.byml",
                                   "BarslistTable"};

// Null if it is absent or damaged.
const xlink::DatabaseModel* openDatabase(Overlay& overlay, const Medium& medium, Side side);

// Users and keys that the game's database has, and the mod's lacks.
void checkLostKeys(Overlay& overlay, const Medium& medium);

void checkBanks(Overlay& overlay, const Medium& medium);

}  // namespace lw::audit
