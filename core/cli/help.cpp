#include "cli/help.h"

#include "base/format.h"
#include "game/games.h"

namespace lw::cli {
namespace {

constexpr std::string_view kUsage =
    R"(xlink converts XLink2 databases, which say what sounds and effects a game plays, to text and back.
It does the same for BYML files (.byml, .bgyml, .sbyml), whose text is YAML.

Usage:
  xlink -i IN [-o OUT] [--base ORIGINAL]   convert; the kind of IN is told from its bytes
  xlink -i FOLDER -o TREE                  unpack a folder or an archive into a tree of texts
  xlink -i TREE --base FOLDER -o CHANGED   build the files that differ from the original's
  xlink info FILE                          say what a file is, and whether it rebuilds exactly
  xlink check FILE [--base ORIGINAL]       list errors and warnings; with a base, only what is new
  xlink find FILE TEXT                     list the path of each name or string that holds TEXT
  xlink get FILE PATH                      print a value, a call table, a trigger or a user
  xlink set FILE PATH VALUE -o OUT         change a value
  xlink diff OLD NEW [-o PATCH]            list what changed, or write it as a patch
  xlink apply FILE PATCH... -o OUT         apply patches, all or nothing
  xlink merge ORIGINAL MOD... -o OUT       combine mods: binaries, texts or patches
        [--prefer first|last]              settle conflicts for the earlier or the later mod
  xlink copy SOURCE PATH --into FILE -o OUT    copy users or call tables, from any game
        [--to USER_OR_CONTAINER] [--as NAME]
  xlink port FILE [--base TARGET] [-g GAME] [-p PLATFORM] -o OUT
                                           convert for another game, leaving out what has no place
  xlink sizes TABLE MOD_DIR -o OUT         raise a resource size table for the files of a mod
  xlink serve [--port PORT]                serve the site on this computer (the npm package only)
  xlink plays FILE USER [KEY]              show what each key and trigger plays, and when
        [--set PROPERTY=VALUE]...          give a property its value, or a slot its action
        [--before PROPERTY=VALUE]...       what it was a moment ago, for triggers
        [--loop ASSET]...                  say that an effect or a sound loops
  xlink resolve FILE                       show what a .bgyml really sets, and where each value is from
        [--schema FILE_OR_DIR]             the game's classes, for defaults; check takes it too
  xlink actor PACK                         name the ELink and SLink users of an actor

Paths look like User/Key/Child:Volume. A * stands for any text, and ** for any depth.

Examples:
  xlink -i SLink2DB.sbslnk -o sounds.txt
  xlink -i sounds.txt --base SLink2DB.sbslnk -o mod/SLink2DB.sbslnk
  xlink -i SLink2DB.sbslnk --user Weapon_Sword_070 -o sword.txt
  xlink info Bootup.pack//SLink2/SLink2DB.sbslnk
  xlink -i Bow.pack.zs//Actor/Bow.engine__actor__ActorParam.bgyml -o bow.yml
  xlink get SLink2DB.sbslnk "Weapon_Sword_070/**:Volume"
  xlink merge SLink2DB.sbslnk a/SLink2DB.sbslnk b.patch.txt -o both/SLink2DB.sbslnk

Converting:
  -i, --in FILE            a binary (bare, Yaz0, zstd or in an archive) or a text
  -o, --out FILE           default: IN with .txt, .yml or .bin added; - is standard output. The name
                           picks the kind: .txt .yml text; .belnk .bslnk .byml .bgyml .bin bare;
                           .sbelnk .sbslnk .sbyml Yaz0; .zs zstd; any other, wrapped as the base is
      --base FILE          the binary that the text came from. It gives the game, the platform and
                           the wrapping, and what you did not edit keeps its bytes
      --user NAME          print only this user, as a fragment that --base can take back
  -g, --game GAME          build for this game; default: that of the base, else EXKing
  -p, --platform PLATFORM  Cafe (wiiu), NX (switch) or Ounce (switch2); default: the base's, else NX
  -it, --input-type TYPE   Auto, Binary or Text
  -ot, --output-type TYPE  Auto, Binary or Text
  -nb, --no-braces         print the text with indentation alone
      --no-dict            write zstd without a dictionary

For every command:
  -n, --names FILE         user names, one to a line, for files that hold only their hashes
      --dict FILE          ZsDic.pack.zs or a .zsdic; default: Pack/ZsDic.pack.zs in --romfs, or in
                           a folder above the input, the base or the output
      --romfs FOLDER       the game's files
      --all                for check: list the warnings and hints that the base has too
      --json               print the report as JSON, where the command has one
  -h, --help
      --version

Exit status: 0 done; 1 bad input, a conflict, or check found an error; 2 wrong usage.

Games, by either name:
)";

}  // namespace

std::string helpText() {
  std::string text(kUsage);
  for (const Game& game : games()) {
    text += lw::format("  {:<11}{:<17}{}\n", game.codeName, game.familiarName, game.title);
  }
  return text;
}

}  // namespace lw::cli
