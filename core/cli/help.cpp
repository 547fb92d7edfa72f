#include "cli/help.h"

#include <algorithm>
#include <array>
#include <span>

#include "base/format.h"
#include "game/games.h"

namespace lw::cli {
namespace {

constexpr std::string_view kOverview =
    R"(xlink makes, checks and combines mods of Nintendo games. It turns their sound and effect databases
(XLink2), parameters and tables (BYML) and messages (MSBT) into text, and back.

One file:
  xlink FILE...             convert between binary and text, as dropping files on xlink.exe does
  xlink -i IN [-o OUT]      the same, with a choice of output; see below
  xlink info                say what a file is
  xlink get, set            print or change a value
  xlink apply               apply patches
  xlink copy, port          carry sounds and effects to another file or game
  xlink plays               show what a user plays, and when
  xlink resolve, actor      show what a parameter file really sets; name an actor's users

One file, or a whole mod:
  xlink find                search, or list what refers to something
  xlink diff                list what changed, or write it as a patch or a mod's source
  xlink check               find what would crash the game or do nothing
  xlink merge               combine mods, or move one to a newer version of the game

A whole mod:
  xlink build               make a finished mod, with its size table
  xlink clone               start a new actor as a copy of another
  xlink rename              rename a member or a user, and mend what refers to it
  xlink sizes               raise a resource size table
  xlink serve               serve the site on this computer (the npm package only)

'xlink COMMAND --help' explains each, with an example.

Converting:
  xlink -i SLink2DB.sbslnk -o sounds.txt
  xlink -i sounds.txt --base SLink2DB.sbslnk -o mod/SLink2DB.sbslnk
  xlink -i Bow.pack.zs//Actor/Bow.engine__actor__ActorParam.bgyml -o bow.yml
  xlink -i FOLDER -o TREE                  unpack a folder or an archive into a tree of texts
  xlink -i TREE --base FOLDER -o CHANGED   build the files that differ from the original's

  -i, --in FILE            a binary (bare, Yaz0, zstd or in an archive) or a text
  -o, --out FILE           default: IN with .txt, .yml or .bin added; - is standard output. The name
                           picks the kind: .txt .yml text; .belnk .bslnk .byml .bgyml .bin bare;
                           .sbelnk .sbslnk .sbyml Yaz0; .zs zstd; any other, wrapped as the base is
      --user NAME          print only this user, as a fragment that --base can take back
  -it, --input-type TYPE   Auto, Binary or Text
  -ot, --output-type TYPE  Auto, Binary or Text
  -nb, --no-braces         print the text with indentation alone

For every command:
      --romfs GAME         the game's files: a romfs or content folder, or one above it. Repeat it
                           for an update and DLC. Default: the variable XLINK_ROMFS
      --base FILE          the binary that a text came from. What you did not edit keeps its bytes
  -g, --game GAME          default: that of the base, the file replaced, --romfs or the files
                           around the output; with none of those, EXKing
  -p, --platform PLATFORM  Cafe (wiiu), NX (switch) or Ounce (switch2); likewise, and else NX
  -n, --names FILE         user names, one to a line, for files that hold only their hashes
      --dict FILE          ZsDic.pack.zs or a .zsdic; default: Pack/ZsDic.pack.zs in --romfs, or in
                           a folder above the input, the base or the output
      --no-dict            write zstd without a dictionary
      --schema FILE_OR_DIR the game's parameter classes, for their types and defaults
      --json               print the report as JSON, where the command has one
  -h, --help
      --version

Exit status: 0 done; 1 bad input, a conflict, or check found an error; 2 wrong usage.

Games, by either name:
)";

constexpr std::string_view kPathHelp = R"(
A path in a database looks like User/Key/Child:Volume, one in BYML like /Row/Field, and one in a
message file is a label. A * stands for any text, and ** for any depth. A member of an archive is
named ARCHIVE//member/path.
)";

constexpr std::string_view kMixingHelp =
    R"(  --option NAME          take this option of a mod; repeat it for several
  --all-copies           where a changed member has copies in other packs, change those too
  --force                write the mod even if its check finds errors
)";

struct Topic {
  std::string_view command;
  std::string_view text;
  std::string_view more;
  std::string_view examples;  // each runs on the example game, after those before it
};

constexpr auto kTopics = std::to_array<Topic>({
    {"info", R"(xlink info FILE [--json]

Says what a file is, and whether Linkwright's writer gives its own bytes back.
)",
     "", R"(  xlink info game/romfs/Pack/Actor/Teapot.pack.zs
)"},
    {"get", R"(xlink get FILE PATH [--json]

Prints a value, or all that lies under a path. 'xlink find' gives paths.
)",
     kPathHelp, R"(  xlink get game/romfs/SLink2/slink2.Product.100.bslnk.zs "Teapot/**:Volume"
)"},
    {"set", R"(xlink set FILE PATH VALUE -o OUT

Changes every value that the path fits. A number is stored in the type that the game reads.
)",
     kPathHelp,
     R"(  xlink set game/romfs/SLink2/slink2.Product.100.bslnk.zs Teapot/Whistle:Volume 0.25 -o quiet/romfs/SLink2/slink2.Product.100.bslnk.zs
)"},
    {"find", R"(xlink find DIR_OR_FILE TEXT [--json]

Searches every name, key and string of a file, a folder or a zip, inside packs too, and prints
the paths that 'xlink get' takes.

  --references           list what refers to the actor, user, asset or file with this exact name
)",
     "", R"(  xlink find game whistle
  xlink find game Bonfire --references
)"},
    {"diff", R"(xlink diff OLD NEW [-o PATCH] [--json]
xlink diff GAME MOD [-o SOURCE_DIR] [--json]

Lists what really differs between two files, or what a mod (a folder or a zip) does to the game.
With -o it writes a patch, or the mod's source: a patch for each file that the mod changes, and
its new files as text.
)",
     "", R"(  xlink diff game quiet
  xlink diff game quiet -o quiet-source
)"},
    {"apply", R"(xlink apply FILE PATCH... -o OUT

Applies patches in order: all of them, or none. 'xlink diff' writes patches.

  --prefer first|last    where the file no longer has the value that a patch expects, keep the
                         file's, or take the patch's
)",
     "",
     R"(  xlink apply game/romfs/SLink2/slink2.Product.100.bslnk.zs quiet-source/romfs/SLink2/slink2.Product.100.bslnk.zs.patch.txt -o quiet.bslnk.zs
)"},
    {"clone", R"(xlink clone ACTOR NEW_NAME --romfs GAME -o SOURCE_DIR [--json]

Adds a new actor of Tears of the Kingdom to a mod's source, as a copy of another: its pack, rows,
tags, flags and words. It then says what is left to you.

  --elink                give it its own effects user, named after it
  --slink                give it its own sounds user
)",
     "", R"(  xlink clone Weapon_Poker Weapon_Tongs --elink --romfs game -o tongs
)"},
    {"rename", R"(xlink rename MOD OLD NEW --romfs GAME [--json]

Renames a member of a pack, or a user, in a mod's folder, and mends all that refers to it.
elink:NAME and slink:NAME choose between two users of one name.
)",
     "", R"(  xlink rename tongs elink:Weapon_Tongs HotTongs --romfs game
)"},
    {"check", R"(xlink check MOD --romfs GAME [--json]
xlink check FILE [--base ORIGINAL] [--json]

Finds what would crash the game or silently do nothing, and says how to mend it. What the game or
the base has too is left out. The exit status is 1 if there is an error.

  --fix                  mend in the mod's folder all that has just one fix
  --all                  list each case of a repeated mistake; for a file, the base's warnings too
)",
     "", R"(  xlink check tongs --romfs game
)"},
    {"build", R"(xlink build MOD --romfs GAME -o OUT [--json]

Makes a finished mod from a folder or a zip of patches, texts and binaries. OUT is a folder or a
.zip, with the size table, laid out for emulators and mod managers. It is checked first, and
written whole or not at all.

  --watch                build again whenever the mod changes, such as into an emulator's folder
  --prefer first|last    where the game no longer has the value that a patch expects, keep the
                         game's, or take the patch's
)",
     kMixingHelp, R"(  xlink build tongs --romfs game -o tongs.zip
)"},
    {"merge", R"(xlink merge GAME MOD... -o OUT [--json]
xlink merge ORIGINAL VERSION... -o OUT [--json]

Combines mods (folders or zips), or versions of one file, value by value. Each conflict is named,
and nothing is written until all are settled.

  --prefer first|last    settle conflicts for the earlier or the later mod
  --onto NEWER_GAME      move the mods to that version of the game, keeping the update's changes
)",
     kMixingHelp, R"(  xlink merge game quiet tongs.zip -o both.zip
)"},
    {"sizes", R"(xlink sizes TABLE MOD_DIR -o OUT [--json]

Raises the entries of a resource size table that a mod's files have outgrown, and adds those of its
new files. 'xlink build' does this by itself.
)",
     "",
     R"(  xlink sizes game/romfs/System/Resource/ResourceSizeTable.Product.100.rsizetable.zs quiet -o raised.rsizetable.zs
)"},
    {"copy", R"(xlink copy SOURCE PATH --into FILE -o OUT

Copies users or call tables from a database of any game into another.

  --to USER_OR_CONTAINER where call tables go; default: the user of the same name
  --as NAME              the name of the copy
)",
     "", R"(  xlink copy quiet.bslnk.zs Teapot --as Kettle --into quiet.bslnk.zs -o kettle.bslnk.zs
)"},
    {"port", R"(xlink port FILE [--base TARGET] [-g GAME] [-p PLATFORM] -o OUT

Converts a file for another console, or a database for the game whose own database is TARGET.
What has no place there is listed, and left out.
)",
     "",
     R"(  xlink port kettle.bslnk.zs --base game/romfs/SLink2/slink2.Product.100.bslnk.zs -o ported.bslnk.zs
)"},
    {"plays", R"(xlink plays FILE USER [KEY] [--json]

Shows what each key and trigger of a user plays, when, and how often.

  --set PROPERTY=VALUE     give a property its value, or a slot its action
  --before PROPERTY=VALUE  what it was a moment ago, for triggers
  --loop ASSET             say that an effect or a sound loops
)",
     "", R"(  xlink plays game/romfs/SLink2/slink2.Product.100.bslnk.zs Teapot
)"},
    {"resolve", R"(xlink resolve FILE [--romfs GAME] [--schema FILE_OR_DIR] [--json]

Shows what a parameter file really sets, with all that it inherits, and where each value is from.
)",
     "",
     R"(  xlink resolve game/romfs/Pack/Actor/Teapot.pack.zs//Actor/Teapot.engine__actor__ActorParam.bgyml
)"},
    {"actor", R"(xlink actor PACK [--romfs GAME] [--json]

Names the users that hold an actor's effects (ELink) and sounds (SLink).
)",
     "", R"(  xlink actor game/romfs/Pack/Actor/Weapon_Poker.pack.zs
)"},
    {"serve", R"(xlink serve [--port PORT]

Serves Linkwright's site on this computer, at http://127.0.0.1:4174/. Only the xlink of the npm
package has the site.
)",
     "", R"(  xlink serve --port 8080
)"},
});

}  // namespace

std::string helpText(std::string_view command) {
  const std::span<const Topic> topics = kTopics;
  if (const auto topic = std::ranges::find(topics, command, &Topic::command);
      topic != topics.end()) {
    return lw::format(
        "{}{}\nExample:\n{}\n'xlink --help' has the options that every command takes.\n",
        topic->text, topic->more, topic->examples);
  }
  std::string text(kOverview);
  for (const Game& game : games())
    text += lw::format("  {:<11}{:<17}{}\n", game.codeName, game.familiarName, game.title);
  return text;
}

}  // namespace lw::cli
