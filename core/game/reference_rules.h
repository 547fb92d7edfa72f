#pragma once

// Where the files of a game name things by a bare name. Paths need no rule, as they show what they
// are. All of this was read off files and other tools, and none of it off a game's code.

#include <array>
#include <cstdint>
#include <string_view>

namespace lw::references {

enum class Kind : uint8_t {
  File,  // or a member, by its path from the root without ".zs": "Component/ELink/A.B.bgyml"
  Actor,
  ELinkUser,
  SLinkUser,
  Effect,      // an emitter set
  Sound,       // in a bank, or a stream
  Group,       // of effects or sounds
  EffectBank,  // B, for Effect/B.Nin_NX_NVN.esetb.byml.zs
  SoundBank    // B, for Sound/Resource/B.bars.zs
};

enum class Role : uint8_t {
  Use,
  Parent,     // a $parent
  Entry,      // the key of a row or an entry that is about the thing
  Definition  // the thing itself: a user, an emitter set, or a row that stands for a file
};

struct PlaceRule {
  // How the file's name starts, or with a dot first, what it holds. Empty for any file.
  std::string_view file;
  // The keys that lead from the root, with * for any key or item.
  std::string_view place;
  Kind kind = Kind::File;
  Role role = Role::Use;
  bool isKey = false;
  std::string_view ending;  // follows the name
};

inline constexpr std::string_view kRowKey = "__RowId";
inline constexpr std::string_view kParentKey = "$parent";
inline constexpr std::string_view kEffectBankList = "EsetbList";  // sorted, ignoring case

inline constexpr auto kPlaceRules = std::to_array<PlaceRule>({
    {".engine__component__ELinkParam.", "UserName", Kind::ELinkUser},
    {".engine__component__SLinkParam.", "UserName", Kind::SLinkUser},
    {"ActorInfo.", "*/__RowId", Kind::Actor, Role::Entry},
    {"GameActorInfo.", "*/__RowId", Kind::Actor, Role::Entry},
    {"PouchActorInfo.", "*/__RowId", Kind::Actor, Role::Entry},
    {"PouchActorInfo.", "*/ConversionTargetActor", Kind::Actor},
    {"AttachmentActorInfo.", "*/__RowId", Kind::Actor, Role::Entry},
    {"Tag.", "ActorTags/*", Kind::Actor, Role::Entry, true},
    {"", "Actors/*/Gyaml", Kind::Actor},
    {"EffectFileInfo.", "BinaryDict/*", Kind::ELinkUser, Role::Entry, true},
    {"EffectFileInfo.", "BinaryDict/*", Kind::EffectBank},
    {"EffectFileInfo.", "EsetbList/*", Kind::EffectBank, Role::Entry},
    {"EffectFileInfo.", "StaticEsetb/*", Kind::EffectBank},
    {".esetb.", "Esets/*", Kind::Effect, Role::Definition},
    {"BarslistPack.", "BarslistTable/*", Kind::SLinkUser, Role::Entry, true},
    {"BarslistPack.", "BarslistTable/*/Bars/*", Kind::SoundBank, Role::Use, false, ".bars"},
    // Breath of the Wild
    {"ActorInfo.", "Actors/*/name", Kind::Actor, Role::Entry},
    {"ActorInfo.", "Actors/*/elink", Kind::ELinkUser},
    {"ActorInfo.", "Actors/*/slink", Kind::SLinkUser},
    {"", "Objs/*/UnitConfigName", Kind::Actor},
});

// A value, or a list of them, in any file, whose key ends like this.
struct FieldRule {
  std::string_view ending;
  Kind kind = Kind::File;
  bool isGuess = false;
};

inline constexpr auto kFieldRules = std::to_array<FieldRule>({
    {"ELinkUserName", Kind::ELinkUser},
    {"SLinkUserName", Kind::SLinkUser},
    {"ActorName", Kind::Actor, true},
    {"ActorNames", Kind::Actor, true},
    {"ActorNameList", Kind::Actor, true},
});

// The parameters of an XLink database.
inline constexpr std::string_view kAssetParameter = "RuntimeAssetName";
inline constexpr std::string_view kGroupParameter = "GroupName";
inline constexpr std::string_view kSilence = "@Blank";

}  // namespace lw::references
