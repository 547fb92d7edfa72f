#include "cli/help.h"

#include "base/format.h"
#include "xlink/games.h"

namespace lw::cli {
namespace {

constexpr std::string_view kUsage =
    R"(xlink converts XLink2 databases, which say what sounds and effects a game plays, to text and back.

Usage:
  xlink -i IN [-o OUT] [--base ORIGINAL]   convert; the kind of IN is told from its bytes
  xlink info FILE                          say what a file is, and whether it rebuilds exactly
  xlink check FILE [--base ORIGINAL]       list errors and warnings; with a base, only new warnings

Examples:
  xlink -i SLink2DB.sbslnk -o sounds.txt
  xlink -i sounds.txt --base SLink2DB.sbslnk -o mod/SLink2DB.sbslnk
  xlink -i SLink2DB.sbslnk --user Weapon_Sword_070 -o sword.txt
  xlink info Bootup.pack//SLink2/SLink2DB.sbslnk

Converting:
  -i, --in FILE            a binary (bare, Yaz0, zstd or in an archive) or a text
  -o, --out FILE           default: IN with .txt or .bin added; - is standard output. The name picks
                           the kind: .txt text; .belnk .bslnk .bin bare; .sbelnk .sbslnk Yaz0;
                           .zs zstd; any other, wrapped as the base is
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
      --json               report as JSON (info and check)
  -h, --help
      --version

Exit status: 0 done; 1 bad input, or check found an error; 2 wrong usage.

Games, by either name:
)";

}  // namespace

std::string helpText() {
  std::string text(kUsage);
  for (const xlink::Game& game : xlink::games()) {
    text += format("  {:<11}{:<14}{}\n", game.codeName, game.familiarName, game.title);
  }
  return text;
}

}  // namespace lw::cli
